package settings

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v4"
)

const schemaFile = "../../../docs/webmcp-check.schema.json"

func repositoryFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../../" + name)
	same(t, err, nil)
	return string(data)
}

func namesWhere(keep func(Setting) bool) []string {
	var names []string
	for _, row := range Table() {
		if keep(row) {
			names = append(names, row.Name)
		}
	}
	return sorted(names)
}

func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

func keysOf[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func section(doc, heading string) string {
	_, text, _ := strings.Cut(doc, "\n## "+heading+"\n")
	text, _, _ = strings.Cut(text, "\n##")
	return text
}

func firstGroups(pattern, text string) []string {
	var groups []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func TestFlagsAndTheirDocsFollowTheTable(t *testing.T) {
	want := namesWhere(func(row Setting) bool { return row.Flag })
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	same(t, sorted(firstGroups(`(?m)^ +--([\w-]+)`, flags.FlagUsages())), want)
	documented := firstGroups("`--([\\w-]+)", section(repositoryFile(t, "docs/cli.md"), "Flags of the battery"))
	same(t, slices.Compact(sorted(documented)), want)
}

func TestDocsListEverySettingAndKey(t *testing.T) {
	doc := repositoryFile(t, "docs/configuration.md")
	var want []string
	for _, row := range Table() {
		var ways []string
		for i, is := range []bool{row.Name == "site", row.Flag, row.Input, row.Key, row.Variable != ""} {
			if is {
				ways = append(ways, []string{"argument", "flag", "input", "key", "`" + row.Variable + "`"}[i])
			}
		}
		want = append(want, "`"+row.Name+"` | "+strings.Join(ways, ", "))
	}
	same(t, firstGroups("(?m)^\\| (`.+?` \\| .+?) \\|", section(doc, "Settings")), want)

	keys := firstGroups("(?m)^\\| `(.+?)`", section(doc, "The config file"))
	same(t, sorted(append(keys, namesWhere(func(row Setting) bool { return row.Key })...)), keysOf(new(loader).configKeys()))
}

func TestSchemaFollowsTheTable(t *testing.T) {
	type property struct {
		Type any
		Ref  string `json:"$ref"`
		Enum []string
	}
	var schema struct{ Properties, Definitions map[string]property }
	same(t, json.Unmarshal([]byte(repositoryFile(t, "docs/webmcp-check.schema.json")), &schema), nil)
	same(t, keysOf(schema.Properties), keysOf(new(loader).configKeys()))
	same(t, schema.Definitions["rule"].Enum, sorted(RuleIDs()))
	for _, row := range Table() {
		want := map[Kind]property{Text: {Type: "string"}, Switch: {Type: "boolean"}, List: {Ref: "#/definitions/texts"}}[row.Kind]
		if row.Choices != nil {
			want = property{Enum: row.Choices}
		}
		if row.Key {
			same(t, schema.Properties[row.Name], want)
		}
	}
}

func TestSchemaAndLoaderAgree(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	same(t, err, nil)
	validate := func(text string) error {
		var value any
		same(t, yaml.Unmarshal([]byte(text), &value), nil)
		return schema.Validate(value)
	}
	examples := firstGroups("(?s)```yaml\n(.*?)```", repositoryFile(t, "docs/configuration.md"))
	same(t, len(examples) > 0, true)
	for _, text := range examples {
		same(t, validate(text), nil)
		mustLoad(t, texts{"index.html": "", ConfigName: text, "auth.json": `{"cookies": []}`}, texts{"WEBMCP_PASSWORD": "hunter2"})
	}
	for _, text := range []string{"token: x", "tools: {a: {skip: false}}", "rules: {nothing: off}", "ignore: [{rule: tool-error}]", "setup: [{fill: a}]", "timeout: 30"} {
		if _, err := load(t, texts{"index.html": "", ConfigName: text}, nil); err == nil || validate(text) == nil {
			t.Errorf("the schema or the loader accepts %q", text)
		}
	}
}
