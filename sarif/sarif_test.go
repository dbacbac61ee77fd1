package sarif

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

func sample() *rules.Report {
	return &rules.Report{
		Site: "dist", Notices: []string{"No tool returned a canary."},
		Findings: []rules.Finding{
			{
				Rule: "no-confirmation", Level: rules.Error, Subject: "cancel_order", Message: "acted without asking",
				Observed: "DELETE /api/orders/7", Fix: "Ask.", Steps: []string{"Open /", `Call cancel_order with {"id":7}`},
				Place: record.Place{File: "a:b/my tools/ação#1.js", Line: 12, Column: 10, EndColumn: 22, LineHash: "abc:1"},
			},
			{Rule: "missing-permissions-policy", Level: rules.Note, Subject: "/about", Tool: -1, Message: "lacks the header"},
		},
	}
}

func written(t *testing.T, report *rules.Report, tool Tool) ([]byte, *gosarif.Run) {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, report, tool); err != nil {
		t.Fatal(err)
	}
	log, err := gosarif.FromBytes(out.Bytes())
	if err != nil || log.Version != "2.1.0" || log.Schema == "" || len(log.Runs) != 1 {
		t.Fatalf("not a SARIF 2.1.0 log of one run (%v):\n%s", err, &out)
	}
	return out.Bytes(), log.Runs[0]
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestResult(t *testing.T) {
	_, run := written(t, sample(), Tool{Version: "1.2.3"})
	equal(t, "version", *run.Tool.Driver.Version, "1.2.3")
	equal(t, "notice", *run.Invocations[0].ToolExecutionNotifications[0].Message.Text, "No tool returned a canary.")

	r := run.Results[1]
	equal(t, "rule", run.Tool.Driver.Rules[*r.RuleIndex].ID, "no-confirmation")
	equal(t, "level", *r.Level, "error")
	equal(t, "message", *r.Message.Text, "cancel_order: acted without asking.\nObserved: DELETE /api/orders/7\nFix: Ask.")
	equal(t, "name", *r.Locations[0].LogicalLocations[0].Name, "cancel_order")
	equal(t, "fingerprint", r.PartialFingerprints["primaryLocationLineHash"], any("abc:1"))
	place := r.Locations[0].PhysicalLocation
	equal(t, "uri", *place.ArtifactLocation.URI, "a%3Ab/my%20tools/a%C3%A7%C3%A3o%231.js")
	equal(t, "region", [4]int{*place.Region.StartLine, *place.Region.StartColumn, *place.Region.EndLine, *place.Region.EndColumn}, [4]int{12, 10, 12, 22})
	step := r.CodeFlows[0].ThreadFlows[0].Locations[1].Location
	equal(t, "step", *step.Message.Text, `Call cancel_order with {{"id":7}}`)
	equal(t, "step's uri", *step.PhysicalLocation.ArtifactLocation.URI, *place.ArtifactLocation.URI)
}

func TestFindingWithoutPlaceIsStillAccepted(t *testing.T) {
	_, run := written(t, sample(), Tool{})
	r := run.Results[0]
	place := r.Locations[0].PhysicalLocation
	equal(t, "level", *r.Level, "note")
	equal(t, "uri", *place.ArtifactLocation.URI, "webmcp-check.yml")
	equal(t, "region", [3]int{*place.Region.StartLine, *place.Region.StartColumn, *place.Region.EndColumn}, [3]int{1, 1, 2})
	hash, _ := r.PartialFingerprints["primaryLocationLineHash"].(string)
	equal(t, "fingerprint's length", len(hash), len("0123456789abcdef:1"))
}

func TestCleanRunClosesAlerts(t *testing.T) {
	data, _ := written(t, &rules.Report{}, Tool{})
	equal(t, "has an empty results array", bytes.Contains(data, []byte(`"results": []`)), true)
}

func TestRulesMeetGitHubsLimits(t *testing.T) {
	for _, lang := range []options.Lang{options.English, options.Portuguese} {
		_, run := written(t, &rules.Report{Lang: lang}, Tool{})
		equal(t, "rules", len(run.Tool.Driver.Rules), len(rules.All()))
		for _, rule := range run.Tool.Driver.Rules {
			equal(t, "title", *rule.ShortDescription.Text, rules.Get(rule.ID).Title.In(lang))
			for text, limit := range map[string]int{*rule.Name: 255, *rule.ShortDescription.Text: 1024, *rule.FullDescription.Text: 1024} {
				if length := utf8.RuneCountInString(text); length == 0 || length > limit {
					t.Errorf("%s: %d characters in %q", rule.ID, length, text)
				}
			}
			equal(t, rule.ID+" has help", *rule.Help.Text != "" && strings.Contains(*rule.Help.Markdown, "```"), true)
			tags, _ := rule.Properties["tags"].([]any)
			severity, _ := rule.Properties["security-severity"].(string)
			score, _ := strconv.ParseFloat(severity, 64)
			equal(t, rule.ID+" has a severity with its security tag", score > 0 && score <= 10, slices.Contains(tags, any("security")))
			equal(t, rule.ID+" has 1 to 10 tags", len(tags) > 0 && len(tags) <= 10, true)
			equal(t, rule.ID+" has a precision", slices.Contains([]any{"very-high", "high", "medium", "low"}, rule.Properties["precision"]), true)
		}
	}
}

