package settings

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

const (
	baselineSchema = "../../../docs/webmcp-check.baseline.schema.json"
	smallBaseline  = "version: 1\ntools:\n  pay:\n    hints: []\n    asks: true\n    weight: unclear\n    verdict: passed\n"
)

func validateBaseline(t *testing.T, text string) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(baselineSchema)
	same(t, err, nil)
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	return schema.Validate(value)
}

func baselineText(t *testing.T, baseline *options.Baseline) string {
	t.Helper()
	var text strings.Builder
	same(t, WriteBaseline(&text, baseline), nil)
	return text.String()
}

func TestTheDocumentedBaselineIsWhatIsWritten(t *testing.T) {
	text := firstGroups("(?s)```yaml\n(.*?)```", section(repositoryFile(t, "docs/baseline.md"), "The file"))[0]
	same(t, validateBaseline(t, text), nil)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		baseline, err := DecodeBaseline(strings.NewReader(saved), "b.yml")
		same(t, err, nil)
		same(t, baselineText(t, baseline), baselineHead+text)
	}
}

func TestPageTextSurvivesTheBaseline(t *testing.T) {
	want := &options.Baseline{Tools: map[string]options.BaselineTool{}, Pages: map[string]options.BaselinePage{}}
	for _, text := range []string{"null", "007", "1e3", "no", "<<", "a: b #c", "*x", "- y", `"'`, "ação", strings.Repeat("long ", 23) + "x"} {
		want.Tools[text] = options.BaselineTool{Weight: "reads", Verdict: "passed", Writes: []string{text}}
	}
	got, err := DecodeBaseline(strings.NewReader(baselineText(t, want)), "b.yml")
	same(t, err, nil)
	same(t, got, want)
}

func TestABrokenBaselineNamesItsLine(t *testing.T) {
	with := func(old, text string) string { return strings.Replace(smallBaseline, old, text, 1) }
	for text, want := range map[string]string{
		"":                               `b.yml:1: the key "version" is missing`,
		"version: 1\n":                   `b.yml:1: the key "tools" is missing`,
		"checks: {}\nversion: 2\n":       "b.yml:2: version: this baseline has version 2, and this program reads version 1; update",
		with("1", "one"):                 `b.yml:1: version: expected 1, not "one"`,
		with("    asks: true\n", ""):     `b.yml:3: tools.pay: the key "asks" is missing`,
		with("asks", "ask"):              `b.yml:5: tools.pay: unknown key "ask"; did you mean "asks"?`,
		with("true", "maybe"):            `b.yml:5: tools.pay.asks: unknown value "maybe"`,
		with("[]", "[consequentalHint]"): `b.yml:4: tools.pay.hints: unknown value "consequentalHint"`,
		with("passed", "fine"):           `b.yml:7: tools.pay.verdict: unknown value "fine"`,
		smallBaseline + "    findings: {a: off}\n":                          `b.yml:8: tools.pay.findings: unknown rule "a"`,
		smallBaseline + "  pay: {}\n":                                       `b.yml:8: tools: "pay" is already set on line 3`,
		with("    asks: true\n", "<<<<<<< HEAD\n    asks: true\n=======\n"): "a merge conflict starts here",
	} {
		_, err := DecodeBaseline(strings.NewReader(text), "b.yml")
		wantError(t, err, want)
		if validateBaseline(t, text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}

func TestBaselineSchemaHasTheReadersWords(t *testing.T) {
	data, err := os.ReadFile(baselineSchema)
	same(t, err, nil)
	var schema struct {
		Definitions struct {
			Hint, Weight struct{ Enum []string }
			Verdict      struct{ Enum []rules.Verdict }
		}
	}
	same(t, json.Unmarshal(data, &schema), nil)
	same(t, schema.Definitions.Hint.Enum, rules.BaselineHints())
	same(t, schema.Definitions.Weight.Enum, rules.BaselineWeights())
	same(t, schema.Definitions.Verdict.Enum, rules.Verdicts())
}

func TestWhereTheBaselineIsLookedFor(t *testing.T) {
	dir := folderWith(t, texts{"index.html": "", "web/" + ConfigName: "", "web/" + BaselineName: smallBaseline, "other.yml": smallBaseline})
	for _, c := range []struct {
		config, named, file string
		use                 BaselineUse
		found               bool
	}{
		{use: ReadsBaseline, file: BaselineName},
		{use: ReadsBaseline, config: "web/" + ConfigName, file: "web/" + BaselineName, found: true},
		{use: ReadsBaseline, config: "web/" + ConfigName, named: "other.yml", file: "other.yml", found: true},
		{use: WritesBaseline, named: "new.yml", file: "new.yml"},
		{use: IgnoresBaseline, config: "web/" + ConfigName},
	} {
		given := Given{Baseline: c.use}
		given.Set("config", c.config)
		given.Set("baseline", c.named)
		s, err := Load(given, dir, texts{}.get)
		same(t, err, nil)
		same(t, s.BaselineFile, c.file)
		same(t, s.Options.Baseline != nil, c.found)
	}
	_, err := Load(Given{Baseline: ReadsBaseline, Values: map[string][]string{"baseline": {"new.yml"}}}, dir, texts{}.get)
	wantError(t, err, "cannot read new.yml: no such file or directory; correct --baseline")
}

func TestToolNeverPassesForAWholeRun(t *testing.T) {
	files := texts{"index.html": "", ConfigName: "shard: 2/4"}
	got := mustLoad(t, files, nil, "--tool", "a", "--tool", "b")
	same(t, got.Only, []string{"a", "b"})
	same(t, got.Shard, options.Shard{})
	_, err := load(t, files, nil, "--tool", "a", "--sarif", "a.sarif")
	wantError(t, err, "--tool writes no SARIF")
	_, err = load(t, files, nil, "--tool", "a", "--shard", "1/2")
	wantError(t, err, "--tool and --shard")
	_, err = load(t, texts{"index.html": "", ConfigName: "tool: a"}, nil)
	wantError(t, err, "tool cannot be set in the config; give it as --tool")
}
