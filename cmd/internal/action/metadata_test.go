package action

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/cmd/internal/settings"
)

const repositoryRoot = "../../../"

// metadata is action.yml.
type metadata struct {
	Inputs, Outputs map[string]struct{ Description, Default string }
}

func readMetadata(t *testing.T) metadata {
	data, err := os.ReadFile(repositoryRoot + "action.yml")
	must(t, err)
	var read metadata
	must(t, yaml.Unmarshal(data, &read))
	return read
}

// documentedOutputs returns, sorted, the names in the table of outputs in docs/action.md.
func documentedOutputs(t *testing.T) []string {
	page, err := os.ReadFile(repositoryRoot + "docs/action.md")
	must(t, err)
	_, section, _ := strings.Cut(string(page), "\n## Outputs\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var names []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|").FindAllStringSubmatch(section, -1) {
		names = append(names, row[1])
	}
	return slices.Sorted(slices.Values(names))
}

func TestInputsAreTheSettings(t *testing.T) {
	var want []string
	for _, row := range settings.Table() {
		if row.Input {
			want = append(want, row.Name)
		}
	}
	slices.Sort(want)
	inputs := readMetadata(t).Inputs
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(inputs))); diff != "" {
		t.Errorf("action.yml (-settings +inputs):\n%s", diff)
	}
	for name, input := range inputs {
		if (input.Default != "") != (name == "token") {
			t.Errorf("%s has the default %q; token needs one, and any other would win over the config", name, input.Default)
		}
	}
}

func TestOutputsAreDeclared(t *testing.T) {
	set := slices.Sorted(maps.Keys(newJob(t).finds().outputs))
	for source, got := range map[string][]string{
		"action.yml": slices.Sorted(maps.Keys(readMetadata(t).Outputs)), "docs/action.md": documentedOutputs(t),
	} {
		if diff := cmp.Diff(set, got); diff != "" {
			t.Errorf("%s (-set +declared):\n%s", source, diff)
		}
	}
}
