package probe

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/record"
)

// step is a visit to a page, a press of a button in its navigation, or a call.
type step struct {
	visit string
	mode  browser.Mode
	tab   string

	subject *subject
	input   json.RawMessage
	// then holds the outputs from which the input was made, so that its ids can be carried over to another load.
	then map[string]string
	// answer is what the person does about the call's question.
	answer answer
}

// route leads from a visitor's first load to some state of the site. It starts with a visit.
type route []step

func (s *step) key() string {
	if s.subject == nil {
		return string(s.mode) + " " + s.visit + s.tab
	}
	return s.subject.tool.Name + " " + string(s.input) + " " + fmt.Sprint(s.answer)
}

func (r route) key() string {
	keys := make([]string, len(r))
	for index := range r {
		keys[index] = r[index].key()
	}
	return strings.Join(keys, "\n")
}

// keyWith names a call with an input at the end of the route, whatever the answer to its question.
func (r route) keyWith(input json.RawMessage) string { return r.key() + string(input) }

func (r route) with(last step) route { return append(slices.Clip(r), last) }

func (r route) last() step { return r[len(r)-1] }

// before is the route without its last step.
func (r route) before() route { return r[:len(r)-1] }

// join returns a route that takes r's steps, and then those of next that it has not taken.
func (r route) join(next route) route {
	joined := slices.Clone(r)
	here := ""
	taken := map[string]bool{}
	for index := range r {
		taken[r[index].key()] = true
		if r[index].visit != "" {
			here = r[index].key()
		}
	}
	for _, s := range next {
		// Whatever opened a view on another visit has to be done again on this one.
		if s.visit != "" && s.key() != here {
			joined, here, taken = append(joined, s), s.key(), nil
		} else if s.visit == "" && !taken[s.key()] {
			joined = append(joined, s)
		}
	}
	return joined
}

func (s *step) evidence(input json.RawMessage, button string) record.Step {
	if s.tab != "" {
		return record.Step{Button: s.tab}
	}
	if s.subject == nil {
		return record.Step{Visit: pathOf(s.visit)}
	}
	return record.Step{Tool: s.subject.tool.Name, Input: input, Button: button}
}
