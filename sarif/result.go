package sarif

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// fileOfLastResort holds a finding that has no place, since one result without a location rejects the whole upload.
const fileOfLastResort = "webmcp-check.yml"

var (
	observedLabel = rules.Text{EN: "Observed: ", PT: "Observado: "}
	fixLabel      = rules.Text{EN: "Fix: ", PT: "Correção: "}
)

func result(f *rules.Finding, lang options.Lang) *gosarif.Result {
	// GitHub shows the first sentence as the title.
	message := f.Subject + ": " + f.Message + "."
	if f.Observed != "" {
		message += "\n" + observedLabel.In(lang) + f.Observed
	}
	if f.Fix != "" {
		message += "\n" + fixLabel.In(lang) + f.Fix
	}
	kind := "function"
	if f.Tool < 0 {
		kind = "resource"
	}
	place := physicalLocation(f)
	r := gosarif.NewRuleResult(f.Rule).
		WithLevel(string(f.Level)).
		WithMessage(gosarif.NewTextMessage(literal(message))).
		WithPartialFingerPrints(map[string]any{"primaryLocationLineHash": fingerprint(f)})
	r.Locations = []*gosarif.Location{{
		PhysicalLocation: place,
		LogicalLocations: []*gosarif.LogicalLocation{gosarif.NewLogicalLocation().WithName(f.Subject).WithKind(kind)},
	}}
	if len(f.Steps) > 0 {
		flow := &gosarif.ThreadFlow{}
		for _, step := range f.Steps {
			flow.Locations = append(flow.Locations, &gosarif.ThreadFlowLocation{
				Location: &gosarif.Location{PhysicalLocation: place, Message: gosarif.NewTextMessage(literal(step))},
			})
		}
		r.CodeFlows = []*gosarif.CodeFlow{{ThreadFlows: []*gosarif.ThreadFlow{flow}}}
	}
	return r
}

func physicalLocation(f *rules.Finding) *gosarif.PhysicalLocation {
	line, column := max(f.Place.Line, 1), max(f.Place.Column, 1)
	// A colon is escaped too: in the first segment it would read as the end of a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: cmp.Or(f.Place.File, fileOfLastResort)}).EscapedPath(), ":", "%3A")
	return gosarif.NewPhysicalLocation().
		WithArtifactLocation(gosarif.NewSimpleArtifactLocation(uri)).
		WithRegion(gosarif.NewSimpleRegion(line, line).WithStartColumn(column).WithEndColumn(max(f.Place.EndColumn, column+1)))
}

// fingerprint is the line's hash. A finding without a line gets one in the same form that keeps its alert apart.
func fingerprint(f *rules.Finding) string {
	if f.Place.LineHash != "" {
		return f.Place.LineHash
	}
	sum := sha256.Sum256([]byte(f.Rule + " " + f.Subject))
	return fmt.Sprintf("%x:1", sum[:8])
}

// literal escapes text so that a viewer shows it as it is. In a message SARIF reads [text](target) as a link
// and {0} as a placeholder, and GitHub reads Markdown, HTML and bare addresses besides.
func literal(text string) string {
	var out strings.Builder
	previous := '\n'
	for at, r := range text {
		switch {
		case r == '{' || r == '}':
			out.WriteRune(r)
		case strings.ContainsRune("\\[]<>`*~&@$", r),
			r == '_' && !unicode.IsLetter(previous) && !unicode.IsDigit(previous),
			r == '#' && previous == '\n',
			r == '/' && previous == ':',
			r == '.' && strings.EqualFold(text[max(0, at-3):at], "www"):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}
