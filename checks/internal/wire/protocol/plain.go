package protocol

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
)

// plain reads a message that speaks no known protocol: REST, a form, or a site's own envelope.
type plain struct{ *message }

var (
	// The fields that may name an operation, by precedence. "intent" and "_action" are the custom of Remix's forms.
	queryNamers  = []string{"action", "op"}
	bodyNamers   = []string{"_action", "intent", "action", "op", "type"}
	socketNamers = []string{"action", "op", "type", "event"}

	identifier = regexp.MustCompile(`^[\pL_$@][\pL\d_$@./:-]*$`)
	// compound matches "deleteAccount", "cart/add" and "ADD_ITEM". Kinds of record are seldom spelt so.
	compound  = regexp.MustCompile(`[a-z][A-Z]|[./:]|[A-Z]_[A-Z]`)
	mediaType = regexp.MustCompile(`^(?:application|audio|font|image|text|video)/[a-z0-9.-]+$`)
)

func (p plain) operations() []record.Operation {
	inQuery, query := "", p.query
	if !p.isSocket() {
		inQuery, query = p.takeName(p.query, queryNamers)
	}
	if batch := p.batch(); batch != nil {
		for i := range batch {
			batch[i].Name = joinNames([]string{inQuery, batch[i].Name})
		}
		return batch
	}
	var operation record.Operation
	switch {
	case p.json != nil:
		operation = p.fromJSON(p.json)
	case len(p.form) > 0:
		name, form := p.takeName(p.form, bodyNamers)
		operation = record.Operation{Name: name, Fields: form.fields()}
	case p.isSocket():
		if len(p.Body) > 0 && utf8.Valid(p.Body) {
			operation.Fields = fieldsOf(string(p.Body))
		}
	case len(p.Body) == 0:
		operation.Fields = query.fields()
	}
	operation.Name = joinNames([]string{inQuery, operation.Name})
	return []record.Operation{operation}
}

// batch gives an operation for each element of an array whose elements name one, as those of a JSON Patch do.
func (p plain) batch() (operations []record.Operation) {
	elements, _ := p.json.([]any)
	for _, element := range elements {
		operations = append(operations, p.fromJSON(element))
	}
	if !slices.ContainsFunc(operations, func(operation record.Operation) bool { return operation.Name != "" }) {
		return nil
	}
	return operations
}

func (p plain) fromJSON(value any) record.Operation {
	members := asObject(value)
	if members == nil {
		return record.Operation{Fields: fieldsOf(value)}
	}
	namers := bodyNamers
	if p.isSocket() {
		namers = socketNamers
	}
	isEnvelope := members.has("payload") || members.has("params") || members.has("args")
	for _, namer := range namers {
		if name := members.text(namer); p.names(namer, name, isEnvelope) {
			return record.Operation{Name: foldName(name), Fields: fieldsOf(members.without(namer, overrideField))}
		}
	}
	return record.Operation{Fields: fieldsOf(members.without(overrideField))}
}

// takeName returns the name and the other pairs. Of a repeated field it gives every value, since servers differ in
// which they keep.
func (p plain) takeName(all pairs, namers []string) (name string, rest pairs) {
	rest = all.without(func(name string) bool { return name == overrideField })
	for _, namer := range namers {
		values := slices.DeleteFunc(rest.all(namer), func(value string) bool { return !p.names(namer, value, false) })
		if len(values) > 0 {
			return foldName(joinNames(values)), rest.without(func(name string) bool { return name == namer })
		}
	}
	return "", rest
}

// names reports whether a field's value names the operation. A "type" is often data instead, as in
// POST /api/contacts {"type":"person"}.
func (p plain) names(field, value string, isEnvelope bool) bool {
	if !isName(value) {
		return false
	}
	if field != "type" || p.isSocket() {
		return true
	}
	if p.method != http.MethodPost || mediaType.MatchString(value) {
		return false
	}
	isCollection := strings.HasSuffix(p.path, "s") || strings.HasSuffix(p.path, "s/")
	return isEnvelope || compound.MatchString(value) || !isCollection
}

// isName tells a name from free text, an id or an address.
func isName(value string) bool {
	if len(value) > 80 || !identifier.MatchString(value) || strings.Contains(value, "://") {
		return false
	}
	folded, isID := fold(value)
	return !isID || folded != foldedID
}

// joinNames leaves out empty and repeated names. It uses no space, so that the result is one word of `reads`.
func joinNames(names []string) string {
	seen := map[string]bool{"": true}
	return strings.Join(slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	}), ",")
}

func (p plain) success() Response {
	if p.isNavigation() {
		return respondPage()
	}
	if elements, isArray := p.json.([]any); isArray && p.method == http.MethodPost {
		results := make([]any, len(elements))
		for i, element := range elements {
			results[i] = madeUpResult(element)
		}
		return respondJSON(results)
	}
	echoed := asObject(p.json).without(overrideField)
	for _, pair := range p.form {
		if pair.Name != overrideField {
			echoed[pair.Name] = pair.Value
		}
	}
	// A client that merges the answer into its list finds the record by the id that it addressed.
	if last := p.path[strings.LastIndexByte(p.path, '/')+1:]; IsID(last) && echoed["id"] == nil {
		echoed["id"] = unescape(last)
		if number := decode([]byte(last)); number != nil {
			echoed["id"] = number
		}
	}
	return respondJSON(madeUpResult(echoed))
}

// socketPayload reads a site's own message out of a transport that names nothing itself.
func socketPayload(value any) record.Operation {
	return plain{&message{Request: &Request{Method: record.SocketMethod}}}.fromJSON(value)
}
