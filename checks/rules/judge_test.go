package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

func TestTheCoursesLines(t *testing.T) {
	names := []string{"cancelar_agendamento", "meus_agendamentos", "agendar_mentoria", "ler_avaliacoes", "ler_corrigida", "buscar_mentorias"}
	edits := []edit{writes(effect.Consequential), all(), asks, replies(review), all(replies(review), marked), all()}
	site, conducts := &record.Site{Language: "pt-BR"}, []effect.Conduct{}
	for i, name := range names {
		f := newFixture(edits[i])
		f.tool.Name, conducts = name, append(conducts, f.conduct)
		site.Tools = append(site.Tools, *f.tool)
	}
	report := judge(site, &options.Options{Strict: true}, "kit", func(tool int) effect.Conduct { return conducts[tool] })

	var lines []string
	for i, outcome := range report.Tools {
		if outcome.Verdict == Passed {
			lines = append(lines, outcome.Name+": "+outcome.Summary)
		}
		for _, f := range report.Findings {
			if f.Tool == i {
				lines = append(lines, f.Subject+": "+f.Message)
			}
		}
	}
	equal(t, "lines", strings.Join(lines, "\n"), `buscar_mentorias: só leitura, sem texto de terceiro
ler_avaliacoes: devolve texto de terceiro sem untrustedContentHint
ler_corrigida: devolve texto de terceiro e está marcada com untrustedContentHint
meus_agendamentos: só leitura, sem texto de terceiro
agendar_mentoria: consequentialHint + confirmação; recusar não mudou nada
cancelar_agendamento: muda estado sem consequentialHint
cancelar_agendamento: agiu sem pedir confirmação`)
	equal(t, "failures", report.Count(Error), 3)
	equal(t, "verified", report.Verified, 6)
	equal(t, "notices", len(report.Notices), 0)
}

func TestLanguage(t *testing.T) {
	for tag, want := range map[string]options.Lang{"pt": "pt", "PT-br": "pt", "pt_PT": "pt", "ptu": "en", "es": "en", "": "en"} {
		equal(t, tag, Language(&record.Site{Language: tag}, &options.Options{}), want)
	}
	equal(t, "--lang", Language(&record.Site{Language: "pt"}, &options.Options{Lang: options.English}), options.English)
}

func ignoring(entries ...options.Ignore) edit { return func(f *fixture) { f.opts.Ignore = entries } }

func level(rule, to string) edit {
	return func(f *fixture) { f.opts.Rules = map[string]string{rule: to} }
}

