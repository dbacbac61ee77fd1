// Package inputs makes arguments for a tool from its schema, its descriptions, other tools' outputs and its own
// error messages. It does no I/O, and the same arguments always give the same result.
package inputs

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// The limits on schemas and on the inputs made from them.
const (
	// MaxDepth is how many levels of a schema are read.
	MaxDepth = 16
	// MaxNodes is how many subschemas are read, counting each use of a reference.
	MaxNodes = 2000
	// MaxInput is the size of the largest input that is made, in bytes.
	MaxInput = 64 << 10
	// MaxCandidates is the most inputs that Candidates returns.
	MaxCandidates = 24
)

// maxProse is how many bytes of a description or a message are read.
const maxProse = 2000

// Spec is what a tool's definition says about its input. It is safe for concurrent use.
type Spec struct {
	root                *node
	tooDeep, unreadable bool

	name, description string
	// subject holds the nouns of the name, and about those of the description.
	subject, about []string
	// What the name's verb suggests. It only orders the attempts.
	reads, edits, creates bool
}

// Parse reads a tool's definition. What it cannot make sense of in the schema constrains nothing.
func Parse(tool *record.Tool) *Spec {
	schema, _ := diff.Parse(string(tool.Schema))
	if text, ok := schema.(string); ok {
		schema, _ = diff.Parse(text)
	}
	p := parser{root: schema, form: tool.Form != nil}
	s := &Spec{
		root:        p.node([]any{map[string]any{"type": "object"}, objectSchema(schema)}, nil, 0),
		tooDeep:     p.passed,
		unreadable:  unreadable(tool.Schema, schema),
		name:        tool.Name,
		description: head(tool.Description, maxProse),
		subject:     subject(tool.Name),
	}
	s.about = first(nouns(words(s.description)), 30)
	name := words(tool.Name)
	verb := ""
	if i := slices.IndexFunc(name, isVerb); i >= 0 {
		verb = name[i]
	}
	s.reads = tool.Hints.ReadOnly || readVerbs.Has(verb) && !unsureVerbs.Has(verb) && !tool.Hints.Consequential
	s.edits, s.creates = editVerbs.Has(verb), createVerbs.Has(verb)
	return s
}

// TooDeep reports whether part of the schema lay past MaxDepth or MaxNodes, and was left out.
func (s *Spec) TooDeep() bool { return s.tooDeep }
