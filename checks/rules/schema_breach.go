package rules

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// newValidator returns nil for a schema that is absent, invalid or too large, that refers to another document, or that
// has a pattern which Go cannot run.
func (s *schema) newValidator() *jsonschema.Schema {
	if s.root == nil || s.tooLarge {
		return nil
	}
	// A copy, since findFault alters the original in its own way.
	lenient := parseSchema(s.member, s.text)
	for _, part := range lenient.parts {
		delete(part.keywords, "$schema")
		// Validators differ on whether a format binds, and most honour OpenAPI's nullable.
		delete(part.keywords, "format")
		if name := part.text("type"); name != "" && name != "null" && part.keywords["nullable"] == true {
			part.keywords["type"] = []any{name, "null"}
		}
	}
	validator, _ := compile(lenient.root, func(pattern string) (jsonschema.Regexp, error) { return regexp.Compile(pattern) })
	return validator
}

// breach says how a value departs from the schema, or is empty.
func (s *schema) breach(value any) Text {
	var failure *jsonschema.ValidationError
	if s.validator() == nil || !errors.As(s.validator().Validate(value), &failure) {
		return Text{}
	}
	cause := deepest(failure)
	where, shown := Text{"the reply", "a resposta"}, diff.Encode(valueAt(value, cause.InstanceLocation))
	if path := quote(strings.Join(cause.InstanceLocation, ".")); path != "" {
		where = Text{path, path}
	}
	var how Text
	switch broken := cause.ErrorKind.(type) {
	case *kind.RefCycle:
		return Text{}
	case *kind.Required:
		how = Text{"lacks %s", "não tem %s"}.with(quote(strings.Join(broken.Missing, ", ")))
	case *kind.AdditionalProperties:
		how = Text{"has %s, which the schema forbids", "tem %s, que o schema proíbe"}.with(quote(slices.Min(broken.Properties)))
	default:
		// What the tool returned in the place of a secret is not known.
		if shown[0] == '"' && strings.Contains(shown, record.Redacted) {
			return Text{}
		}
		keyword := cmp.Or(strings.Join(broken.KeywordPath(), "."), "false")
		if mistyped, is := broken.(*kind.Type); is {
			keyword += ": " + strings.Join(mistyped.Want, ", ")
		}
		how = Text{"is %s, against the schema's %s", "é %s, contra o %s do schema"}.with(brief(shown), quote(keyword))
	}
	return Text{where.EN + " " + how.EN, where.PT + " " + how.PT}
}
