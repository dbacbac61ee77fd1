package action

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"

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

// documented returns, sorted, the names in the first column of the table under a heading of docs/action.md.
func documented(t *testing.T, heading string) []string {
	page, err := os.ReadFile(repositoryRoot + "docs/action.md")
	must(t, err)
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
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
	for source, got := range map[string][]string{"action.yml": slices.Sorted(maps.Keys(inputs)), "docs/action.md": documented(t, "Inputs")} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-settings +inputs):\n%s", source, diff)
		}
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
		"action.yml": slices.Sorted(maps.Keys(readMetadata(t).Outputs)), "docs/action.md": documented(t, "Outputs"),
	} {
		if diff := cmp.Diff(set, got); diff != "" {
			t.Errorf("%s (-set +declared):\n%s", source, diff)
		}
	}
}
