package render

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// comparedReport is the sample, held against a baseline that knows the fault of wipe.
func comparedReport() *rules.Report {
	report := sampleReport(options.English)
	report.Compared = true
	report.Differences = []rules.Difference{
		{Subject: "cancel_order", Tool: 1, Kind: rules.Weakened, Lost: []string{"no longer asks the person"}, Other: []string{"now has no-confirmation"}},
		{Subject: "/login", OnPage: true, Tool: -1, Kind: rules.Changed, Other: []string{"no longer has page-error"}},
	}
	report.Findings = append(report.Findings,
		rules.Finding{Rule: "no-confirmation", Level: rules.Error, Known: true, Subject: "wipe", Tool: 6, Message: "wiped unasked"},
		rules.Finding{Rule: "not-verified", Level: rules.Warning, Known: true, Subject: "refund", Tool: 4, Message: "it threw"})
	return report
}

func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func TestReportsLeadWithWhatNeedsAPerson(t *testing.T) {
	report := comparedReport()
	inOrder(t, markdownOf(t, report), "1 failure, 1 warning, 1 note, 2 known findings",
		"### What changed", "(**weakened**): no longer asks the person; now has no-confirmation\n- /login (changed)",
		"### Failures", "FAIL cancel_order", "### Undecided tools", "WARN pay", "- refund: it threw (in the baseline)", "- rename: changes state",
		"<summary><b>Effects map (7)", "| [cancel_order]", "| [list_orders]",
		"<summary><b>Warnings and notes (1)", "NOTE /about", "<summary><b>Known findings (2)", "known wipe: wiped unasked")
	inOrder(t, htmlOf(t, report), "<h2>What changed", `href="#tool-2"`, "<h2>Failures", `id="tool-2"`,
		"<h2>Undecided tools", `id="tool-4"`, `id="tool-6"`, `id="tool-5"`, `<h2 id="map">`, "<h2>Other findings", `<article class="accepted">`)
	inOrder(t, jsonOf(t, report), `"failures": 1`, `"known": 2`, `"baseline": true`, `"kind": "weakened"`, `"tool": "cancel_order"`,
		`"page": "/login"`, `"known": true`)
}

func TestTerminalSpellsOutKnownFindingsOnlyForANamedTool(t *testing.T) {
	report := comparedReport()
	whole := terminalOf(t, report, Style{})
	inOrder(t, whole, "WARN  refund: it threw (in the baseline)\n", "known wipe: acted", "== What changed\n      cancel_order (weakened): no longer asks", "RESULT: 1 failure\n")
	same(t, strings.Contains(whole, "wiped unasked"), false)
	report.Only = []string{"wipe"}
	inOrder(t, terminalOf(t, report, Style{}), "· only wipe\n", "WARN  refund: ", "known refund: it threw\n", "known wipe: wiped unasked\n      [no-confirmation]")
}

func TestABaselinesTextStaysText(t *testing.T) {
	const text = "<img src=x> [a](b)\n::error::x"
	before := &options.Baseline{Tools: map[string]options.BaselineTool{text: {}, "b": {Writes: []string{text}}}}
	after := &options.Baseline{Tools: map[string]options.BaselineTool{"b": {}}}
	report := &rules.Report{Compared: true, Differences: rules.Compare(before, after, options.English)}
	outputs := []string{strings.ReplaceAll(htmlOf(t, report), "[a](b)", ""), markdownOf(t, report)}
	for _, edit := range []BaselineEdit{{File: text, Before: before, After: after}, {File: text, Unread: errors.New(text)}} {
		outputs = append(outputs, written(t, func(w io.Writer) error { return Markdown(w, &rules.Report{}, &edit, nil) }))
	}
	for _, out := range outputs {
		same(t, strings.Contains(out, "&lt;img"), true)
		same(t, strings.Contains(out, "<img") || strings.Contains(out, "[a](b)") || strings.Contains(out, "::error"), false)
	}
	same(t, strings.Contains(terminalOf(t, report, Style{}), " ::error"), false)
}
