package inputs

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// leaf is a place in a given input: a member, one that the schema lists and the input lacks, or the first item of a list.
type leaf struct {
	field
	// path holds the names of members, and nil for a first item.
	path            []*string
	value           any
	present, needed bool
}

// name returns the place as "items[].sku".
func (l leaf) name() string {
	var name strings.Builder
	for _, step := range l.path {
		if step == nil {
			name.WriteString("[]")
		} else {
			name.WriteString("." + *step)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}

func (l leaf) scalar() bool {
	kind := l.kind()
	return kind != "object" && kind != "array"
}

func decode(input json.RawMessage) any {
	value, _ := diff.Parse(string(input))
	if _, ok := value.(map[string]any); !ok {
		return map[string]any{}
	}
	return value
}

// leaves returns the places of an input, each before those inside it.
func (s *Spec) leaves(input any) []leaf {
	var found []leaf
	var visit func(l leaf)
	visit = func(l leaf) {
		if len(l.path) > MaxDepth || len(found) >= MaxNodes {
			return
		}
		if l.path != nil {
			found = append(found, l)
		}
		n := l.shape(l.value)
		switch v := l.value.(type) {
		case []any:
			if len(v) > 0 {
				visit(leaf{l.with(n.element(0)), append(slices.Clip(l.path), nil), v[0], true, true})
			}
		case map[string]any:
			extra := slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(name string) bool { return n.properties[name] != nil })
			for _, name := range slices.Concat(n.names, extra) {
				value, present := v[name]
				member := newField(n.member(name), name, l.nouns)
				visit(leaf{member, append(slices.Clip(l.path), &name), value, present, n.required[name]})
			}
		}
	}
	visit(leaf{field: field{node: s.root}, value: input})
	return found
}

// omitted, given to put, takes a member out.
type omitted struct{}

// put returns a copy of root with a value at a path.
func put(root any, path []*string, value any) any {
	if len(path) == 0 {
		return value
	}
	if path[0] == nil {
		list, _ := root.([]any)
		if len(list) == 0 {
			return root
		}
		return append([]any{put(list[0], path[1:], value)}, list[1:]...)
	}
	object := map[string]any{}
	if old, ok := root.(map[string]any); ok {
		maps.Copy(object, old)
	}
	object[*path[0]] = put(object[*path[0]], path[1:], value)
	if object[*path[0]] == (omitted{}) {
		delete(object, *path[0])
	}
	return object
}

// rewrite returns a copy of a value with each string and number passed through replace, along with its field's name.
func rewrite(value any, name string, replace func(name string, value any) any) any {
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = rewrite(item, name, replace)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			object[key] = rewrite(v[key], key, replace)
		}
		return object
	case string, json.Number:
		return replace(name, value)
	}
	return value
}
