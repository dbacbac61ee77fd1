package rules

import (
	"slices"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

// token ends some days after the fixture's run began.
func token(origin string, days int) record.OriginTrial {
	return record.OriginTrial{Origin: origin, Feature: "WebMCP", Expiry: time.Date(2030, time.March, 1+days, 0, 0, 0, 0, time.UTC).Unix()}
}

func tokens(trials ...record.OriginTrial) edit {
	return func(f *fixture) { f.page.OriginTrials = slices.Clone(trials) }
}

func onThisMachine(f *fixture) { f.site.Local = true }

func deployed(f *fixture) { f.page.URL = "https://www.shop.example/" }

var trialExamples = []example{
	{"an expired token", tokens(token(home, -3)), "origin-trial", "warning\nhas an expired WebMCP origin trial token\nthe token ended on 2030-02-26"},
	{"a token that ends soon", tokens(token(home, 30)), "origin-trial", "ends on 2030-03-31"},
	{"a token with time left", tokens(token(home, 31)), "", ""},
	{"an old token beside its renewal", tokens(token(home, 90), token(home, -3)), "", ""},
	{"no token", tokens(), "origin-trial", "note\n"},
	{"another trial's token", all(tokens(token(home, -3)), func(f *fixture) { f.page.OriginTrials[0].Feature = "Summarizer" }), "origin-trial", "note\n"},
	{"production's token on this machine", all(onThisMachine, tokens(token("https://shop.example:443", -3))), "origin-trial", "expired"},
	{"the token of the page's origin counts", all(deployed, tokens(token("https://www.shop.example:443", -3), token("https://b.example:443", 90))),
		"origin-trial", "expired"},
	{"a parent domain's token", all(deployed, tokens(token("https://shop.example:443", 90))), "origin-trial", "note\n"},
	{"a token for subdomains", all(deployed, tokens(token("https://shop.example:443", 90)), func(f *fixture) { f.page.OriginTrials[0].IsSubdomain = true }), "", ""},
	{"a script's token", all(deployed, tokens(token("https://cdn.example:443", 90)), func(f *fixture) {
		f.page.OriginTrials[0].IsThirdParty, f.page.Scripts = true, []string{"https://cdn.example/tools.js"}
	}), "", ""},
	{"one token on two pages", all(tokens(token(home, -3)), func(f *fixture) {
		second := *f.page
		second.URL, second.Path = home+"b", "/b"
		f.site.Pages = append(f.site.Pages, second)
	}), "origin-trial", "(on 2 pages)"},
}

func TestOriginTrial(t *testing.T) { run(t, trialExamples) }
