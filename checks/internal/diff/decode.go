// Package diff finds the structural difference between two values that are JSON or text.
package diff

import (
	"encoding/json"
	"strings"
)

// maxDepth is how far values are unwrapped and compared part by part. What lies deeper counts as one value.
const maxDepth = 32

// Decode returns text as JSON where it parses, with numbers as json.Number, and else as the string itself.
// At any depth it opens MCP's result envelope, and strings that hold a JSON object or array.
// An envelope that sets isError becomes {"isError": true, "content": ...}.
func Decode(text string) any {
	value, ok := Parse(text)
	if !ok {
		return text
	}
	return unwrap(value, 0)
}

// Parse returns text as JSON, with numbers as json.Number and nothing unwrapped.
func Parse(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return nil, false
	}
	return value, true
}

// Encode returns a decoded value as compact JSON, with keys in order and markup left as it is.
func Encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Scalar returns the text of a decoded string or number.
func Scalar(value any) (text string, ok bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case json.Number:
		return v.String(), true
	}
	return "", false
}

func unwrap(value any, depth int) any {
	if depth > maxDepth {
		return value
	}
	switch v := value.(type) {
	case string:
		if text := strings.TrimSpace(v); strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
			if inner, ok := Parse(text); ok {
				return unwrap(inner, depth+1)
			}
		}
	case []any:
		for i := range v {
			v[i] = unwrap(v[i], depth+1)
		}
	case map[string]any:
		if inner, ok := contents(v); ok {
			inner = unwrap(inner, depth+1)
			if v["isError"] == true {
				return map[string]any{"isError": true, "content": inner}
			}
			return inner
		}
		for key := range v {
			v[key] = unwrap(v[key], depth+1)
		}
	}
	return value
}

// contents returns what an MCP result holds. An object with other members, or other content, is no envelope.
// Where there are both texts and structured content, both are kept: either may say what the other does not.
func contents(object map[string]any) (any, bool) {
	for key := range object {
		if key != "content" && key != "structuredContent" && key != "isError" && key != "_meta" {
			return nil, false
		}
	}
	blocks, isList := object["content"].([]any)
	structured := object["structuredContent"]
	if !isList && object["content"] != nil {
		return nil, false
	}
	var parts []any
	for _, block := range blocks {
		fields, _ := block.(map[string]any)
		text, isText := fields["text"].(string)
		switch {
		case fields["type"] == "text" && isText && len(fields) <= 4 && fields["id"] == nil:
			if structured == nil || !repeats(text, structured) {
				parts = append(parts, text)
			}
		case fields["mimeType"] != nil || fields["resource"] != nil || fields["uri"] != nil:
			parts = append(parts, block)
		default:
			return nil, false
		}
	}
	switch {
	case structured != nil && len(parts) > 0:
		return beside(structured, parts), true
	case structured != nil:
		return structured, true
	case len(parts) == 1:
		return parts[0], true
	}
	return parts, len(parts) > 0
}

func repeats(text string, structured any) bool {
	value, ok := Parse(text)
	return ok && Encode(value) == Encode(structured)
}

// beside puts an envelope's texts next to the members of its structured content.
func beside(structured any, parts []any) any {
	fields, ok := structured.(map[string]any)
	if !ok || fields["_text"] != nil {
		return append([]any{structured}, parts...)
	}
	if len(parts) == 1 {
		fields["_text"] = parts[0]
	} else {
		fields["_text"] = parts
	}
	return fields
}
