package render

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/rules"
)

// look is how a verdict is shown. Only a pass is green, or gets a tick.
type look struct {
	// tag starts a terminal's line, name labels one tool, and plural follows a count of them.
	tag, name, plural rules.Text
	ink               ink
	icon              string
}

func both(en, pt string) rules.Text { return rules.Text{EN: en, PT: pt} }

var looks = map[rules.Verdict]look{
	rules.Failed: {both("FAIL", "FALHA"), both("failed", "falhou"), both("failed", "falharam"), red, "❌"},
	rules.Passed: {both("ok", "ok"), both("passed", "passou"), both("passed", "passaram"), green, "✅"},
	rules.Unclassified: {
		both("WARN", "AVISO"), both("unclassified", "não classificada"), both("unclassified", "não classificadas"),
		yellow, "⚠️",
	},
	rules.NotVerified: {
		both("WARN", "AVISO"), both("not verified", "não verificada"), both("not verified", "não verificadas"),
		yellow, "⚠️",
	},
	rules.Accepted: {both("known", "aceita"), both("accepted", "aceita"), both("accepted", "aceitas"), blue, "📌"},
	rules.Skipped:  {both("skip", "pulou"), both("skipped", "pulada"), both("skipped", "puladas"), faint, "⏭️"},
}

func (v voice) in(t rules.Text) string { return v.Say(t.EN, t.PT) }

// Verdict names a tool's verdict.
func (v voice) Verdict(verdict rules.Verdict) string { return v.in(looks[verdict].name) }

// overall is the verdict whose look the whole run takes.
func overall(report *rules.Report) rules.Verdict {
	if report.Count(rules.Error) > 0 {
		return rules.Failed
	}
	for _, verdict := range rules.Verdicts() {
		if verdict != rules.Passed && report.CountTools(verdict) > 0 {
			return verdict
		}
	}
	return rules.Passed
}

// unsettled counts the tools that neither passed nor failed, which a count of failures hides. It may be empty.
func (v voice) unsettled(report *rules.Report) string {
	var parts []string
	for _, verdict := range rules.Verdicts() {
		if n := report.CountTools(verdict); n > 0 && verdict != rules.Passed && verdict != rules.Failed {
			look := looks[verdict]
			parts = append(parts, v.count(n, "tool "+look.name.EN+"|tools "+look.plural.EN,
				"ferramenta "+look.name.PT+"|ferramentas "+look.plural.PT))
		}
	}
	return strings.Join(parts, ", ")
}

// Did is a tool's cell under "What it did". Where the config or the baseline gave the verdict, no open
// finding shows why, so the cell does.
func (voice) Did(tool *rules.Outcome) string {
	if tool.Verdict == rules.Accepted || tool.Verdict == rules.Skipped {
		return joined("; ", tool.Did, tool.Summary)
	}
	return cmp.Or(tool.Did, tool.Summary)
}
