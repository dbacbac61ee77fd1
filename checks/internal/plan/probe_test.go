package plan

import (
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestProbesAreMadeOnlyForAReason(t *testing.T) {
	f := newFakeSite(lister("list_orders", "orders"), finder("get_order", false), finder("get_total", false), finder("cancel_order", true))
	f.Tools[2].Code = "({ id }) => eval(id)"
	f.check(t, nil)
	for _, tool := range f.Tools {
		var got, want []string
		for _, probe := range tool.Probes {
			got = append(got, string(probe.Purpose)+" "+string(probe.Input))
		}
		if tool.Code != "" {
			want = []string{`as-script {"id":"` + record.ProbeCall + `"}`}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s was probed with %q, want %q", tool.Name, got, want)
		}
	}
}
