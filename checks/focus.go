package checks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/org/webmcp-check/checks/internal/crawl"
	"github.com/org/webmcp-check/checks/internal/plan"
	"github.com/org/webmcp-check/checks/record"
)

// focus is the battery for the tools in Only. Each step looks further than the one before, and is taken only while
// one of those tools is missing or has more to show.
func (r *run) focus(ctx context.Context) error {
	r.lab.LoadAhead(ctx)
	if err := r.discover(ctx); err != nil {
		return err
	}
	// The tool that a skip names may be on a page that discovery has spared.
	if r.checkSkips() != nil {
		if err := r.discoverRest(ctx); err != nil {
			return err
		}
	}
	if err := r.checkOnly(ctx); err != nil {
		return err
	}
	planner := plan.NewFocus(r.planner(ctx))
	for _, step := range []struct {
		look func(context.Context) error
		try  func() error
	}{
		{func(context.Context) error { return nil }, planner.Near},
		{r.discoverRest, planner.Near},
		{func(context.Context) error { return nil }, planner.Wide},
		{r.searchRest, planner.Wide},
	} {
		err := step.look(ctx)
		if err == nil {
			err = r.checkSkips()
		}
		if err == nil {
			err = step.try()
		}
		if err != nil {
			return err
		}
		if len(r.absent()) == 0 && planner.Settled() {
			break
		}
	}
	r.lab.WindDown()
	if err := planner.Examine(); err != nil {
		return err
	}
	r.placeUnrun(ctx)
	if len(r.absent()) == 0 {
		r.crawler.Finish()
		return nil
	}
	if err := r.giveUp(ctx); err != nil || len(r.absent()) == 0 {
		return err
	}
	return fmt.Errorf("the site offers no tool named %s. Its tools are: %s", record.Quote(r.absent()[0]), r.toolNames())
}

func (r *run) discoverRest(ctx context.Context) error {
	if err := r.crawler.DiscoverRest(ctx); err != nil {
		return err
	}
	return r.locator.Place(ctx, r.record)
}

// absent returns the names in Only that the record has no tool of.
func (r *run) absent() []string {
	return slices.DeleteFunc(slices.Clone(r.opts.Only), func(name string) bool {
		return slices.ContainsFunc(r.record.Tools, func(tool record.Tool) bool { return tool.Name == name })
	})
}

// checkOnly refuses a name that would leave nothing to check, before the whole site is tried in search of it.
func (r *run) checkOnly(ctx context.Context) error {
	const typos = 2
	for _, name := range r.opts.Only {
		switch index := r.indexOf(name); {
		case r.opts.Tools[name].Skip != "":
			return fmt.Errorf("the config skips %s. Take skip off to check it", record.Quote(name))
		case index >= 0 && r.record.Tools[index].Uncalled == record.Remote:
			return fmt.Errorf("%s is not marked read-only and the site is not on this machine. Give --allow-writes if its backend is disposable", name)
		}
	}
	for _, name := range r.absent() {
		missing, err := r.missing(ctx)
		if err != nil {
			return err
		}
		defined := slices.ContainsFunc(missing, func(m crawl.Missing) bool { return m.Tool.Name == name })
		for _, tool := range r.record.Tools {
			if !defined && levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(tool.Name)) <= typos {
				return fmt.Errorf("the site offers no tool named %s. Did you mean %s?", record.Quote(name), record.Quote(tool.Name))
			}
		}
	}
	return nil
}
