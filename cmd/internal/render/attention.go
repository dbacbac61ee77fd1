package render

import (
	"cmp"
	"slices"

	"github.com/org/webmcp-check/checks/rules"
)

// urgency orders what a report says by how much it needs a person.
type urgency int

const (
	failure urgency = iota
	// doubt is the reason for an undecided verdict.
	doubt
	advice
	known
)

func urgencyOf(report *rules.Report, f *rules.Finding) urgency {
	switch {
	case f.Known:
		return known
	case f.Level == rules.Error:
		return failure
	case f.Tool >= 0 && f.Explains(report.Tools[f.Tool].Verdict):
		return doubt
	}
	return advice
}

// byUrgency sorts a report's remarks into their urgencies.
func byUrgency(report *rules.Report) map[urgency][]remark {
	sorted := map[urgency][]remark{}
	for _, r := range worstFirst(remarks(report)) {
		u := urgencyOf(report, r[0])
		sorted[u] = append(sorted[u], r)
	}
	return sorted
}

// unexplained returns the undecided tools whose reason is known or ignored, and so stands among no open findings.
func unexplained(report *rules.Report) (tools []*rules.Outcome) {
	explained := map[int]bool{}
	for i := range report.Findings {
		if f := &report.Findings[i]; f.Tool >= 0 && !f.Known && f.Explains(report.Tools[f.Tool].Verdict) {
			explained[f.Tool] = true
		}
	}
	for i := range report.Tools {
		if tool := &report.Tools[i]; !explained[i] && (tool.Verdict == rules.Unclassified || tool.Verdict == rules.NotVerified) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// reasonFor is the line of a tool whose verdict no open finding gives. One that is undecided may have a known reason.
func (v voice) reasonFor(report *rules.Report, tool *rules.Outcome) string {
	for i := range report.Findings {
		if f := &report.Findings[i]; f.Known && f.Tool >= 0 && &report.Tools[f.Tool] == tool && f.Explains(tool.Verdict) {
			return f.Message + v.Say(" (in the baseline)", " (na baseline)")
		}
	}
	return cmp.Or(tool.Summary, v.Verdict(tool.Verdict))
}

// mapOrder returns the indices of the tools in the order of the effects map, in which those that passed come last.
func mapOrder(report *rules.Report) []int {
	order := []rules.Verdict{rules.Failed, rules.Unclassified, rules.NotVerified, rules.Accepted, rules.Skipped, rules.Passed}
	indices := make([]int, len(report.Tools))
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, func(a, b int) int {
		return slices.Index(order, report.Tools[a].Verdict) - slices.Index(order, report.Tools[b].Verdict)
	})
	return indices
}

func (v voice) heading(u urgency) string {
	return v.in([]rules.Text{
		failure: both("Failures", "Falhas"),
		doubt:   both("Undecided tools", "Ferramentas sem decisão"),
		advice:  both("Warnings and notes", "Avisos e notas"),
		known:   both("Known findings", "Achados conhecidos"),
	}[u])
}

// Tag is the word that heads a finding.
func (v voice) Tag(f *rules.Finding) string {
	if f.Known {
		return v.in(looks[rules.Accepted].tag)
	}
	return v.Level(f.Level)
}
