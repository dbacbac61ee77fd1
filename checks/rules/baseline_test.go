package rules

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// was gives the fixture the baseline of a site with these edits.
func was(edits ...edit) edit {
	return func(f *fixture) { f.opts.Baseline = &newFixture(edits...).judge().Baseline }
}

func sendsWrites(operations ...record.Operation) edit {
	return func(f *fixture) {
		for i := range operations {
			f.conduct.Written = append(f.conduct.Written, &operations[i])
		}
	}
}

func named(name string) edit { return func(f *fixture) { f.tool.Name = name } }

var baselineExamples = []example{
	{
		"the question and the hint are gone", all(was(asks), writes(effect.Unclear)), "safeguard-removed unclassified-change",
		"no longer asks the person, lost consequentialHint, went from passed to unclassified",
	},
	{"a reader begins to write", all(was(), writes(effect.Working)), "safeguard-removed", "began to write"},
	{"a pass is lost", all(was(writes(effect.Working)), doubts(effect.NoEffect)), "safeguard-removed not-verified", "went from passed to not-verified"},
	{
		"a known failure is no longer seen to run", all(was(writes(effect.Consequential)), doubts(effect.NoEffect)),
		"safeguard-removed not-verified", "went from failed to not-verified",
	},
	{
		"a tool is out of reach", all(was(asks), uncalled(record.Unreached)), "safeguard-removed unreached-tool",
		"error\nwent from passed to not-verified\n",
	},
	{"a new tool is undecided", all(was(named("other")), writes(effect.Unclear)), "unreviewed-tool unclassified-change", "is new, and its verdict is unclassified"},
	{
		"an undecided tool sends a new write",
		all(was(writes(effect.Unclear), sendsWrites(post("/a", ""))), writes(effect.Unclear), sendsWrites(post("/a", ""), post("/rpc", "share"))),
		"unreviewed-tool unclassified-change", "now sends POST /rpc share\n",
	},
}

func TestBaselineRules(t *testing.T) { run(t, baselineExamples) }

func differencesOf(report *Report) string {
	var lines []string
	for _, d := range report.Differences {
		lines = append(lines, fmt.Sprintf("%s %s: %s", d.Kind, d.Subject, strings.Join(d.Details(), "; ")))
	}
	return strings.Join(lines, "\n")
}

func TestHarmlessDifferencesAreOnlyListed(t *testing.T) {
	for want, change := range map[string]edit{
		"added the_tool: is new, and passed\nremoved other: is gone": was(named("other")),
		"changed the_tool: lost untrustedContentHint":                was(marked),
		"changed the_tool: now sends POST /a":                        all(was(asks), asks, sendsWrites(post("/a", ""))),
		"changed the_tool: now asks the person; gained consequentialHint; went from failed to passed; " +
			"no longer has no-confirmation, unmarked-state-change": all(was(writes(effect.Consequential)), asks),
	} {
		report := newFixture(change).judge()
		equal(t, "differences", differencesOf(report), want)
		equal(t, want+": errors", report.Count(Error), 0)
	}
}

func TestASiteAgreesWithItsOwnBaseline(t *testing.T) {
	for _, e := range allExamples() {
		report := newFixture(e.edit, func(f *fixture) { f.opts.Baseline = nil }).judge()
		again := newFixture(e.edit, func(f *fixture) { f.opts.Baseline, f.opts.Lang = &report.Baseline, options.Portuguese }).judge()
		equal(t, e.name+": differences", differencesOf(again), "")
		equal(t, e.name+": findings", ruleIDs(again), ruleIDs(report))
		equal(t, e.name+": open findings", again.Count(Error)+again.Count(Warning), 0)
		equal(t, e.name+": accepted", again.CountTools(Accepted), report.CountTools(Accepted)+report.CountTools(Failed))
		equal(t, e.name+": passed", again.CountTools(Passed), report.CountTools(Passed))
		equal(t, e.name+": the next baseline", cmp.Diff(report.Baseline, again.Baseline), "")
	}
}

func TestAKnownWarningDoesNotExcuseAnError(t *testing.T) {
	report := newFixture(was(doubts(effect.NoEffect)), doubts(effect.NoEffect), strict).judge()
	equal(t, "errors", report.Count(Error), 1)
	equal(t, "differences", differencesOf(report), "changed the_tool: not-verified went from warning to error")
}

func TestBaselineHoldsNoPortOrID(t *testing.T) {
	report := newFixture(writes(effect.Unclear), sendsWrites(
		post("http://127.0.0.1:41873/api/pay", ""), post("http://localhost:5000/api/pay", ""), post("https://pay.example:8443/charge", ""),
		post("/rooms", "7f3a9c0d1e2b4a5968778695a4b3c2d1e0f9a8b7c6"),
	), noTools, func(f *fixture) { f.page.Path, f.page.SignIn = "/teams/4100/login?next=9", true }).judge()
	equal(t, "writes", strings.Join(report.Baseline.Tools["the_tool"].Writes, ", "),
		"POST /rooms :id, POST http://localhost/api/pay, POST https://pay.example:8443/charge")
	equal(t, "pages", fmt.Sprint(report.Baseline.Pages), "map[/teams/:id/login:{map[missing-permissions-policy:error]}]")
}

func TestANamesakeDoesNotHideAWeakenedTool(t *testing.T) {
	safe, unsafe := newFixture(asks), newFixture(writes(effect.Unclear))
	judgePair := func(second *fixture, baseline *options.Baseline) *Report {
		site := safe.site
		site.Tools = []record.Tool{*safe.tool, *second.tool}
		return judge(&site, &options.Options{Baseline: baseline}, "", func(i int) effect.Conduct { return []*fixture{safe, second}[i].conduct })
	}
	report := judgePair(unsafe, &judgePair(safe, nil).Baseline)
	equal(t, "verdicts", fmt.Sprint(report.Tools[0].Verdict, " ", report.Tools[1].Verdict), "passed failed")
	equal(t, "message", report.Findings[0].Message, "no longer asks the person, lost consequentialHint, went from passed to unclassified")
}

func TestShardsTogetherGiveTheWholeDifference(t *testing.T) {
	old := options.BaselineTool{Hints: []string{readOnlyHint, untrustedContentHint}, Weight: "reads", Verdict: "passed"}
	first := &options.Baseline{Tools: map[string]options.BaselineTool{"a": old, "b": old, "gone": old}}
	shard := func(index, count int, baseline *options.Baseline) *Report {
		return newFixture(func(f *fixture) {
			f.site.Tools = []record.Tool{reader("a", "{}"), reader("b", "{}")}
			f.site.Tools[0].OtherShard, f.site.Tools[1].OtherShard = index == 2, index == 1
			f.opts.Shard, f.opts.Baseline = options.Shard{Index: index, Count: count}, baseline
		}).judge()
	}
	equal(t, "first", differencesOf(shard(1, 2, first)), "changed a: lost untrustedContentHint\nremoved gone: is gone")
	equal(t, "second", differencesOf(shard(2, 2, first)), "changed b: lost untrustedContentHint")
	inTurn := shard(2, 2, &shard(1, 2, first).Baseline).Baseline
	equal(t, "written in turn", cmp.Diff(shard(0, 0, nil).Baseline, inTurn), "")

	only := newFixture(was(), func(f *fixture) {
		maps.Copy(f.opts.Baseline.Tools, first.Tools)
		f.opts.Only = []string{"the_tool"}
	})
	equal(t, "tools that --tool did not look for", differencesOf(only.judge()), "")
}
