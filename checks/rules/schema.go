package rules

import (
	"maps"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// The limits within which a schema's validity is checked. Depth counts nested objects and lists.
const (
	maxSchemaDepth = 64
	maxSchemaParts = 2000
)

// The members of a definition that hold schemas.
const (
	inputSchema  = "inputSchema"
	outputSchema = "outputSchema"
)

// schemaKey is the member that holds a schema, and the schema's text.
type schemaKey struct{ member, text string }

// schema is an inputSchema or an outputSchema, read once for all the tools that have it.
type schema struct {
	schemaKey
	// root is nil when there is no schema.
	root any
	// parts are the root and the schemas within it, each before its own parts.
	parts    []schemaPart
	tooLarge bool
	// fault says why it is not valid, or is empty. It is worked out on first use.
	fault func() Text
	// validator is nil when values cannot be held against the schema. It too is made on first use.
	validator func() *jsonschema.Schema
}

// schemaPart is one schema object.
type schemaPart struct {
	keywords map[string]any
	// field is the name of the nearest property that it lies in, and isField whether it is that property's own schema.
	field   string
	isField bool
}

func (p schemaPart) text(keyword string) string {
	text, _ := p.keywords[keyword].(string)
	return text
}

// The keywords that hold schemas: one or a list of them, and a map of them.
var (
	subschemaKeywords = []string{
		"items", "prefixItems", "additionalItems", "contains", "additionalProperties", "propertyNames",
		"unevaluatedItems", "unevaluatedProperties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else",
	}
	schemaMapKeywords = []string{"properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"}
)

func parseSchema(member, text string) *schema {
	s := &schema{schemaKey: schemaKey{member, text}}
	s.root, _ = diff.Parse(text)
	s.collect(s.root, "", false)
	s.tooLarge = len(s.parts) > maxSchemaParts || deeperThan(s.root, maxSchemaDepth)
	s.fault, s.validator = sync.OnceValue(s.findFault), sync.OnceValue(s.newValidator)
	return s
}

func (s *schema) collect(value any, field string, isField bool) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			s.collect(element, field, false)
		}
	case map[string]any:
		s.parts = append(s.parts, schemaPart{value, field, isField})
		for _, keyword := range schemaMapKeywords {
			named, _ := value[keyword].(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(named)) {
				s.collect(named[name], name, keyword == "properties")
			}
		}
		for _, keyword := range subschemaKeywords {
			s.collect(value[keyword], field, false)
		}
	}
}

func deeperThan(value any, levels int) bool {
	var inner []any
	switch value := value.(type) {
	case []any:
		inner = value
	case map[string]any:
		inner = slices.Collect(maps.Values(value))
	default:
		return false
	}
	return levels == 0 || slices.ContainsFunc(inner, func(v any) bool { return deeperThan(v, levels-1) })
}
