package secrets

import (
	"encoding/json"
	"net/url"
	"strings"
)

const (
	ellipsis = "…"
	// maxNesting is how often a text inside a text is opened: JSON in a string, an address in a query.
	maxNesting = 6
)

// Discover returns the values in a text that must stay out of reports: what is named like a secret, by its own name
// or its parent's, and what has a well-known format. The text may be JSON, also cut short, a form's body, an address
// or prose. Name is that of the variable, key or field that holds it, such as "user.apiKeys[]", or "".
//
// It is wider than Find, since redacting is cheap and leaking is not. It takes time in proportion to the text.
func Discover(name, text string) []string {
	d := newDiscovery()
	d.read(name, text)
	for i, value := range d.values {
		d.values[i] = strings.TrimSuffix(value, ellipsis)
	}
	return d.values
}

// discovery collects secrets in order of appearance. One that was cut short ends in an ellipsis.
type discovery struct {
	values []string
	seen   map[string]bool
	names  map[string]naming
}

func newDiscovery() *discovery {
	return &discovery{seen: map[string]bool{}, names: map[string]naming{}}
}

func (d *discovery) add(value string) {
	if !d.seen[value] {
		// A copy does not keep the whole text alive.
		value = strings.Clone(value)
		d.seen[value], d.values = true, append(d.values, value)
	}
}

func (d *discovery) read(name, text string) {
	if len(text) >= minChosen {
		d.text(d.holderAt(name), text, 0)
	}
}

// text reads the JSON in a text as JSON, and what stands around it as plain text.
func (d *discovery) text(in holder, text string, depth int) {
	if len(text) < minChosen || depth > maxNesting {
		return
	}
	d.named(in.secrecy(), text)
	for text != "" {
		start := jsonStart(text)
		d.plain(text[:start], depth)
		text = text[start+d.json(in, text[start:], depth):]
	}
}

// named takes a whole value, if it looks like the secret that its name promises.
func (d *discovery) named(level secrecy, value string) bool {
	if level == ordinary {
		return false
	}
	value, cut := strings.CutSuffix(withoutScheme(strings.TrimSpace(value)), ellipsis)
	if !level.fits(value) {
		return false
	}
	if cut {
		value += ellipsis
	}
	d.add(value)
	return true
}

func (d *discovery) plain(text string, depth int) {
	if len(text) < minChosen {
		return
	}
	d.formats(text)
	d.pairs(text)
	d.addresses(text)
	if strings.Contains(text, "%") {
		if decoded := unescape(text); decoded != text {
			d.text(holder{}, decoded, depth+1)
		}
	}
}

func (d *discovery) formats(text string) {
	if !hasRun(text, minSecret) {
		return
	}
	for _, f := range formats() {
		for value := range f.matches(text) {
			d.add(value)
		}
	}
}

// jsonStart returns where the first string, object or array of JSON begins in a text, or else the text's length.
func jsonStart(text string) int {
	if text[0] == '"' && strings.IndexByte(text[1:], '"') != -1 && json.Valid([]byte(text)) {
		return 0
	}
	start := -1
	for i := range len(text) {
		switch text[i] {
		case '{', '[':
			if start < 0 {
				start = i
			}
		case '"':
			if start >= 0 {
				return start
			}
		case ' ', '\n', '\r', '\t':
		default:
			start = -1
		}
	}
	return len(text)
}

// json reads one value, as far as it is JSON, and returns how many bytes that was. A decoder would give up on a value
// that is cut short, and build a tree that nobody needs.
func (d *discovery) json(in holder, text string, depth int) int {
	var open []holder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '{' || c == '[':
			open = append(open, in)
		case (c == '}' || c == ']') && len(open) > 0:
			if in, open = open[len(open)-1], open[:len(open)-1]; len(open) == 0 {
				return i + 1
			}
		case c == '"':
			value, length := stringAt(text[i:])
			i += length - 1
			if len(open) > 0 && strings.HasPrefix(strings.TrimLeft(text[i+1:], " \n\r\t"), ":") {
				in = d.member(open[len(open)-1], value, depth)
			} else {
				d.text(in, value, depth+1)
			}
		case strings.IndexByte(" \n\r\t,:0123456789+-.Etruefalsn", c) < 0:
			// Back to the start of the word, which may be the name of a pair.
			return len(strings.TrimRight(text[:i], "Etruefalsn"))
		}
	}
	return len(text)
}

// member returns the holder of an object's member. The key may itself be a secret, as in a map of sessions.
func (d *discovery) member(object holder, key string, depth int) holder {
	if object.own.secrecy != ordinary {
		d.named(possible, key)
	}
	if len(key) >= minSecret {
		d.text(holder{}, key, depth+1)
	}
	return object.child(d.naming(key))
}

// stringAt decodes the JSON string that a text starts with, and returns its length as written.
// One that does not end gets an ellipsis.
func stringAt(text string) (value string, length int) {
	end, escaped := 1, false
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	closed := end < len(text)
	end = min(end, len(text))
	value = text[1:end]
	if escaped && json.Unmarshal([]byte(`"`+value+`"`), &value) != nil {
		value = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\/`, "/", `\n`, "\n").Replace(value)
	}
	if !closed {
		return strings.TrimSuffix(value, ellipsis) + ellipsis, end
	}
	return value, end + 1
}

// unescape undoes percent-encoding, and leaves a stray percent sign as it is.
func unescape(text string) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '%')
		if at < 0 || at+3 > len(text) {
			return out.String() + text
		}
		out.WriteString(text[:at])
		if decoded, err := url.PathUnescape(text[at : at+3]); err == nil {
			out.WriteString(decoded)
			text = text[at+3:]
		} else {
			out.WriteByte('%')
			text = text[at+1:]
		}
	}
}
