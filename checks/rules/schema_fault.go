package rules

import (
	"cmp"
	"errors"
	"maps"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// findFault says why the schema is not valid, which it is if any draft in common use takes it.
// An inputSchema must also be that of an object, while a reply may be any value.
func (s *schema) findFault() Text {
	if _, isBoolean := s.root.(bool); s.root == nil || isBoolean && s.member == outputSchema {
		return Text{}
	}
	root, isObject := s.root.(map[string]any)
	if !isObject {
		return Text{"it is %s, not an object", "é %s, e não um objeto"}.with(brief(diff.Encode(s.root)))
	}
	if fault := rootFault(root); fault != (Text{}) && s.member == inputSchema {
		return fault
	}
	if s.tooLarge {
		return Text{}
	}
	for _, part := range s.parts {
		// What lies in another document cannot be judged, and is never fetched.
		delete(part.keywords, "$schema")
		if ref := part.text("$ref"); ref != "" && !strings.HasPrefix(ref, "#") {
			part.keywords["$ref"] = "#"
		}
	}
	if _, err := compile(root, checkPattern); err != nil {
		return s.explainCompileError(err)
	}
	return Text{}
}

// rootFault finds what is valid JSON Schema and still describes no object of arguments.
func rootFault(root map[string]any) Text {
	kind := root["type"]
	if kinds, isList := kind.([]any); isList && slices.Contains(kinds, any("object")) || kind == "object" {
		return Text{}
	}
	if kind != nil {
		return Text{`its type is %s, not "object"`, `o type é %s, e não "object"`}.with(brief(diff.Encode(kind)))
	}
	if root["properties"] != nil {
		return Text{}
	}
	for _, key := range slices.Sorted(maps.Keys(root)) {
		isKeyword := slices.Contains(subschemaKeywords, key) || slices.Contains(schemaMapKeywords, key) || key == "default" || key == "const"
		if inner, _ := root[key].(map[string]any); inner["type"] != nil && !isKeyword {
			return Text{`the field %s stands outside "properties"`, `o campo %s está fora de "properties"`}.with(brief(key))
		}
	}
	return Text{}
}

// compile tries the drafts from the newest on, and fails with the newest's error.
// It returns neither a schema nor an error for one that needs another document.
func compile(root any, patterns jsonschema.RegexpEngine) (*jsonschema.Schema, error) {
	const address = "tool:///schema"
	var first error
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft7, jsonschema.Draft4} {
		compiler := jsonschema.NewCompiler()
		compiler.DefaultDraft(draft)
		compiler.UseLoader(jsonschema.SchemeURLLoader{})
		compiler.UseRegexpEngine(patterns)
		if err := compiler.AddResource(address, root); err != nil {
			return nil, err
		}
		compiled, err := compiler.Compile(address)
		if _, unloaded := errors.AsType[*jsonschema.LoadURLError](err); err == nil || unloaded {
			return compiled, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// explainCompileError names one fault, the same on every run, although the library finds them in any order.
func (s *schema) explainCompileError(err error) Text {
	var invalid *jsonschema.SchemaValidationError
	var cause *jsonschema.ValidationError
	if !errors.As(err, &invalid) || !errors.As(invalid.Err, &cause) {
		return Text{"a $ref leads nowhere, or an $id or $anchor is wrong", "um $ref não leva a lugar nenhum, ou um $id ou $anchor está errado"}
	}
	location := deepest(cause).InstanceLocation
	return Text{"%s cannot be %s", "%s não pode ser %s"}.with(quote(cmp.Or(strings.Join(location, "."), s.member)), brief(diff.Encode(valueAt(s.root, location))))
}

func valueAt(value any, location []string) any {
	for _, step := range location {
		switch holder := value.(type) {
		case map[string]any:
			value = holder[step]
		case []any:
			if index, err := strconv.Atoi(step); err == nil && index < len(holder) {
				value = holder[index]
			}
		}
	}
	return value
}

// deepest returns the cause that lies furthest within the value, and of several the first by its place.
func deepest(err *jsonschema.ValidationError) *jsonschema.ValidationError {
	var best *jsonschema.ValidationError
	for _, cause := range err.Causes {
		other := deepest(cause)
		if best == nil || cmp.Or(
			cmp.Compare(len(best.InstanceLocation), len(other.InstanceLocation)), slices.Compare(other.InstanceLocation, best.InstanceLocation),
		) < 0 {
			best = other
		}
	}
	if best == nil || len(best.InstanceLocation) < len(err.InstanceLocation) {
		return err
	}
	return best
}

// unusedPattern stands for a pattern that is compiled with its schema and never run.
type unusedPattern string

func (p unusedPattern) String() string        { return string(p) }
func (unusedPattern) MatchString(string) bool { return true }

// checkPattern refuses only what ECMAScript refuses too. Go lacks its lookarounds, back references and
// many escapes, and reads the classes [] and [^] in another way.
func checkPattern(pattern string) (jsonschema.Regexp, error) {
	_, err := syntax.Parse(strings.NewReplacer("[]", "[a]", "[^]", "[a]").Replace(pattern), syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		switch fault.Code {
		case syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket, syntax.ErrTrailingBackslash, syntax.ErrMissingRepeatArgument:
			return nil, err
		case syntax.ErrInvalidCharRange:
			if utf8.RuneCountInString(fault.Expr) == len("z-a") && !strings.Contains(fault.Expr, `\`) {
				return nil, err
			}
		}
	}
	return unusedPattern(pattern), nil
}
