package crawl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// variantLimit is how many tools are kept that differ only in their description or place, as one on each product's page may.
	variantLimit = 3
	// otherRoutesLimit is how many more places are remembered at which a tool is offered.
	otherRoutesLimit = 3
)

// catalog holds the indices of the record's tools.
type catalog struct {
	byKey  map[string]int
	byName map[string][]int
	// read is how many of each tool's trials have been searched for offers.
	read []int
}

// codeOf is the same for two definitions that differ at most in their description and their place.
func codeOf(tool *record.Tool) string {
	return fmt.Sprint(tool.Ref, tool.Form != nil && tool.Form.AutoSubmit, tool.Refusal, tool.Code)
}

// keyOf also tells apart definitions that one wrapper gives the same code, by where they are registered. A script
// that is written into many pages stands in the same column of each.
func keyOf(tool *record.Tool) string {
	key := codeOf(tool) + tool.Description
	for _, frame := range tool.Stack[:min(len(tool.Stack), 3)] {
		address := record.Bare(frame.URL)
		if key += fmt.Sprint(" ", frame.Column); strings.HasSuffix(address, "js") {
			key += fmt.Sprint(address, frame.Line)
		}
	}
	return key
}

// IsNew reports whether a definition is not in the record yet. It may be called while jobs run.
func (c *Crawler) IsNew(tool *record.Tool) bool {
	_, known := c.byKey[keyOf(tool)]
	return !known
}

// AdmitOffers adds the tools that the latest trials brought about.
func (c *Crawler) AdmitOffers() error {
	for index := range c.read {
		trials := c.record.Tools[index].Trials
		for _, trial := range trials[c.read[index]:] {
			for _, tool := range trial.Offers {
				tool.Route = trial.Path()
				c.admit(tool)
			}
		}
		c.read[index] = len(trials)
	}
	return c.checkToolLimit()
}

// known returns the tool of the record that a definition is, or nil.
func (c *Crawler) known(tool *record.Tool) *record.Tool {
	if index, has := c.byKey[keyOf(tool)]; has {
		return &c.record.Tools[index]
	}
	variants := slices.DeleteFunc(slices.Clone(c.byName[tool.Name]), func(index int) bool { return codeOf(&c.record.Tools[index]) != codeOf(tool) })
	if len(variants) == 0 {
		return nil
	}
	// A description that follows the page's state does not make another tool.
	first := &c.record.Tools[variants[0]]
	samePlace := tool.Stack != nil && slices.Equal(first.Stack, tool.Stack) && first.Page == tool.Page
	if len(variants) >= variantLimit || len(tool.Route) > 1 || samePlace {
		return first
	}
	return nil
}

// admit adds a tool to the record, unless it is there. It reports whether it was new.
func (c *Crawler) admit(tool record.Tool) bool {
	if known := c.known(&tool); known != nil {
		isKnown := func(route record.Route) bool { return route.Key() == tool.Route.Key() }
		if len(known.OtherRoutes) < otherRoutesLimit && len(tool.Route) == 1 && !isKnown(known.Route) && !slices.ContainsFunc(known.OtherRoutes, isKnown) {
			known.OtherRoutes = append(known.OtherRoutes, tool.Route)
		}
		return false
	}
	// A view that is opened again may register what is there already.
	if tool.Refusal != nil && len(tool.Route) > 1 && tool.Route.Last().Tool.Name == "" {
		return false
	}
	for index := range tool.ExposedTo {
		tool.ExposedTo[index].Trusted = c.policy.IsTrusted(tool.ExposedTo[index].Origin)
	}
	// A library from elsewhere that registers the page's own tools has the page's script further out on the stack.
	isOurs := func(frame record.Position) bool { return !c.policy.IsStranger(frame.URL) }
	if len(tool.Stack) > 0 && !slices.ContainsFunc(tool.Stack, isOurs) && (tool.Execute == nil || !isOurs(*tool.Execute)) {
		tool.ForeignScript = tool.Stack[0].URL
	}
	mayWrite := wire.IsLocal(tool.Origin) && c.record.Local || c.opts.AllowWrites && c.policy.IsTrusted(tool.Origin)
	switch {
	case tool.Refusal != nil:
		tool.Uncalled = record.Refused
	case !saysReadOnly(&tool) && !mayWrite:
		tool.Uncalled = record.Remote
	}
	c.byKey[keyOf(&tool)] = len(c.record.Tools)
	c.add(tool)
	return true
}

func (c *Crawler) add(tool record.Tool) {
	given := c.opts.Tools[tool.Name]
	tool.Config = record.Config{
		Input: given.Input, After: given.After,
		Consequential: given.Effect == options.Consequential, Reversible: given.Effect == options.Reversible,
	}
	if given.Skip != "" && tool.Uncalled != record.Refused {
		tool.Uncalled = record.Skipped
	}
	tool.OtherShard = c.ownedByOther(len(c.byName)) && !slices.Contains(c.opts.Only, tool.Name)
	if namesakes := c.byName[tool.Name]; namesakes != nil {
		tool.OtherShard = c.record.Tools[namesakes[0]].OtherShard
	}
	c.byName[tool.Name] = append(c.byName[tool.Name], len(c.record.Tools))
	c.record.Tools, c.read = append(c.record.Tools, tool), append(c.read, 0)
}

// saysReadOnly reports whether a tool is marked read-only, and with nothing that puts the mark in doubt.
func saysReadOnly(tool *record.Tool) bool {
	return tool.Hints.ReadOnly && !tool.Hints.Consequential && !slices.ContainsFunc(tool.Annotations, func(m record.Member) bool {
		return m.Name == "readOnlyHint" && m.Type != "boolean" || m.Name == "destructiveHint" && m.Truthy
	})
}

func (c *Crawler) checkToolLimit() error {
	if len(c.record.Tools) > ToolLimit {
		return fmt.Errorf("the site has more than %d tools, which is the limit. Name fewer pages with --page", ToolLimit)
	}
	return nil
}
