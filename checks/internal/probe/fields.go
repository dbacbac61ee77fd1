package probe

import "encoding/json"

// fields is what the order of the trials needs to know of a schema.
type fields struct {
	// any is set when the schema names a field or cannot be read, and required when it asks for one.
	any, required bool
	// closed are those with a fixed set of values.
	closed []string
}

func fieldsOf(schema json.RawMessage) fields {
	var read struct {
		Properties map[string]struct{ Type, Enum, OneOf, AnyOf json.RawMessage }
		Required   []string
	}
	unreadable := json.Unmarshal(schema, &read) != nil && len(schema) > 0
	f := fields{any: unreadable || len(read.Properties) > 0, required: len(read.Required) > 0}
	for name, field := range read.Properties {
		if field.Enum != nil || field.OneOf != nil || field.AnyOf != nil || string(field.Type) == `"boolean"` {
			f.closed = append(f.closed, name)
		}
	}
	return f
}

// novelty remembers which values of a tool's closed fields have been tried.
type novelty map[string]bool

// take notes an input's values, and reports whether any was new.
func (n novelty) take(f fields, input json.RawMessage) (novel bool) {
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(input, &arguments)
	for _, name := range f.closed {
		if value, given := arguments[name]; given && !n[name+"="+string(value)] {
			novel, n[name+"="+string(value)] = true, true
		}
	}
	return novel
}