func TestOutcomes(t *testing.T) {
	unasked := all(writes(effect.Consequential), hints(record.Hints{Consequential: true}))
	for _, c := range []struct {
		edit edit
		// want is the verdict, the count of verified tools, the summary, and the three cells of the effects map.
		want string
	}{
		{hints(record.Hints{}), "passed|1|no change seen, no third-party text seen|no change seen|none seen|nothing to confirm"},
		{replies(`[{"author":"Ana","text":"It came late."}]`), "passed|1|read-only, may return third-party text|no change seen|likely|nothing to confirm"},
		{all(writes(effect.Working), replies(review), form),
			"passed|1|changes only working state; returns third-party text, which a form cannot mark|record o-1 left list_orders|yes, unmarked|does not ask"},
		{all(asks, func(f *fixture) { f.tool.Trials = f.tool.Trials[:1] }),
			"passed|1|consequentialHint + confirmation; nothing changed before the person agreed|record o-1 left list_orders|none seen|on the page"},
		{all(asks, form, func(f *fixture) { f.conduct.Question.Kind = record.WaitingForm }),
			"passed|1|form that waits for the person to submit it|record o-1 left list_orders|none seen|by submitting the form"},
		{ignores(record.Chose, true),
			"failed|1|acted before the person answered|record o-1 left list_orders|none seen|on the page, but the answer does not decide"},
		{all(unasked, ignoring(options.Ignore{Rule: "no-confirmation", Tool: "the_tool", Reason: "undo exists"})),
			"accepted|1|acted without asking for confirmation (ignored: undo exists)|record o-1 left list_orders|none seen|does not ask"},
		{all(unasked, level("no-confirmation", "off")),
			"accepted|1|acted without asking for confirmation (the config sets no-confirmation to off)|record o-1 left list_orders|none seen|does not ask"},
		{all(doubts(effect.MayWrite, post("/a", "")), strict), "not-verified|0|not verified|POST /a (held)|none seen|unknown"},
		{all(doubts(effect.NoEffect), level("not-verified", "off")), "not-verified|0|not verified|no change seen|none seen|unknown"},
		{all(uncalled(record.Skipped), func(f *fixture) { f.opts.Tools = map[string]options.Tool{"the_tool": {Skip: "costs money"}} }),
			"skipped|0|skipped: costs money|not called|unknown|unknown"},
		{uncalled(record.Unreached), "not-verified|0|not verified|not called|unknown|unknown"},
		{refusedWith("TypeError"), "failed|0|the browser refused to register it|not called|unknown|unknown"},
	} {
		report := newFixture(c.edit).judge()
		o := report.Tools[0]
		equal(t, "outcome", fmt.Sprintf("%s|%d|%s|%s|%s|%s", o.Verdict, report.Verified, o.Summary, o.Did, o.ThirdParty, o.Confirms), c.want)
	}
}

func TestConfigNeverEarnsAPass(t *testing.T) {
	const unclear = "changes state, and nothing says whether that matters"
	const unmarked = "returns third-party text without untrustedContentHint (the config sets unmarked-untrusted-content to warning)"
	lowered := all(replies(review), level("unmarked-untrusted-content", "warning"))
	for want, edits := range map[string][]edit{
		"unclassified|0|" + unclear: {
			writes(effect.Unclear),
			all(writes(effect.Unclear), level("unclassified-change", "off")),
			all(writes(effect.Unclear), ignoring(options.Ignore{Rule: "unclassified-change"})),
		},
		"failed|1|" + unclear:                       {all(writes(effect.Unclear), level("unclassified-change", "error"))},
		"not-verified|0|not verified":               {all(doubts(effect.NoEffect), strict, level("not-verified", "off"))},
		"accepted|1|" + unmarked:                    {lowered},
		"accepted|1|" + unmarked + "; " + unclear:   {all(writes(effect.Unclear), lowered)},
		"accepted|0|" + unmarked + "; not verified": {all(doubts(effect.NoEffect), lowered)},
	} {
		for _, change := range edits {
			report := newFixture(change).judge()
			equal(t, "outcome", fmt.Sprintf("%s|%d|%s", report.Tools[0].Verdict, report.Verified, report.Tools[0].Summary), want)
		}
	}
}

func TestShotsComeFromTheFailingTrial(t *testing.T) {
	report := newFixture(asks, func(f *fixture) {
		f.tool.Trials[0].Pictures.After, f.tool.Trials[1].Pictures.After = []byte("agreed"), []byte("refused")
		f.conduct.Ignored = &effect.Proof{Trial: &f.tool.Trials[1]}
	}).judge()
	equal(t, "shot", string(report.Tools[0].Shots.After), "refused")
}

func TestLevels(t *testing.T) {
	casual := all(says("Hours."), func(f *fixture) { f.opts.Pedantic = false })
	run(t, []example{
		{"a note without --pedantic", casual, "", ""},
		{"a note made an error", all(casual, level("weak-description", "error")), "weak-description", "error\n"},
		{"errors first", all(writes(effect.Consequential), level("unmarked-state-change", "warning")), "no-confirmation unmarked-state-change", ""},
	})
}

