package inputs

import (
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// HasFields reports whether the tool may take arguments: its schema names a field, or cannot be read.
func (s *Spec) HasFields() bool { return s.unreadable || s.tooDeep || s.root.namesField() }

func (n *node) namesField() bool {
	return len(n.names) > 0 || slices.ContainsFunc(n.alternatives, (*node).namesField)
}

// Requires reports whether the schema asks for at least one field.
func (s *Spec) Requires() bool { return s.root.requires() }

func (n *node) requires() bool {
	if len(n.alternatives) > 0 {
		return !slices.ContainsFunc(n.alternatives, func(alternative *node) bool { return !alternative.requires() })
	}
	return slices.ContainsFunc(n.names, func(name string) bool { return n.required[name] })
}

// Choices returns what an input gives its enum and boolean fields, each as `size="large"` or `items[].gift=true`.
// Unlike another text, another choice is likely to take the tool down another path.
func (s *Spec) Choices(input json.RawMessage) []string {
	var pairs []string
	for _, l := range s.leaves(decode(input)) {
		if n := l.shape(l.value); l.present && (n.enum != nil || n.kind() == "boolean") {
			pairs = append(pairs, l.name()+"="+diff.Encode(l.value))
		}
	}
	return pairs
}

// unreadable reports whether a page passed a schema that says nothing about its fields that can be understood.
func unreadable(written json.RawMessage, schema any) bool {
	object, isObject := schema.(map[string]any)
	if !isObject {
		return len(written) > 0 && string(written) != "null"
	}
	_, listed := object["properties"].(map[string]any)
	return !listed && !blank(object["properties"])
}
