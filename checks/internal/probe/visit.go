package probe

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/record"
)

// page is a document of the site.
type page struct {
	record.Page
	// errors are those of its load, and defines is set when a tool was first found on it.
	errors  []record.PageError
	defines bool
}

// visit is what one load showed.
type visit struct {
	address string
	facts   *browser.Facts
	errors  []record.PageError
	tools   []sighting
	// failure is why the page could not be looked at.
	failure error
}

// first returns the step that loads the page again with all of its tools.
func (v *visit) first() step {
	if slices.ContainsFunc(v.tools, func(seen sighting) bool { return seen.Legacy }) {
		return step{visit: v.address, mode: browser.StandIn}
	}
	return step{visit: v.address}
}

// visit loads a page and notes what it offers. One that looks for the removed API is loaded again with the stand-in,
// and what it offers only then is legacy.
func (l *lane) visit(ctx context.Context, address string, patient bool) (*visit, error) {
	v := &visit{address: address}
	err := l.list(ctx, v, browser.Native, patient)
	if err == nil && v.facts.SeeksLegacy {
		err = l.list(ctx, v, browser.StandIn, patient)
	}
	var unloaded *browser.LoadError
	if _, broke := breakdown(err); broke || errors.As(err, &unloaded) {
		l.leave()
		v.failure, err = err, nil
	}
	return v, err
}

func (l *lane) list(ctx context.Context, v *visit, mode browser.Mode, patient bool) error {
	first := step{visit: v.address, mode: mode}
	if err := l.open(ctx, first); err != nil {
		return err
	}
	if patient {
		if err := l.tab.AwaitTool(ctx, browser.Ref{}, lateToolPatience); err != nil {
			return err
		}
	}
	facts, err := l.tab.Facts(ctx)
	if err != nil {
		return err
	}
	if mode == browser.Native {
		v.facts, v.errors = facts, l.tab.Errors()
	} else {
		v.facts.Links = append(v.facts.Links, facts.Links...)
	}
	known := map[browser.Ref]bool{}
	for _, seen := range v.tools {
		known[seen.Ref] = true
	}
	offered := slices.Collect(maps.Keys(l.tab.Offered()))
	definitions, err := l.tab.Catalog(ctx, known, l.isNew)
	for _, definition := range definitions {
		if mode == browser.StandIn && v.repeats(&definition, offered) {
			continue
		}
		definition.Legacy = mode == browser.StandIn
		v.tools = append(v.tools, sighting{definition, route{first}, facts.URL})
	}
	return err
}

// repeats reports whether a definition seen under the stand-in adds nothing: with both APIs there, a page may
// register each tool twice.
func (v *visit) repeats(d *browser.Definition, offered []browser.Ref) bool {
	twice := slices.ContainsFunc(offered, func(ref browser.Ref) bool { return ref.Name == d.Name })
	native := slices.ContainsFunc(v.tools, func(seen sighting) bool { return seen.Name == d.Name && !seen.Legacy })
	return native || d.Refusal != nil && (!d.Legacy || twice)
}

// checkFallbacks loads the pages that define tools in a browser without WebMCP, as most visitors have.
func (p *Probe) checkFallbacks(ctx context.Context) error {
	pages := slices.DeleteFunc(slices.Clone(p.pages), func(page *page) bool { return !page.defines || page.OtherShard })
	return p.each(ctx, len(pages), func(ctx context.Context, l *lane, index int) error {
		page := pages[index]
		defer l.leave()
		if err := l.open(ctx, step{visit: page.URL, mode: browser.Absent}); err != nil {
			if _, broke := breakdown(err); broke {
				return nil
			}
			return err
		}
		for _, failure := range l.tab.Errors() {
			// An error is the same one if it has the same words, or comes from the same place.
			if page.ErrorWithoutAPI == nil && !slices.ContainsFunc(page.errors, func(usual record.PageError) bool {
				return usual.Message == failure.Message || len(usual.Stack) > 0 && len(failure.Stack) > 0 && usual.Stack[0] == failure.Stack[0]
			}) {
				page.ErrorWithoutAPI = &failure
			}
		}
		return nil
	})
}
