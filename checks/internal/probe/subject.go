package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// variantLimit is how many tools are kept that differ only in their description or place, as one on each product's page may.
	variantLimit = 3
	// otherRoutesLimit is how many more places are remembered at which a tool is offered.
	otherRoutesLimit = 3
)

// subject is a tool under test.
type subject struct {
	// tool's trials still hold the noise that other tools may yet reveal.
	tool   record.Tool
	ref    browser.Ref
	code   string
	spec   *inputs.Spec
	fields fields
	claim  conduct.Claim
	// route leads to where it is offered, and otherRoutes to other such places.
	route       route
	otherRoutes []route

	explored bool
	// obstacle is why it could not be called, should it end up with no trial.
	obstacle record.Uncalled
	tried    map[string]bool
	attempts int
	// works ends in its best call so far; effective is set once that call showed an effect.
	works     route
	effective bool
	// asks ends in a call that asked a question.
	asks route
	// readings are the calls that changed nothing and gave data, and outputs what those and others gave.
	readings []step
	outputs  []string
	// sightings are tools that its calls brought about.
	sightings []sighting

	// shows is set when a call changed the page, and talks when one reached another site.
	shows, talks bool
	// opaque is set when some of the state that it reaches could not be seen.
	opaque bool
	// flooded and truncated are set when an output, or its memory, passed the limit.
	flooded, truncated bool
}

// sighting is a tool and a way to it.
type sighting struct {
	browser.Definition
	route route
	page  string
}

// codeOf is the same for two definitions that differ at most in their description and their place.
func codeOf(d *browser.Definition) string {
	return fmt.Sprint(d.Ref, d.Form != nil && d.Form.AutoSubmit, d.Refusal, d.Source)
}

// keyOf also tells apart definitions that one wrapper gives the same code, by where they are registered. A script
// that is written into many pages stands in the same column of each.
func keyOf(d *browser.Definition) string {
	key := codeOf(d) + d.Description
	for _, frame := range d.Stack[:min(len(d.Stack), 3)] {
		address, _, _ := strings.Cut(frame.URL, "?")
		if key += fmt.Sprint(" ", frame.Column); strings.HasSuffix(address, "js") {
			key += fmt.Sprint(address, frame.Line)
		}
	}
	return key
}

func (p *Probe) isNew(d *browser.Definition) bool { return p.byKey[keyOf(d)] == nil }

// admit takes a tool as a subject, unless it is one already. It reports whether it was new.
func (p *Probe) admit(seen sighting) bool {
	tool := seen.Tool
	code := codeOf(&seen.Definition)
	known := p.byKey[keyOf(&seen.Definition)]
	if variants := slices.DeleteFunc(slices.Clone(p.byName[tool.Name]), func(s *subject) bool { return s.code != code }); known == nil && len(variants) > 0 {
		// A description that follows the page's state does not make another tool.
		if len(variants) >= variantLimit || len(seen.route) > 1 || slices.Equal(variants[0].tool.Stack, tool.Stack) && tool.Stack != nil && variants[0].tool.Page == seen.page {
			known = variants[0]
		}
	}
	if known != nil {
		if len(known.otherRoutes) < otherRoutesLimit && len(seen.route) == 1 && known.route.key() != seen.route.key() {
			known.otherRoutes = append(known.otherRoutes, seen.route)
		}
		return false
	}

	tool.Page, tool.OtherShard = seen.page, p.ownedByOther(len(p.byName))
	if namesakes := p.byName[tool.Name]; namesakes != nil {
		tool.OtherShard = namesakes[0].tool.OtherShard
	}
	for index := range tool.ExposedTo {
		tool.ExposedTo[index].Trusted = p.safety.isTrusted(tool.ExposedTo[index].Origin)
	}
	// A library from elsewhere that registers the page's own tools has the page's script further out on the stack.
	if len(tool.Stack) > 0 && !slices.ContainsFunc(tool.Stack, func(frame record.Position) bool { return !p.safety.isStranger(frame.URL) }) &&
		(tool.Execute == nil || p.safety.isStranger(tool.Execute.URL)) {
		tool.ForeignScript = tool.Stack[0].URL
	}
	switch {
	case tool.Refusal != nil:
		tool.Uncalled = record.Refused
	case p.opts.Tools[tool.Name].Skip != "":
		tool.Uncalled = record.Skipped
	case !saysReadOnly(&tool) && !p.safety.mayCall(tool.Origin):
		tool.Uncalled = record.Remote
	}
	s := &subject{
		tool: tool, ref: seen.Ref, fields: fieldsOf(tool.Schema), code: code, spec: inputs.Parse(&tool), claim: conduct.ClaimOf(&tool, p.opts),
		route: seen.route, obstacle: record.NoArguments, tried: map[string]bool{},
	}
	p.subjects = append(p.subjects, s)
	p.byKey[keyOf(&seen.Definition)] = s
	p.byName[tool.Name] = append(p.byName[tool.Name], s)
	return true
}

// saysReadOnly reports whether a tool is marked read-only, and with nothing that puts the mark in doubt.
func saysReadOnly(tool *record.Tool) bool {
	return tool.Hints.ReadOnly && !tool.Hints.Consequential && !slices.ContainsFunc(tool.Annotations, func(m record.Member) bool {
		return m.Name == "readOnlyHint" && m.Type != "boolean" || m.Name == "destructiveHint" && m.Truthy
	})
}

// evidenceOf returns the tool with the noise taken out of its trials.
func (p *Probe) evidenceOf(s *subject) *record.Tool {
	tool := s.tool
	tool.Trials = slices.Clone(tool.Trials)
	for index := range tool.Trials {
		trial := &tool.Trials[index]
		trial.Changes, trial.Pending = p.noise.without(s, trial.Changes), p.noise.without(s, trial.Pending)
	}
	return &tool
}

func (p *Probe) conductOf(s *subject) conduct.Conduct {
	return conduct.Of(p.evidenceOf(s), p.opts)
}

// mayWitness reports whether the tool's words allow it to be called at any moment, also while a question stands.
func (s *subject) mayWitness() bool {
	unknown := s.claim.Verb == "" && !s.claim.Writes() && !lang.Split(s.tool.Name).Has(lang.Approve, lang.Leave) && lang.Meaning(s.tool.Name) == ""
	return s.tool.Form == nil && (s.claim.Reader || unknown)
}
