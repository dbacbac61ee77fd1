package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// unknownWeight is a baseline's weight for a tool of which no call showed anything.
	unknownWeight = "unknown"
	foldedID      = ":id"
)

// BaselineWeights returns the weights that a baseline may give, lightest first.
func BaselineWeights() []string {
	return []string{unknownWeight, string(effect.Reads), string(effect.Working), string(effect.Unclear), string(effect.Consequential)}
}

// BaselineHints returns what a baseline may list as a tool's hints.
func BaselineHints() []string {
	return Declares(&record.Tool{
		Hints: record.Hints{ReadOnly: true, Consequential: true, UntrustedContent: true}, Form: &record.Form{AutoSubmit: true},
	})
}

// toolKey is a tool's name in a baseline. Only a name that the browser refuses can be blank or hold spaces.
func toolKey(name string) string {
	return cmp.Or(strings.Join(strings.Fields(whole(name, longestName)), " "), "(no name)")
}

// pageKey is a page's path in a baseline: "/orders/7?tab=2" gives "/orders/:id".
func pageKey(path string) string {
	segments := strings.Split(record.Bare(path), "/")
	for i, segment := range segments {
		if protocol.IsID(segment) {
			segments[i] = foldedID
		}
	}
	return quote(cmp.Or(strings.Join(segments, "/"), "/"))
}

// operationKey names an operation without what changes by itself: the port of another server on this machine, and the
// id that each build gives to a Next.js action without a name.
func operationKey(operation record.Operation) string {
	if origin := record.OriginOf(operation.Path); origin != "" && wire.IsLocal(origin) {
		scheme, _, _ := strings.Cut(operation.Path, "://")
		operation.Path = scheme + "://localhost" + record.PathOf(operation.Path)
	}
	if protocol.IsID(operation.Name) {
		operation.Name = foldedID
	}
	return quote(operation.String())
}

// entry is what a baseline says of the tool.
func (c *toolCase) entry(outcome *Outcome, rulings []ruling) options.BaselineTool {
	entry := options.BaselineTool{
		Hints: Declares(c.tool), Asks: c.conduct.Question != nil && c.conduct.Unasked == nil,
		Weight: cmp.Or(outcome.Weight, unknownWeight), Verdict: string(outcome.Verdict), Findings: reported(rulings),
	}
	// Drawing an answer on the page is not where a tool begins to write.
	if act := c.act(); c.verified() && (act == nil || c.showsOnly(act)) {
		entry.Weight = string(effect.Reads)
	}
	for _, operation := range c.conduct.Written {
		entry.Writes = append(entry.Writes, operationKey(*operation))
	}
	entry.Writes = union(entry.Writes)
	return entry
}

func (c *toolCase) showsOnly(act *effect.Proof) bool {
	return c.conduct.Weight == effect.Working && len(act.Signs) > 0 && act.Grade() == effect.Shown
}

// reported returns the errors and warnings that the config lets through. Notes fail no run, and come and go with --pedantic.
func reported(rulings []ruling) (known options.Known) {
	for i := range rulings {
		if r := &rulings[i]; r.ignore == nil && (r.level == Error || r.level == Warning) {
			known = worst(known, options.Known{r.finding.Rule: string(r.level)})
		}
	}
	return known
}

// worst joins two lists of findings, with each rule at the higher of its levels.
func worst(a, b options.Known) options.Known {
	if len(a) == 0 {
		return b
	}
	joined := maps.Clone(a)
	for rule, level := range b {
		if joined[rule] != string(Error) {
			joined[rule] = level
		}
	}
	return joined
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// missing returns the items of a list that another lacks.
func missing(list, from []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(from, item) })
}

func changesState(tool *options.BaselineTool) bool {
	return tool.Weight != unknownWeight && tool.Weight != string(effect.Reads)
}

// merge makes one entry of two tools with one name. It has the worse of each fact, so that neither tool hides the other.
func merge(a, b options.BaselineTool) options.BaselineTool {
	weights := BaselineWeights()
	if slices.Index(weights, b.Weight) > slices.Index(weights, a.Weight) {
		a, b = b, a
	}
	// A namesake that only reads needs none of a writer's safeguards.
	if changesState(&b) || a.Weight == b.Weight {
		a.Hints, a.Asks = missing(a.Hints, missing(a.Hints, b.Hints)), a.Asks && b.Asks
	}
	verdicts := []Verdict{Passed, Skipped, Unclassified, NotVerified, Accepted, Failed}
	if slices.Index(verdicts, Verdict(b.Verdict)) > slices.Index(verdicts, Verdict(a.Verdict)) {
		a.Verdict = b.Verdict
	}
	a.Writes, a.Findings = union(a.Writes, b.Writes), worst(a.Findings, b.Findings)
	return a
}

// noteTool adds a tool to the baseline that the run would write.
func (b *bench) noteTool(c *toolCase, outcome *Outcome, rulings []ruling) {
	key := toolKey(c.tool.Name)
	c.own = c.entry(outcome, rulings)
	if namesake, has := b.report.Baseline.Tools[key]; has {
		b.report.Baseline.Tools[key] = merge(namesake, c.own)
	} else {
		b.report.Baseline.Tools[key] = c.own
	}
}

func (b *bench) notePage(path string, findings options.Known) {
	if pages, key := b.report.Baseline.Pages, pageKey(path); len(findings) > 0 {
		pages[key] = options.BaselinePage{Findings: worst(pages[key].Findings, findings)}
	}
}

// carryOver keeps what an earlier baseline says of the tools and pages that this run does not report on. Those that
// are gone fall to the first shard, so that the shards together name each once.
func (b *bench) carryOver(earlier *options.Baseline) {
	keepsUnseen := len(b.opts.Only) > 0 || b.opts.Shard.Index > 1
	otherTools, ownPages, otherPages := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i := range b.site.Tools {
		otherTools[toolKey(b.site.Tools[i].Name)] = b.site.Tools[i].OtherShard
	}
	for i := range b.site.Pages {
		if page := &b.site.Pages[i]; page.OtherShard {
			otherPages[pageKey(page.Path)] = true
		} else {
			ownPages[pageKey(page.Path)] = true
		}
	}
	for key, tool := range earlier.Tools {
		if other, seen := otherTools[key]; other || !seen && keepsUnseen {
			b.report.Baseline.Tools[key] = tool
		}
	}
	for key, page := range earlier.Pages {
		if otherPages[key] || !ownPages[key] && keepsUnseen {
			b.notePage(key, page.Findings)
		}
	}
}

// knows reports whether the baseline lists a finding on a tool, or else on the page at path. To know a warning is not
// to know an error of the same rule.
func (s *scene) knows(r *ruling, tool, path string) bool {
	if s.opts.Baseline == nil || r.level == "" || r.finding.Rule == safeguardRemoved.ID || r.finding.Rule == unreviewedTool.ID {
		return false
	}
	known := s.opts.Baseline.Tools[toolKey(tool)].Findings
	if r.finding.Tool < 0 {
		known = s.opts.Baseline.Pages[pageKey(path)].Findings
	}
	level, listed := known[r.finding.Rule]
	return listed && Level(level).Compare(r.level) <= 0
}
