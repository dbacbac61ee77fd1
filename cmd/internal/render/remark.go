package render

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/rules"
)

const (
	// many is the number of tools or pages from which a remark is made once for all of them.
	many = 3
	// evidenceShown bounds the differing pieces of evidence that one remark quotes on a terminal.
	evidenceShown = 5
)

// remark is what a report for people says once: a finding, or the same finding on many tools or pages.
type remark []*rules.Finding

// likeness is what the findings of a remark have in common.
type likeness struct {
	rule, message, observed, fix string
	level                        rules.Level
	onPage, known                bool
	// undecided parts the reason for a verdict from the same finding on a tool that failed.
	undecided bool
}

func likenessOf(report *rules.Report, f *rules.Finding) likeness {
	like := likeness{rule: f.Rule, message: f.Message, level: f.Level, onPage: f.Tool < 0, known: f.Known}
	like.undecided = urgencyOf(report, f) == doubt
	// These are what a reader must act on, so none may lose its own evidence or fix.
	if f.Level == rules.Error || f.Tool >= 0 && f.Explains(report.Tools[f.Tool].Verdict) {
		like.observed, like.fix = f.Observed, f.Fix
	}
	return like
}

// remarks gathers a report's findings, in their order.
func remarks(report *rules.Report) []remark {
	alike := map[likeness]remark{}
	for i := range report.Findings {
		like := likenessOf(report, &report.Findings[i])
		alike[like] = append(alike[like], &report.Findings[i])
	}
	var all []remark
	for i := range report.Findings {
		finding := &report.Findings[i]
		switch group := alike[likenessOf(report, finding)]; {
		case len(group) < many:
			all = append(all, remark{finding})
		case group[0] == finding:
			all = append(all, group)
		}
	}
	return all
}

// worstFirst puts errors first, then warnings, and otherwise keeps the order.
func worstFirst(all []remark) []remark {
	slices.SortStableFunc(all, func(a, b remark) int { return a[0].Level.Compare(b[0].Level) })
	return all
}

func (r remark) shared() bool { return len(r) > 1 }

func (r remark) subjects() string {
	names := make([]string, len(r))
	for i, finding := range r {
		names[i] = finding.Subject
	}
	return strings.Join(names, ", ")
}

// split parts the findings by one of their texts, in order.
func (r remark) split(text func(*rules.Finding) string) []remark {
	var parts []remark
	at := map[string]int{}
	for _, finding := range r {
		i, seen := at[text(finding)]
		if !seen {
			i, at[text(finding)], parts = len(parts), len(parts), append(parts, nil)
		}
		parts[i] = append(parts[i], finding)
	}
	return parts
}

func (r remark) byEvidence() []remark {
	return r.split(func(f *rules.Finding) string { return f.Observed })
}

// commonEvidence is what was seen of all alike, or "" when that differs.
func (r remark) commonEvidence() string {
	if len(r.byEvidence()) > 1 {
		return ""
	}
	return r[0].Observed
}

// subjectOf names the one tool or page of a remark, or counts them.
func (v voice) subjectOf(r remark) string {
	switch {
	case !r.shared():
		return r[0].Subject
	case r[0].Tool < 0:
		return v.count(len(r), "page|pages", "página|páginas")
	}
	return v.count(len(r), "tool|tools", "ferramenta|ferramentas")
}

// fixOf is the remedy for all of a remark or, where each has its own, the first one's as an example.
func (v voice) fixOf(r remark) string {
	if len(r.split(func(f *rules.Finding) string { return f.Fix })) == 1 {
		return r[0].Fix
	}
	return v.Say("For ", "Para ") + r[0].Subject + v.Say(", and likewise the others: ", ", e assim para as demais: ") + r[0].Fix
}

// stepsOf heads the steps, which are those of a remark's first finding.
func (v voice) stepsOf(r remark) string {
	if r.shared() {
		return v.Say("Steps for the first", "Passos da primeira")
	}
	return v.Say("Steps", "Passos")
}
