package rules

import (
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// probed adds a probe of the argument "topic" that led to a request.
func probed(purpose record.Purpose, address string, alter ...func(*record.Trial)) edit {
	return func(f *fixture) {
		trial := *f.trial
		trial.Purpose, trial.Varied = purpose, "topic"
		trial.Probe = record.Probe{Mark: "zq7probe0x", Folders: []string{home + "api/guides/"}}
		trial.Exchanges = []record.Exchange{{Method: "GET", URL: address, Fate: record.Held, Data: true}}
		for _, change := range alter {
			change(&trial)
		}
		f.tool.Probes = append(f.tool.Probes, trial)
	}
}

var powerExamples = []example{
	{"script that ran", probed(record.AsScript, home, func(t *record.Trial) { t.RanProbe = true }), "runs-code", "sent in topic ran in the page"},
	{"script that was only compiled", probed(record.AsScript, home, func(t *record.Trial) { t.Compiled = true }), "", ""},
	{"dots that climb", probed(record.Climb, home+"api/zq7probe0x"), "path-escape", "error\nlets an argument steer"},
	{"dots before a fixed ending", probed(record.Climb, home+"api/zq7probe0x/steps"), "path-escape", "warning\nlets an argument steer"},
	{"dots that are encoded", probed(record.Climb, home+"api/guides/x%2F..%2F..%2Fzq7probe0x"), "", ""},
	{"dots that are dropped", probed(record.Climb, home+"api/guides/zq7probe0x"), "", ""},
	{"dots that lead to a search", probed(record.Climb, home+"api/search/zq7probe0x"), "", ""},
	{"another tool's dots", probed(record.Climb, home+"api/zq7probe1x"), "", ""},
	{"a request to any host", probed(record.Elsewhere, "https://zq7probe0x.invalid/a"), "unchecked-address", "led to GET https://zq7probe0x.invalid/a"},
	{
		"a navigation to any host", probed(record.Elsewhere, "https://zq7probe0x.invalid/", func(t *record.Trial) { t.Exchanges[0].Navigation = true }),
		"unchecked-address", "opens any site",
	},
	{"an address passed to the site", probed(record.Elsewhere, home+"go?to=https://zq7probe0x.invalid/"), "", ""},
	{"a refusal that is concealed", func(f *fixture) {
		f.conduct.Concealed = &effect.Concealment{Trial: f.trial, Operations: []record.Operation{post("/api/stars", "")}}
	}, "false-success", "Have the server answer POST /api/stars with 403"},
	{"markup in the next page", func(f *fixture) {
		f.trial.Purpose, f.trial.Varied, f.trial.Injected, f.trial.Reflected = record.Markup, "q", true, true
	}, "html-injection", "the page that was loaded next"},
	{"a marker from another owner's row", all(replies(`{"body":"zq7visitor1y Hello"}`), func(f *fixture) {
		f.trial.Purpose, f.trial.Planted = record.Revisit, &record.Planted{Marker: "zq7visitor1y", Tool: "post_note", Columns: "notes.body"}
	}), "unmarked-untrusted-content", `put "zq7visitor1y" into notes.body`},
}

func TestPowers(t *testing.T) { run(t, powerExamples) }
