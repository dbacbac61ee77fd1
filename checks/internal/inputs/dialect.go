package inputs

import (
	"maps"
	"slices"
	"strings"
)

// objectSchema returns the schema that a page meant by its inputSchema, which browsers accept in any shape.
func objectSchema(schema any) map[string]any {
	given, ok := schema.(map[string]any)
	if !ok {
		return nil
	}
	given = maps.Clone(fromZod(given))
	_, typed := given["type"].(string)
	structured := slices.ContainsFunc([]string{"properties", "$ref", "allOf", "anyOf", "oneOf", "additionalProperties"},
		func(key string) bool { return given[key] != nil })
	if typed || structured {
		// An input is an object, whatever the schema says.
		delete(given, "type")
		return given
	}
	// The shorthand of libraries: a map from each field to its schema or its type's name.
	properties, required := map[string]any{}, []any{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		field := asSchema(given[name])
		if field == nil || strings.HasPrefix(name, "$") || name == "definitions" {
			continue
		}
		properties[name] = field
		if field["optional"] != true && field["required"] != false {
			required = append(required, name)
		}
	}
	return map[string]any{"properties": properties, "required": required}
}

// asSchema returns a subschema as an object, or nil when it is none.
func asSchema(value any) map[string]any {
	switch v := value.(type) {
	case map[string]any:
		return fromZod(v)
	case string:
		if name, optional := strings.CutSuffix(v, "?"); typeName(name) != "" {
			return map[string]any{"type": name, "optional": optional}
		}
	}
	return nil
}

// fromZod turns what JSON.stringify leaves of a Zod 3 or Zod 4 type into a schema, and returns any other as it is.
func fromZod(schema map[string]any) map[string]any {
	def, _ := schema["_def"].(map[string]any)
	if def == nil {
		def, _ = schema["def"].(map[string]any)
	}
	kind, _ := def["typeName"].(string)
	if kind == "" {
		kind, _ = def["type"].(string)
	}
	if kind == "" || schema["type"] == nil && schema["_def"] == nil {
		return schema
	}
	kind = strings.ToLower(strings.TrimPrefix(kind, "Zod"))
	out := map[string]any{"type": kind, "format": schema["format"], "properties": def["shape"], "items": def["element"]}
	if inner, ok := def["innerType"].(map[string]any); ok {
		out = maps.Clone(fromZod(inner))
		out["optional"] = kind != "nullable"
	}
	if def["description"] != nil {
		out["description"] = def["description"]
	}
	for _, values := range []any{def["values"], schema["options"]} {
		if values != nil && (kind == "enum" || kind == "literal") {
			out["enum"] = values
		}
	}
	return out
}

// typeName returns the JSON Schema type that a name stands for, or "" when it is unknown.
func typeName(name string) string {
	switch name = strings.ToLower(name); name {
	case "string", "number", "integer", "boolean", "array", "object", "null":
		return name
	case "str", "text":
		return "string"
	case "int":
		return "integer"
	case "float", "double":
		return "number"
	case "bool":
		return "boolean"
	case "list":
		return "array"
	}
	return ""
}
