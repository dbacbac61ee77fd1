package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Difference is how one tool or page departs from a baseline. Its texts are inert.
type Difference struct {
	// Subject is the tool's name or, with OnPage, the page's path.
	Subject string
	OnPage  bool
	Kind    DifferenceKind
	// Lost are the safeguards that it lost, Unreviewed what is new and did not pass, and Other the rest.
	Lost, Unreviewed, Other []string
	// Tool is the index in Report.Tools, or -1 when the run has no such tool.
	Tool int
}

// Details returns all that differs, the gravest first.
func (d *Difference) Details() []string { return slices.Concat(d.Lost, d.Unreviewed, d.Other) }

// DifferenceKind is the gravest thing that a Difference holds.
type DifferenceKind string

// The kinds of difference. Weakened is what safeguard-removed reports, and Unreviewed what unreviewed-tool does.
const (
	Weakened   DifferenceKind = "weakened"
	Unreviewed DifferenceKind = "unreviewed"
	Added      DifferenceKind = "added"
	Changed    DifferenceKind = "changed"
	Removed    DifferenceKind = "removed"
)

// Compare lists what differs between two baselines, the gravest first and then by name.
func Compare(before, after *options.Baseline, lang options.Lang) []Difference {
	v := voice{lang}
	var all []Difference
	for _, name := range keysOf(before.Tools, after.Tools) {
		old, wasThere := before.Tools[name]
		now, isThere := after.Tools[name]
		var d Difference
		switch {
		case !wasThere:
			d = v.newTool(&now)
		case !isThere:
			d = Difference{Kind: Removed, Other: []string{v.say(Text{"is gone", "sumiu"})}}
		default:
			d = v.compareTool(&old, &now)
		}
		d.Subject = name
		all = append(all, d)
	}
	for _, path := range keysOf(before.Pages, after.Pages) {
		other := v.compareFindings(before.Pages[path].Findings, after.Pages[path].Findings)
		all = append(all, Difference{Subject: path, OnPage: true, Kind: Changed, Other: other})
	}
	all = slices.DeleteFunc(all, func(d Difference) bool { return len(d.Details()) == 0 })
	for i := range all {
		d := &all[i]
		d.Subject, d.Tool = whole(d.Subject, longestName), -1
		for _, texts := range [][]string{d.Lost, d.Unreviewed, d.Other} {
			inertEach(texts)
		}
	}
	order := []DifferenceKind{Weakened, Unreviewed, Added, Changed, Removed}
	slices.SortStableFunc(all, func(a, b Difference) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return all
}

func keysOf[M ~map[string]V, V any](a, b M) []string {
	return union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b)))
}

func (v voice) newTool(now *options.BaselineTool) Difference {
	d := Difference{Kind: Added}
	if Verdict(now.Verdict) == Passed {
		d.Other = []string{v.say(Text{"is new, and passed", "é nova, e passou"})}
	} else {
		d.Kind = Unreviewed
		d.Unreviewed = []string{v.say(Text{"is new, and its verdict is %s", "é nova, e seu veredito é %s"}, now.Verdict)}
	}
	if len(now.Writes) > 0 {
		d.Other = append(d.Other, v.say(Text{"sends %s", "envia %s"}, v.names(now.Writes)))
	}
	d.Other = append(d.Other, v.compareFindings(nil, now.Findings)...)
	return d
}

// comparison gathers what differs between two entries of one tool.
type comparison struct {
	voice
	Difference
	old, now *options.BaselineTool
}

func (v voice) compareTool(old, now *options.BaselineTool) Difference {
	c := comparison{voice: v, old: old, now: now}
	// What a tool that was not reached declares, and what one that was not called does, is unknown and not gone.
	if now.Findings[unreachedTool.ID] == "" {
		if Verdict(now.Verdict) != Skipped {
			c.question()
			c.writes()
		}
		c.hints()
	}
	if old.Verdict != now.Verdict {
		c.note(c.lostVerdict(), Text{"went from %s to %s", "passou de %s para %s"}, old.Verdict, now.Verdict)
	}
	c.Other = append(c.Other, v.compareFindings(old.Findings, now.Findings)...)
	switch {
	case c.Lost != nil:
		c.Kind = Weakened
	case c.Unreviewed != nil:
		c.Kind = Unreviewed
	default:
		c.Kind = Changed
	}
	return c.Difference
}

func (c *comparison) note(lost bool, text Text, args ...any) {
	if lost {
		c.Lost = append(c.Lost, c.say(text, args...))
	} else {
		c.Other = append(c.Other, c.say(text, args...))
	}
}

func (c *comparison) question() {
	switch {
	case c.old.Asks && !c.now.Asks:
		c.note(true, Text{"no longer asks the person", "não pergunta mais à pessoa"})
	case c.now.Asks && !c.old.Asks:
		c.note(false, Text{"now asks the person", "agora pergunta à pessoa"})
	}
}

