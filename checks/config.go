package checks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// indexOf returns that of the first tool of a name that the browser took, or -1.
func (r *run) indexOf(name string) int {
	return slices.IndexFunc(r.record.Tools, func(tool record.Tool) bool { return tool.Name == name && tool.Refusal == nil })
}

func (r *run) toolNames() string {
	var names []string
	for _, tool := range r.record.Tools {
		if tool.Refusal == nil {
			names = append(names, tool.Name)
		}
	}
	slices.Sort(names)
	return record.Inert(strings.Join(slices.Compact(names), ", "))
}

// checkSkips refuses a config whose skip looks like a misspelling of a tool that would then be called.
func (r *run) checkSkips() error {
	const typos = 2
	for _, name := range slices.Sorted(maps.Keys(r.opts.Tools)) {
		if r.opts.Tools[name].Skip == "" || r.indexOf(name) >= 0 {
			continue
		}
		for _, tool := range r.record.Tools {
			if tool.Uncalled == "" && levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(tool.Name)) <= typos && !effect.ClaimOf(&tool).Reader {
				return fmt.Errorf("the config skips %s, which the site does not offer, and so %s would be called. Mend the name, or skip both", name, tool.Name)
			}
		}
	}
	return nil
}

// checkAfters refuses a config that puts a tool after one that the site does not have.
func (r *run) checkAfters() error {
	for _, tool := range r.record.Tools {
		for _, name := range tool.Config.After {
			if tool.Uncalled == "" && r.indexOf(name) < 0 {
				return fmt.Errorf("the config puts %s after %s, which the site does not offer. Its tools are: %s", tool.Name, name, r.toolNames())
			}
		}
	}
	return nil
}
