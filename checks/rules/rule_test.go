package rules

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func allExamples() []example {
	return slices.Concat(baselineExamples, behaviourExamples, adviceExamples, contentExamples, catalogExamples, exposureExamples, powerExamples,
		outputExamples, trialExamples)
}

func TestEveryRuleIsCompleteAndHasAnExample(t *testing.T) {
	for _, rule := range All() {
		equal(t, rule.ID+" by its id", Get(rule.ID), rule)
		for _, text := range []Text{rule.Title, rule.Why, rule.Fix} {
			equal(t, rule.ID+" is in both languages", text.EN != "" && text.PT != "" && text.EN != text.PT, true)
		}
		equal(t, rule.ID+" has code", rule.Wrong != "" && rule.Right != "" && rule.Wrong != rule.Right && rule.Syntax != "", true)
		equal(t, rule.ID+" has one check", rule.checkTool == nil, rule.checkPage != nil)
		equal(t, rule.ID+" fires in a test", slices.ContainsFunc(allExamples(), func(e example) bool { return strings.HasPrefix(e.want, rule.ID) }), true)
	}
	equal(t, "an unknown id", Get("no-such-rule"), nil)
}

func TestEveryFindingIsWordedInBothLanguages(t *testing.T) {
	for _, e := range allExamples() {
		english := newFixture(e.edit).judge()
		portuguese := newFixture(e.edit, func(f *fixture) { f.opts.Lang = options.Portuguese }).judge()
		equal(t, e.name+" has a bad format", strings.Contains(fmt.Sprint(english, portuguese), "%!"), false)
		for i, f := range english.Findings {
			other := portuguese.Findings[i]
			if f.Message == other.Message || f.Fix == other.Fix || f.Observed == "" || len(f.Steps) < 2 {
				t.Errorf("%s: incomplete or untranslated: %+v", e.name, other)
			}
		}
	}
}

func TestHelp(t *testing.T) {
	equal(t, "help", contradictoryAnnotations.Help(options.Portuguese), contradictoryAnnotations.Why.PT+`

Fique com a dica que é verdadeira.

Errado:

    annotations: { readOnlyHint: true, consequentialHint: true },

Certo:

    annotations: { consequentialHint: true },
`)
}

const docsHead = "# Rules\n\n" +
	"<!-- Generated from checks/rules by: go test ./checks/rules -run TestDocs -update -->\n\n" +
	"Errors fail the run, warnings do not, and notes appear only with `--pedantic`. `webmcp-check rules RULE` prints a rule's help, " +
	"in Portuguese with `--lang pt`. The keys `rules` and `ignore` in [webmcp-check.yml](configuration.md) change a rule's level or hide a finding.\n\n" +
	"In the examples, `askPerson` stands for the page's own dialog: it resolves to true only when the person agrees.\n\n" +
	"| Rule | Level | Finding |\n| --- | --- | --- |\n"

func TestDocsAreCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	var table, sections strings.Builder
	for _, rule := range All() {
		level := string(rule.Level)
		if rule.Levels.EN != "" {
			level += " (varies)"
		}
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s | %s |\n", rule.ID, level, rule.Title.EN)
		fmt.Fprintf(&sections, "\n## %s\n\n%s. Level: %s.\n\n%s", rule.ID, rule.Title.EN, level, rule.HelpMarkdown(options.English))
	}
	want := docsHead + table.String() + sections.String()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/rules.md is stale (%v): run go test ./checks/rules -run TestDocs -update", err)
	}
}