func TestAutomationID(t *testing.T) {
	for _, c := range []struct {
		site, category string
		shard          options.Shard
		want           string
	}{
		{"kit/pagina", "", options.Shard{}, "webmcp-check/kit/pagina/"},
		{"https://example.com/", "", options.Shard{Index: 1, Count: 1}, "webmcp-check/https://example.com/"},
		{"dist", "", options.Shard{Index: 2, Count: 3}, "webmcp-check/dist/shard-2-of-3/"},
		{"dist", "shop/", options.Shard{}, "shop/"},
		{"dist", "shop", options.Shard{Index: 1, Count: 2}, "shop/shard-1-of-2/"},
	} {
		_, run := written(t, &rules.Report{Site: c.site, Shard: c.shard}, Tool{Category: c.category})
		equal(t, "id", *run.AutomationDetails.ID, c.want)
	}
}

func TestOutputIsStable(t *testing.T) {
	reversed := sample()
	slices.Reverse(reversed.Findings)
	first, _ := written(t, sample(), Tool{})
	second, _ := written(t, reversed, Tool{})
	equal(t, "log", string(second), string(first))
}

func TestPageTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"[click](1) {0}":                   `\[click\](1) {{0}}`,
		`\[a\](2)`:                         `\\\[a\\\](2)`,
		"<img src=x> &lt;":                 `\<img src=x\> \&lt;`,
		"# **a** _b_ `c` list_my_orders":   "\\# \\*\\*a\\*\\* \\_b_ \\`c\\` list_my_orders",
		"https://a.example WWW.b.example.": `https:\//a.example WWW\.b.example.`,
	} {
		report := &rules.Report{Notices: []string{text}, Findings: []rules.Finding{{Rule: "tool-error", Level: rules.Warning, Subject: text, Message: "fails", Steps: []string{text}}}}
		_, run := written(t, report, Tool{})
		equal(t, "message", *run.Results[0].Message.Text, want+": fails.")
		equal(t, "step", *run.Results[0].CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message.Text, want)
		equal(t, "notice", *run.Invocations[0].ToolExecutionNotifications[0].Message.Text, want)
	}
}

func TestSizeCountsGzipped(t *testing.T) {
	log := make([]byte, maxGzipped+1)
	equal(t, "a log that packs well", checkSize(log), nil)
	if _, err := rand.NewChaCha8([32]byte{}).Read(log); err != nil {
		t.Fatal(err)
	}
	equal(t, "one that does not is refused", checkSize(log) != nil, true)
}

func TestRefusesWhatGitHubWould(t *testing.T) {
	for want, findings := range map[string][]rules.Finding{
		"25001 findings": make([]rules.Finding, maxResults+1),
		"unknown rule":   {{Rule: "no-such-rule"}},
	} {
		var out bytes.Buffer
		if err := Write(&out, &rules.Report{Findings: findings}, Tool{}); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("want an error with %q and no output; got %v and %d bytes", want, err, out.Len())
		}
	}
}

func TestIsOurs(t *testing.T) {
	ours, _ := written(t, sample(), Tool{})
	equal(t, "our log", IsOurs(ours), true)
	for _, other := range []string{
		"", "webmcp-check", `{"runs":[]}`, `{"runs":[null]}`, `{"runs":[{"tool":{"driver":{"name":"CodeQL"}}}]}`,
		`{"runs":[{"tool":{"driver":{"name":"webmcp-check"}}},{"tool":{"driver":{"name":"CodeQL"}}}]}`,
	} {
		equal(t, other, IsOurs([]byte(other)), false)
	}
}

// Code scanning shows a rule's security-severity, when it has one, in place of a result's level.
func TestALevelThatVariesIsShown(t *testing.T) {
	_, run := written(t, sample(), Tool{})
	equal(t, "the note's level", *run.Results[0].Level, "note")
	equal(t, "its severity", run.Tool.Driver.Rules[*run.Results[0].RuleIndex].Properties["security-severity"], nil)
	for _, rule := range rules.All() {
		equal(t, rule.ID+" has levels and a severity", rule.Levels.EN != "" && rule.Severity > 0, false)
	}
}