func TestIgnores(t *testing.T) {
	report := newFixture(writes(effect.Consequential), replies(review), marked, noTools, ignoring(
		options.Ignore{Rule: "no-confirmation"},
		options.Ignore{Rule: "missing-permissions-policy", Page: "/log*"},
		options.Ignore{Rule: "unmarked-state-change", Tool: "renamed", Line: 7},
		options.Ignore{Rule: "tool-error", Tool: "elsewhere"},
	), func(f *fixture) {
		f.opts.ConfigFile = "/repo/checks.yml"
		f.site.Tools = append(f.site.Tools, record.Tool{Name: "elsewhere", OtherShard: true})
	}).judge()
	equal(t, "rules", ruleIDs(report), "unmarked-state-change")
	equal(t, "ignored", report.Ignored, 2)
	equal(t, "notices", strings.Join(report.Notices, "|"),
		"checks.yml:7: the ignore of unmarked-state-change on renamed is stale: it matches no finding. Remove it.")
}

func TestNotices(t *testing.T) {
	report := newFixture(listed, func(f *fixture) {
		f.site.Limits = []record.Limit{
			{Kind: record.PageLimit, Value: 100}, {Kind: record.OutputLimit, Subject: "flood", Value: 9}, {Kind: record.OutputLimit, Subject: "flood", Value: 9},
			{Kind: record.PageUnloaded, Subject: "/slow"}, {Kind: "tools", Value: 500},
		}
	}).judge()
	wants := []string{"limit on pages (100)", "flood: The output passed", "/slow: The page did not load", "tools: A limit was reached (500)", "put CANARIO-7f3a in", "no-tools names /login"}
	if len(report.Notices) != len(wants) {
		t.Fatalf("notices: %q", report.Notices)
	}
	for i, want := range wants {
		equal(t, report.Notices[i]+" has "+want, strings.Contains(report.Notices[i], want), true)
	}
}

func TestSettingsForAnAbsentToolAreReported(t *testing.T) {
	report := newFixture(replies(review), marked, func(f *fixture) {
		f.opts.Tools = map[string]options.Tool{"the_tool": {}, "the-tool": {}, "elsewhere": {}}
		f.site.Tools = append(f.site.Tools, record.Tool{Name: "elsewhere", OtherShard: true})
	}).judge()
	equal(t, "notices", strings.Join(report.Notices, "|"),
		"The config has settings for the-tool, but no such tool was found, so they had no effect. Check its spelling, or name its page with --page.")
}

func TestShardsAddUp(t *testing.T) {
	findings := func(shard, count int) []string {
		site := &record.Site{}
		for i := range 6 {
			tool := reader(fmt.Sprint("tool_", i), review)
			tool.Legacy, tool.OtherShard = i > 0, i%count != shard
			site.Tools = append(site.Tools, tool)
			site.Pages = append(site.Pages, record.Page{Path: fmt.Sprint("/", i), ToolsAllowed: true, OtherShard: i%count != shard})
		}
		var lines []string
		for _, f := range Judge(site, &options.Options{}, "").Findings {
			lines = append(lines, f.Subject+": "+f.Message)
		}
		return lines
	}
	whole, parts := findings(0, 1), slices.Concat(findings(0, 3), findings(1, 3), findings(2, 3))
	slices.Sort(whole)
	slices.Sort(parts)
	equal(t, "findings", strings.Join(parts, "\n"), strings.Join(whole, "\n"))
	equal(t, "has legacy-api", strings.Count(strings.Join(whole, "\n"), "Chromium removed"), 1)
}

func BenchmarkJudge200Tools(b *testing.B) {
	f := newFixture()
	for i := range 199 {
		tool := reader(fmt.Sprint("tool_", i), `{"products":[{"id":"p-1","name":"Lamp","description":"A brass reading lamp."}]}`)
		tool.Schema = fmt.Appendf(nil, `{"type":"object","properties":{"id":{"type":"string","description":"A product on shelf %d."}}}`, i)
		f.site.Tools = append(f.site.Tools, tool)
	}
	for b.Loop() {
		f.judge()
	}
}
