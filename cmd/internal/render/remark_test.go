package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/rules"
)

// crowdedReport has one remark of each kind that is merged, and one of each kind that is not.
func crowdedReport() *rules.Report {
	report := &rules.Report{Site: "dist", Browser: "156.0.1", Pages: 9, Verified: 10}
	// A # in a finding's evidence or fix stands for its tool's name.
	add := func(verdict rules.Verdict, prefix string, count int, finding rules.Finding) {
		for i := range count {
			f, name := finding, fmt.Sprint(prefix, i+1)
			f.Subject, f.Tool, f.Place = name, len(report.Tools), placeOf(len(report.Tools)+1, name)
			f.Observed, f.Fix = strings.ReplaceAll(f.Observed, "#", name), strings.ReplaceAll(f.Fix, "#", name)
			f.Steps = []string{"call " + name}
			report.Tools = append(report.Tools, rules.Outcome{Name: name, Verdict: verdict, Place: f.Place})
			report.Findings = append(report.Findings, f)
		}
	}
	add(rules.Passed, "get_", 7, rules.Finding{
		Rule: "ignored-annotation", Level: rules.Warning, Message: "has a dropped hint", Observed: "#Hint", Fix: "Remove #Hint.",
	})
	add(rules.Failed, "pay_", 3, rules.Finding{
		Rule: "no-confirmation", Level: rules.Error, Message: "acted without asking", Observed: "POST /#", Fix: "Ask.",
	})
	add(rules.Unclassified, "set_", 3, rules.Finding{
		Rule: "unclassified-change", Level: rules.Warning, Message: "changes state", Fix: "Say so:\n#: {effect: reversible}",
	})
	add(rules.NotVerified, "far_", 3, rules.Finding{
		Rule: "not-verified", Level: rules.Warning, Message: "not verified: remote", Observed: "no call", Fix: "Check a copy.",
	})
	for _, page := range []string{"/a", "/b", "/c"} {
		report.Findings = append(report.Findings, rules.Finding{
			Rule: "missing-permissions-policy", Level: rules.Warning, Subject: page, Tool: -1, Message: "lacks tools=()",
		})
		report.Notices = append(report.Notices, page+": It answered 401.", "Check "+page[1:]+" by hand.")
	}
	report.Notices = append(report.Notices, "No canary was seen.")
	return report
}

func TestTwoOfAKindStayApart(t *testing.T) {
	report := crowdedReport()
	report.Findings = report.Findings[:2]
	same(t, len(remarks(report)), 2)
}

func TestHTMLMakesARemarkOnce(t *testing.T) {
	got := htmlOf(t, crowdedReport())
	for text, count := range map[string]int{
		"has a dropped hint": 1, "get_7Hint": 1, "acted without asking": 3, "changes state": 3, "Check a copy.": 1,
		`<section id="remark-8">`: 1, `href="#remark-8"`: 7, "<summary>What this run did not prove (5)": 1,
	} {
		if n := strings.Count(got, text); n != count {
			t.Errorf("%q stands %d times, want %d", text, n, count)
		}
	}
}

func TestJSONKeepsEveryFinding(t *testing.T) {
	report := crowdedReport()
	same(t, strings.Count(jsonOf(t, report), `"rule":`), len(report.Findings))
}

func TestNoticesThatDifferInTheirSubjectAreMerged(t *testing.T) {
	same(t, voice("").notices([]string{
		"/a: It answered 401.", "/b: It answered 500.", "/c?d=e:f: It answered 401.", "No canary was seen.",
		"--offline blocked https://a.test.", "--offline blocked wss://b.test:8.",
		"The page /x, a sign-in form, was left.", "The page /y, a sign-in form, was left.",
	}), []string{
		"/a, /c?d=e:f: It answered 401.", "/b: It answered 500.", "No canary was seen.",
		"--offline blocked https://a.test, wss://b.test:8.", "The page /x, /y, a sign-in form, was left.",
	})
	same(t, voice("").notices(slices.Repeat([]string{"a: Cut."}, subjectsShown+2)),
		[]string{strings.Repeat("a, ", subjectsShown-1) + "a and 2 more: Cut."})
}
