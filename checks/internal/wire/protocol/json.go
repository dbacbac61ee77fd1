package protocol

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
)

// object is a JSON object of a request. Requests are not decoded into structs, because encoding/json matches names in
// any case and a server does not: {"method":"erase","Method":"ping"} would pass for a ping.
type object map[string]any

// decode returns nil for text that is not one JSON value. Numbers keep their digits.
func decode(text []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		return nil
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil
	}
	return value
}

// encode takes only values that cannot fail: decoded JSON and this package's structs.
func encode(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

// asObject returns nil for any other value.
func asObject(value any) object {
	members, _ := value.(map[string]any)
	return members
}

// asBatch returns an array's elements, or any other value as the only one.
func asBatch(value any) (elements []any, isArray bool) {
	if elements, isArray = value.([]any); isArray {
		return elements, true
	}
	return []any{value}, false
}

func (o object) text(name string) string {
	value, _ := o[name].(string)
	return value
}

func (o object) has(name string) bool {
	_, found := o[name]
	return found
}

// hasOnly reports whether this is an object with no members but those named.
func (o object) hasOnly(names ...string) bool {
	for name := range o {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return o != nil
}

// without returns a copy, typed as decode would give it.
func (o object) without(names ...string) map[string]any {
	kept := make(map[string]any, len(o))
	for name, value := range o {
		if !slices.Contains(names, name) {
			kept[name] = value
		}
	}
	return kept
}
