package inputs

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// parser reads a schema into nodes, within MaxDepth and MaxNodes.
type parser struct {
	root any
	// form is set for a form's schema, whose patterns match the whole value as in HTML.
	form     bool
	count    int
	passed   bool
	patterns map[string]*pattern
}

// node returns the node for values that meet all the schemas. Refs are the references that led here.
func (p *parser) node(schemas []any, refs []string, depth int) *node {
	n := newNode()
	if depth > MaxDepth {
		p.passed, n.never = true, true
		return n
	}
	var parts []map[string]any
	inner := slices.Clip(refs)
	for _, schema := range schemas {
		n.never = !p.flatten(schema, refs, &inner, &parts) || n.never
	}
	if n.never {
		return n
	}
	for _, part := range parts {
		p.constrain(n, part)
	}
	if !p.branch(n, parts, inner, depth) {
		p.children(n, parts, inner, depth)
	}
	return n
}

// flatten adds a schema and those that it includes by $ref and allOf to parts. It reports false when no value
// can be made: the schema is false, or a reference is met for the third time on the way down.
func (p *parser) flatten(schema any, outer []string, refs *[]string, parts *[]map[string]any) bool {
	if p.count++; p.count > MaxNodes {
		p.passed = true
		return false
	}
	part := asSchema(schema)
	if part == nil {
		return schema != false
	}
	*parts = append(*parts, part)
	if ref, ok := part["$ref"].(string); ok && !slices.Contains((*refs)[len(outer):], ref) {
		if i := slices.Index(outer, ref); i >= 0 && slices.Contains(outer[i+1:], ref) {
			return false
		}
		*refs = append(*refs, ref)
		if !p.flatten(p.resolve(ref), outer, refs, parts) {
			return false
		}
	}
	all, _ := part["allOf"].([]any)
	return !slices.ContainsFunc(all, func(each any) bool { return !p.flatten(each, outer, refs, parts) })
}

// resolve follows a JSON pointer within the schema. Any other reference gives nil: nothing is ever fetched.
func (p *parser) resolve(ref string) any {
	pointer, local := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil || pointer != "" && pointer[0] != '/' {
		return nil
	}
	at := p.root
	for _, step := range strings.Split(pointer, "/")[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		object, _ := at.(map[string]any)
		list, _ := at.([]any)
		at = object[step]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(list) {
			at = list[i]
		}
	}
	return at
}

// branch gives n one alternative for each branch of its first anyOf or oneOf, and reports whether it had any.
// Branches that are all constants, as in the schema of a form's select, become an enum.
func (p *parser) branch(n *node, parts []map[string]any, refs []string, depth int) bool {
	for i, part := range parts {
		for _, keyword := range []string{"oneOf", "anyOf"} {
			branches, _ := part[keyword].([]any)
			if len(branches) == 0 {
				continue
			}
			if values := constants(branches); values != nil {
				n.restrict(values)
				continue
			}
			rest := make([]any, len(parts))
			for j, each := range parts {
				each = maps.Clone(each)
				delete(each, "$ref")
				delete(each, "allOf")
				if j == i {
					delete(each, keyword)
				}
				rest[j] = each
			}
			for _, branch := range first(branches, MaxNodes) {
				if p.count <= MaxNodes {
					n.alternatives = append(n.alternatives, p.node(append(slices.Clip(rest), branch), refs, depth+1))
				}
			}
			n.exclusive, n.never = keyword == "oneOf", len(n.alternatives) == 0
			return true
		}
	}
	return false
}

func constants(branches []any) []any {
	var values []any
	for _, branch := range branches {
		value, ok := asSchema(branch)["const"]
		if !ok {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// children reads the subschemas of properties and items.
func (p *parser) children(n *node, parts []map[string]any, refs []string, depth int) {
	properties := map[string][]any{}
	var items, others, tuple []any
	for _, part := range parts {
		listed, _ := part["properties"].(map[string]any)
		for name, schema := range listed {
			properties[name] = append(properties[name], schema)
			// Draft 3 put "required" on the property, and people still do.
			n.required[name] = n.required[name] || asSchema(schema)["required"] == true
		}
		names, _ := part["required"].([]any)
		for _, name := range names {
			if name, ok := name.(string); ok {
				n.required[name] = true
			}
		}
		for _, keyword := range []string{"items", "prefixItems"} {
			if list, ok := part[keyword].([]any); ok {
				tuple = list
			} else if part[keyword] != nil {
				items = append(items, part[keyword])
			}
		}
		if schema := part["additionalProperties"]; schema != nil {
			others = append(others, schema)
		}
		if schema := asSchema(part["not"]); schema != nil {
			n.not = append(n.not, p.node([]any{schema}, refs, depth+1))
		}
	}
	// Required fields are read first, so that a limit falls on the optional ones.
	for _, required := range []bool{true, false} {
		for _, name := range slices.Sorted(maps.Keys(n.required)) {
			if n.required[name] != required {
				continue
			}
			if p.count >= MaxNodes {
				p.passed, n.never = true, n.never || required
				break
			}
			if properties[name] == nil {
				properties[name] = []any{true}
			}
			n.names = append(n.names, name)
			n.properties[name] = p.node(properties[name], refs, depth+1)
		}
	}
	if items != nil {
		n.items = p.node(items, refs, depth+1)
	}
	if others != nil {
		n.others = p.node(others, refs, depth+1)
	}
	for _, schema := range first(tuple, MaxNodes) {
		n.tuple = append(n.tuple, p.node([]any{schema}, refs, depth+1))
	}
}
