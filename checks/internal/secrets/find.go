// Package secrets recognises credentials in a page's storage and in a tool's reply, and removes them from evidence.
package secrets

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Stored is a cookie or a storage entry of the page.
type Stored struct {
	Channel     record.Channel
	Name, Value string
}

// Found is a credential with its value.
type Found struct {
	record.Secret
	Value string
}

const (
	// maxFound is the most credentials that are taken from one reply.
	maxFound = 100
	maxDepth = 32
	maxName  = 80
)

// Credentials returns the stored values, also those nested in JSON, that are session cookies, tokens or keys
// by their name and their shape.
func Credentials(stored []Stored) []Found {
	var all []Found
	for _, s := range stored {
		value := s.Value
		if s.Channel == record.Cookie {
			if plain, err := url.PathUnescape(value); err == nil {
				value = plain
			}
			all = append(all, keysInCookie(s.Name, value)...)
		}
		if harmless(words(s.Name)) {
			continue
		}
		walk(diff.Decode(value), s.Name, "", 0, func(name, parent, text string) {
			whole := name == s.Name && parent == ""
			isCookie := whole && s.Channel == record.Cookie
			// In storage, unlike in a reply, a bare "token" or "session" is not a cursor.
			kind := cmp.Or(plainKind(words(name), words(parent)), storedKind(words(name), words(parent), isCookie))
			for _, found := range recognise(name, text, kind) {
				found.Name = s.Name
				if !whole {
					found.Name += "." + name
				}
				if s.Channel == record.Cookie {
					found.Kind = "cookie"
				}
				all = add(all, found)
			}
		})
	}
	return all
}

// Find returns the credentials in a reply: those of the page, those in a well-known format, and random values
// that a field, a sentence, a link or markup plainly names as secrets. What the caller itself sent is left out.
func Find(reply string, input json.RawMessage, credentials []Found) []Found {
	var all []Found
	own := string(input)
	note := func(found Found) {
		if len(all) < maxFound && !occurs(found.Value, own) {
			all = add(all, found)
		}
	}
	for _, credential := range credentials {
		if credential.Value != "" && occurs(credential.Value, reply) {
			note(credential)
		}
	}
	var inText []Found
	ids := map[string]bool{}
	walk(diff.Decode(reply), "", "", 0, func(name, parent, text string) {
		if len(all)+len(inText) >= maxFound || len(text) < minPassword {
			return
		}
		if len(text) < maxName && describing.Ends(words(name)) {
			ids[text] = true
		}
		for _, found := range recognise(name, text, plainKind(words(name), words(parent))) {
			note(found)
		}
		for _, member := range quotedMember().FindAllStringSubmatch(text, maxFound) {
			for _, found := range recognise(member[1], member[2], plainKind(words(member[1]), nil)) {
				note(found)
			}
		}
		if hasRun(text, minPassword) && !harmless(words(name)) {
			inText = slices.Concat(inText, inSentences(text), inLinks(name, text), inMarkup(text))
		}
	})
	// "Created API key: k_8f3…" may give the key's id, which a field then says.
	for _, found := range inText {
		if !ids[found.Value] {
			note(found)
		}
	}
	return all
}

// quotedMember matches a member of JSON that stands inside other text, as in an error that quotes a response.
var quotedMember = lang.Pattern(`"([\w-]{1,80})"\s*:\s*"([^"\\]+)"`)

// recognise returns the credentials in the text of one field. Kind is what the field's name says it holds, if anything.
func recognise(name, text, kind string) []Found {
	found := formatted(text, harmless(words(name)))
	value := strings.TrimPrefix(text, "Bearer ")
	// A bare "key" may be a record's, but not with a value that calls itself live.
	if kind == "" && strings.Contains(value, "_live_") && !harmless(words(name)) && keyMembers.Ends(words(name)) {
		kind = "key"
	}
	if len(found) == 0 && kind != "" && random(value, passwordNames.Ends(words(name))) {
		found = append(found, Found{record.Secret{Kind: kind, Name: name}, value})
	}
	return found
}

func occurs(value, text string) bool {
	return slices.ContainsFunc(spellings(value), func(spelling string) bool { return strings.Contains(text, spelling) })
}

func add(all []Found, found Found) []Found {
	if slices.ContainsFunc(all, func(known Found) bool { return known.Value == found.Value }) {
		return all
	}
	return append(all, found)
}

// walk visits each string of a decoded value with the name of its field and of that field's parent.
// The value of a pair is also visited under the name that the pair gives it.
func walk(value any, name, parent string, depth int, visit func(name, parent, text string)) {
	if depth > maxDepth {
		return
	}
	switch v := value.(type) {
	case string:
		visit(name, parent, v)
	case []any:
		for _, item := range v {
			// Entries come in a list. Two texts by themselves may as well be two names.
			if entry, _ := item.([]any); len(entry) == 2 {
				visitPair(entry[0], entry[1], name, visit)
			}
			walk(item, name, parent, depth+1, visit)
		}
	case map[string]any:
		visitPair(memberIn(v, pairNames), memberIn(v, pairValues), name, visit)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			walk(v[key], strings.ToValidUTF8(key[:min(len(key), maxName)], ""), name, depth+1, visit)
		}
	}
}

// The members of a pair such as {"name": "csrf", "value": "…"}, which is how forms, headers and cookies are listed.
const (
	pairNames  lang.List = "secret.pair-name"
	pairValues lang.List = "secret.pair-value"
)

// memberIn returns the value of an object's first member, in the order of a list, that the list names.
func memberIn(object map[string]any, names lang.List) any {
	for _, name := range names.Members() {
		if value, has := object[name]; has {
			return value
		}
	}
	return nil
}

func visitPair(first, second any, parent string, visit func(name, parent, text string)) {
	name, _ := first.(string)
	text, _ := second.(string)
	// "Id of the API key" ends like a secret's name.
	if name != "" && len(name) <= maxName && len(text) >= minPassword && !describing.Any(words(name)) {
		visit(name, parent, text)
	}
}
