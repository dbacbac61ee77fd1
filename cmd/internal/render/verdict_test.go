package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/rules"
)

func TestOnlyAPassIsGreen(t *testing.T) {
	for verdict, line := range map[rules.Verdict]string{
		rules.Passed: "ok    b: passed", rules.Failed: "FAIL  b: failed", rules.Unclassified: "WARN  b: unclassified",
		rules.NotVerified: "WARN  b: not verified", rules.Accepted: "known b: accepted", rules.Skipped: "skip  b: skipped",
	} {
		// The tool keeps its line beside a finding that does not give its verdict.
		report := &rules.Report{
			Tools:    []rules.Outcome{{Name: "b", Verdict: verdict}},
			Findings: []rules.Finding{{Rule: "loose-schema", Level: rules.Note, Subject: "b"}},
		}
		same(t, strings.Split(terminalOf(t, report, Style{}), "\n")[1], line)
		passed := verdict == rules.Passed
		same(t, strings.Contains(terminalOf(t, report, Style{Color: true}), string(green)), passed)
		same(t, strings.Contains(markdownOf(t, report), "✅"), passed)
		same(t, regexp.MustCompile(`class="[^"]*passed`).MatchString(htmlOf(t, report)), passed)
		same(t, strings.Contains(pageStyle, "."+string(verdict)), true)

		report.Tools = append(report.Tools, rules.Outcome{Name: "c", Verdict: rules.Passed})
		same(t, strings.Contains(terminalOf(t, report, Style{Color: true}), string(green)+"mRESULT"), passed)
		same(t, strings.HasPrefix(markdownOf(t, report), "## ✅"), passed)
		same(t, strings.Contains(htmlOf(t, report), `<h1><span class="passed">`), passed)
	}
}
