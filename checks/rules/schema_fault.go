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

// findFault says why the schema is not a valid one for an object. It is valid if any draft in common use takes it.
func (s *schema) findFault() Text {
	if s.root == nil {
		return Text{}
	}
	root, isObject := s.root.(map[string]any)
	if !isObject {
		return Text{"it is %s, not an object", "é %s, e não um objeto"}.with(brief(diff.Encode(s.root)))
	}
	if fault := rootFault(root); fault != (Text{}) || s.tooLarge {
		return fault
	}
	for _, part := range s.parts {
		// What lies in another document cannot be judged, and is never fetched.
		delete(part.keywords, "$schema")
		if ref := part.text("$ref"); ref != "" && !strings.HasPrefix(ref, "#") {
			part.keywords["$ref"] = "#"
		}
	}
	var first error
	for _, draft := range []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft7, jsonschema.Draft4} {
		err := compile(root, draft)
		if err == nil {
			return Text{}
		}
		first = cmp.Or(first, err)
	}
	return explainCompileError(first, root)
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

func compile(root map[string]any, draft *jsonschema.Draft) error {
	const address = "tool:///inputSchema"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(draft)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(checkPattern)
	if err := compiler.AddResource(address, root); err != nil {
		return err
	}
	_, err := compiler.Compile(address)
	if unloaded := (*jsonschema.LoadURLError)(nil); errors.As(err, &unloaded) {
		return nil
	}
	return err
}

// explainCompileError names one fault, the same on every run, although the library finds them in any order.
func explainCompileError(err error, root map[string]any) Text {
	var invalid *jsonschema.SchemaValidationError
	var cause *jsonschema.ValidationError
	if !errors.As(err, &invalid) || !errors.As(invalid.Err, &cause) {
		return Text{"a $ref leads nowhere, or an $id or $anchor is wrong", "um $ref não leva a lugar nenhum, ou um $id ou $anchor está errado"}
	}
	location := deepest(cause)
	var value any = root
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
	return Text{"%s cannot be %s", "%s não pode ser %s"}.with(quote(cmp.Or(strings.Join(location, "."), "inputSchema")), brief(diff.Encode(value)))
}

func deepest(err *jsonschema.ValidationError) []string {
	best := err.InstanceLocation
	for _, cause := range err.Causes {
		if other := deepest(cause); cmp.Or(cmp.Compare(len(best), len(other)), slices.Compare(other, best)) < 0 {
			best = other
		}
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
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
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
