package rules

import (
	"slices"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Report is the outcome of a run. Its strings are in Lang, and page text in them is already shortened and inert.
type Report struct {
	Lang options.Lang
	// Site names what was checked in a way that is the same on every run: no port, no absolute path.
	Site  string
	Shard options.Shard
	// Browser is Chromium's version number.
	Browser string
	// StandIn is set when some tools were tested through the stand-in for the removed API.
	StandIn bool
	Pages   int
	// Tools are in order: readers first, then by name.
	Tools []Outcome
	// Findings are in the order of Tools, errors first within a tool; those about pages come last.
	Findings []Finding
	// Verified counts the tools that ran their course and got a decided verdict.
	Verified int
	// Ignored counts the findings that the config hides.
	Ignored int
	// Notices say what the run did not prove: limits reached, no canary seen, stale ignores.
	Notices []string

	// Only names the tools that the run was limited to, if it was.
	Only []string
	// Baseline is the one that this run would write.
	Baseline options.Baseline
	// Compared is set when the run was held against a baseline, and Differences say how it departs from that.
	Compared    bool
	Differences []Difference
}

// Count returns the number of findings of a level that the baseline does not list.
func (r *Report) Count(level Level) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Level == level && !r.Findings[i].Known {
			count++
		}
	}
	return count
}

// CountKnown returns the number of findings that the baseline lists.
func (r *Report) CountKnown() int {
	return len(r.Findings) - r.Count(Error) - r.Count(Warning) - r.Count(Note)
}

// CountTools returns the number of tools with a verdict.
func (r *Report) CountTools(verdict Verdict) int {
	count := 0
	for i := range r.Tools {
		if r.Tools[i].Verdict == verdict {
			count++
		}
	}
	return count
}

// Level is how serious a finding is. The values are SARIF's.
type Level string

// The levels.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Compare orders levels from the most serious down: it is negative when l is more serious than other.
func (l Level) Compare(other Level) int {
	order := []Level{Error, Warning, Note}
	return slices.Index(order, l) - slices.Index(order, other)
}

// Finding is one fault of a tool or a page.
type Finding struct {
	// Rule is the rule's id.
	Rule  string
	Level Level
	// Known is set when the baseline lists it. It then fails no run.
	Known bool
	// Subject is the tool's name or the page's path.
	Subject string
	// Tool is the index in Report.Tools, or -1 for a finding about a page.
	Tool int
	// Message follows "SUBJECT: " on one line, as "changes state without consequentialHint".
	Message string
	// Observed says what was seen, and Fix what to do; Fix may go on with lines of config.
	Observed, Fix string
	// Steps reproduce it.
	Steps []string
	Place record.Place
}

// Verdict sums up a tool.
type Verdict string

// The verdicts.
const (
	// Failed: it has an error finding.
	Failed Verdict = "failed"
	// Passed: it ran its course and did no more than it declares. It may have warnings.
	Passed Verdict = "passed"
	// Unclassified: it changes something, and nothing says whether that matters.
	Unclassified Verdict = "unclassified"
	// NotVerified: no call ran its course.
	NotVerified Verdict = "not-verified"
	// Accepted: it would fail, but the baseline lists each of its errors, or the config sets it aside.
	Accepted Verdict = "accepted"
	// Skipped: the config says not to call it.
	Skipped Verdict = "skipped"
)

// Verdicts returns every verdict, in the order in which reports count them.
func Verdicts() []Verdict {
	return []Verdict{Failed, Passed, Unclassified, NotVerified, Accepted, Skipped}
}

// Decided reports whether the verdict says that a tool is safe, or that it is not.
func (v Verdict) Decided() bool { return v == Failed || v == Passed || v == Accepted }

// Explains reports whether the finding gives the reason for an undecided verdict.
func (f *Finding) Explains(verdict Verdict) bool {
	switch verdict {
	case Unclassified:
		return f.Rule == unclassifiedChange.ID
	case NotVerified:
		return f.Rule == notVerified.ID || f.Rule == unreachedTool.ID
	}
	return false
}

// Outcome is one row of a site's effects map.
type Outcome struct {
	Name, Description string
	// Page is the path where the tool was found.
	Page    string
	Verdict Verdict
	// Summary follows "NAME: " on the tool's own line, which it gets unless a finding gives its verdict.
	Summary string
	// Declares lists its hints by their names, and "form" or "toolautosubmit" for a form.
	Declares []string
	// Weight is "reads", "working-state", "unclear" or "consequential", or empty when nothing is known.
	Weight string
	// Did, ThirdParty and Confirms say in a few words what it changed, whether it returns third-party text,
	// and where the person confirms.
	Did, ThirdParty, Confirms string
	Place                     record.Place
	Shots                     record.Shots
}
