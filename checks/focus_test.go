package checks_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

func TestOneToolGetsTheVerdictOfTheWholeRun(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	opts := options.Options{Site: writeSite(t, shardedSite)}
	whole := runBattery(t, opts)
	for _, tool := range whole.Tools {
		opts.Only = []string{tool.Name}
		one := runBattery(t, opts)
		want := slices.DeleteFunc(findingsOf(whole), func(line string) bool { return !strings.HasPrefix(line, tool.Name+" ") })
		if len(one.Tools) != 1 || !slices.Equal(findingsOf(one), want) {
			t.Errorf("want only %s, with %v:\n%s", tool.Name, want, describeReport(one))
		}
		if diff := cmp.Diff(whole.Baseline.Tools[tool.Name], one.Baseline.Tools[tool.Name]); diff != "" {
			t.Errorf("%s (-whole +alone):\n%s", tool.Name, diff)
		}
		if tool.Name == "buy_ticket" && one.Pages != 1 {
			t.Errorf("%d pages were loaded for a tool of the entry page", one.Pages)
		}
	}
	for name, want := range map[string]string{"buy_tickets": "Did you mean buy_ticket?", "fly": "no tool named fly. Its tools are: "} {
		opts.Only = []string{name}
		if _, err := checks.Run(t.Context(), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
