package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Judge applies every rule to the tools and pages of this shard. The label becomes the report's Site.
func Judge(site *record.Site, opts *options.Options, label string) *Report {
	facts := effect.Read(site)
	return judge(site, opts, label, func(tool int) effect.Conduct { return facts.Of(tool).Conduct() })
}

// Language is the one that opts asks for, else Portuguese for a Portuguese page, else English.
func Language(site *record.Site, opts *options.Options) options.Lang {
	if opts.Lang != "" {
		return opts.Lang
	}
	primary, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(site.Language), "_", "-"), "-")
	if strings.EqualFold(primary, "pt") {
		return options.Portuguese
	}
	return options.English
}

// bench builds one report.
type bench struct {
	*scene
	rules  []*Rule
	report *Report
	// cases are in the order of the report's tools.
	cases []*toolCase
	// used marks the entries of the config's ignore list that matched a finding.
	used []bool
	seen map[findingKey]bool
}

// findingKey is what a reader tells findings apart by.
type findingKey struct {
	rule, subject, message, file string
	line                         int
}

func judge(site *record.Site, opts *options.Options, label string, conductOf func(tool int) effect.Conduct) *Report {
	b := newBench(site, opts, label, conductOf)
	if opts.Baseline == nil {
		return b.judge()
	}
	// A baseline holds the verdicts of a run without one, so that is what it is compared with.
	without := *opts
	without.Baseline = nil
	plain := newBench(site, &without, label, conductOf)
	plain.judge()
	b.compare(plain)
	report := b.judge()
	report.Baseline = plain.report.Baseline
	return report
}

func newBench(site *record.Site, opts *options.Options, label string, conductOf func(tool int) effect.Conduct) *bench {
	s := newScene(site, opts)
	b := &bench{
		scene: s, rules: All(), used: make([]bool, len(opts.Ignore)), seen: map[findingKey]bool{},
		report: &Report{
			Lang: s.lang, Site: label, Shard: opts.Shard, Only: opts.Only, Browser: site.Browser, Pages: len(site.Pages),
			Baseline: options.Baseline{Tools: map[string]options.BaselineTool{}, Pages: map[string]options.BaselinePage{}},
		},
	}
	for i := range site.Tools {
		if tool := &site.Tools[i]; !tool.OtherShard {
			b.cases = append(b.cases, s.newToolCase(tool, conductOf(i)))
		}
	}
	slices.SortStableFunc(b.cases, func(x, y *toolCase) int {
		return cmp.Or(cmp.Compare(x.rank(), y.rank()), strings.Compare(x.tool.Name, y.tool.Name))
	})
	return b
}

func (b *bench) judge() *Report {
	for _, c := range b.cases {
		b.judgeTool(c)
	}
	for i := range b.site.Pages {
		if page := &b.site.Pages[i]; !page.OtherShard {
			b.judgePage(&pageCase{b.scene, page})
		}
	}
	b.report.Notices = b.notices()
	b.report.makeInert()
	return b.report
}

// rank puts readers first.
func (c *toolCase) rank() int {
	if c.tool.Hints.ReadOnly || c.verified() && c.conduct.Weight == effect.Reads {
		return 0
	}
	return 1
}

func (b *bench) judgeTool(c *toolCase) {
	path := record.PathOf(c.tool.Page)
	var findings []Finding
	for _, rule := range b.rules {
		if rule.checkTool == nil || !c.answersTo(rule) {
			continue
		}
		for _, f := range rule.checkTool(c) {
			f.Subject, f.Tool, f.Place = c.name(), len(b.report.Tools), c.tool.Place
			findings = append(findings, b.complete(f, rule, path))
		}
	}
	rulings := b.admit(findings, c.tool.Name, path)
	outcome := c.outcome(rulings)
	b.noteTool(c, &outcome, rulings)
	b.report.Tools = append(b.report.Tools, outcome)
	b.report.StandIn = b.report.StandIn || c.tool.Legacy
	if c.verified() && outcome.Verdict.Decided() {
		b.report.Verified++
	}
}

// answersTo reports whether a rule applies. Of a tool that no page offered, nothing is known but why, and what the baseline says.
func (c *toolCase) answersTo(rule *Rule) bool {
	if rule == safeguardRemoved || rule == unreviewedTool {
		return true
	}
	switch c.tool.Uncalled {
	case record.Unreached:
		return rule == unreachedTool
	case record.Misplaced:
		return rule == incompleteFormTool
	}
	return true
}

func (b *bench) judgePage(c *pageCase) {
	var findings []Finding
	for _, rule := range b.rules {
		if rule.checkPage == nil {
			continue
		}
		for _, f := range rule.checkPage(c) {
			f.Subject, f.Tool = quote(c.page.Path), -1
			if f.Place.File == "" {
				f.Place = c.page.Place
			}
			findings = append(findings, b.complete(f, rule, c.page.Path))
		}
	}
	b.notePage(c.page.Path, reported(b.admit(findings, "", c.page.Path)))
}

// complete fills in what a check left to its rule, and ends the steps with what was observed.
func (b *bench) complete(f Finding, rule *Rule, path string) Finding {
	f.Rule, f.Level = rule.ID, cmp.Or(f.Level, rule.Level)
	if len(f.Steps) == 0 {
		f.Steps = []string{b.visit(path)}
	}
	f.Steps = append(f.Steps, b.say(Text{"Observe: %s", "Observe: %s"}, f.Observed))
	return f
}

// admit adds to the report those findings on one tool or page that the config lets through, errors first.
func (b *bench) admit(findings []Finding, tool, path string) []ruling {
	rulings := make([]ruling, len(findings))
	start := len(b.report.Findings)
	for i, f := range findings {
		rulings[i] = b.rule(f, tool, path)
		key := findingKey{f.Rule, f.Subject, f.Message, f.Place.File, f.Place.Line}
		if b.seen[key] || rulings[i].level == "" {
			continue
		}
		b.seen[key] = true
		if rulings[i].ignore != nil {
			b.report.Ignored++
			continue
		}
		f.Level, f.Known = rulings[i].level, rulings[i].known
		b.report.Findings = append(b.report.Findings, f)
	}
	slices.SortStableFunc(b.report.Findings[start:], func(x, y Finding) int { return x.Level.Compare(y.Level) })
	return rulings
}