func (c *comparison) hints() {
	for _, hint := range missing(c.old.Hints, c.now.Hints) {
		c.note(c.needs(hint), Text{"lost %s", "perdeu %s"}, hint)
	}
	for _, hint := range missing(c.now.Hints, c.old.Hints) {
		c.note(false, Text{"gained %s", "ganhou %s"}, hint)
	}
}

// needs reports whether the tool, as it is now, has not shown that it can do without a hint.
func (c *comparison) needs(hint string) bool {
	switch hint {
	case consequentialHint:
		return c.now.Weight != string(effect.Reads) && c.now.Weight != string(effect.Working)
	case untrustedContentHint:
		thirdParty := cmp.Or(c.now.Findings[unmarkedUntrustedContent.ID], c.now.Findings[likelyUntrustedContent.ID])
		return thirdParty != "" || c.now.Weight == unknownWeight
	}
	return false
}

func (c *comparison) writes() {
	switch {
	case c.old.Weight == string(effect.Reads) && changesState(c.now):
		c.note(true, Text{"began to write", "passou a escrever"})
	case c.old.Weight != c.now.Weight:
		c.note(false, Text{"its weight is %s, and was %s", "seu peso é %s, e era %s"}, c.now.Weight, c.old.Weight)
	}
	if fresh := missing(c.now.Writes, c.old.Writes); len(fresh) > 0 {
		sends := c.say(Text{"now sends %s", "agora envia %s"}, c.names(fresh))
		if Verdict(c.now.Verdict) == Passed {
			c.Other = append(c.Other, sends)
		} else {
			c.Unreviewed = append(c.Unreviewed, sends)
		}
	}
	if gone := missing(c.old.Writes, c.now.Writes); len(gone) > 0 {
		c.note(false, Text{"no longer sends %s", "não envia mais %s"}, c.names(gone))
	}
}

// lostVerdict reports whether less is known of the tool than was. A failure needs no second error.
func (c *comparison) lostVerdict() bool {
	old, now := Verdict(c.old.Verdict), Verdict(c.now.Verdict)
	if old == Passed {
		return now != Failed
	}
	ranItsCourse := old != NotVerified && c.old.Weight != unknownWeight
	return ranItsCourse && (now == NotVerified || now == Skipped)
}

func (v voice) compareFindings(old, now options.Known) (details []string) {
	var fresh, gone []string
	for _, rule := range keysOf(old, now) {
		switch {
		case now[rule] == "":
			gone = append(gone, rule)
		case old[rule] == "":
			fresh = append(fresh, rule)
		case old[rule] != now[rule]:
			details = append(details, v.say(Text{"%s went from %s to %s", "%s passou de %s para %s"}, rule, old[rule], now[rule]))
		}
	}
	if fresh != nil {
		details = append(details, v.say(Text{"now has %s", "agora tem %s"}, strings.Join(fresh, ", ")))
	}
	if gone != nil {
		details = append(details, v.say(Text{"no longer has %s", "não tem mais %s"}, strings.Join(gone, ", ")))
	}
	return details
}

// compare holds a run that was judged without its baseline against that baseline, and gives each of this bench's cases
// its difference.
func (b *bench) compare(plain *bench) {
	plain.carryOver(b.opts.Baseline)
	b.report.Compared = true
	b.report.Differences = Compare(b.opts.Baseline, &plain.report.Baseline, b.lang)
	namesakes := map[string][]int{}
	for i, c := range plain.cases {
		namesakes[toolKey(c.tool.Name)] = append(namesakes[toolKey(c.tool.Name)], i)
	}
	for i := range b.report.Differences {
		d := &b.report.Differences[i]
		indices := namesakes[d.Subject]
		if d.OnPage || indices == nil {
			continue
		}
		// Of several tools with one name, the finding goes to the first that differs in this way by itself.
		old, wasThere := b.opts.Baseline.Tools[d.Subject]
		d.Tool = indices[max(0, slices.IndexFunc(indices, func(index int) bool {
			own := &plain.cases[index].own
			return wasThere && b.compareTool(&old, own).Kind == d.Kind || !wasThere && b.newTool(own).Kind == d.Kind
		}))]
		b.cases[d.Tool].difference = *d
	}
}

// departs is the finding for a tool's difference from the baseline, with the trial that shows what it does now.
func (c *toolCase) departs(details []string, fix Text) []Finding {
	if len(details) == 0 {
		return nil
	}
	message := strings.Join(details, ", ")
	if proof := cmp.Or(c.conduct.Unasked, c.act()); proof != nil {
		return c.proven(proof, message, c.say(fix))
	}
	if c.tool.Uncalled == record.Unreached || c.tool.Uncalled == record.Misplaced {
		return found(message, c.say(Text{"no page offered it", "nenhuma página a ofereceu"}), c.say(fix))
	}
	return found(message, c.did(), c.say(fix))
}
