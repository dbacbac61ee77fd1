package crawl

import (
	"context"
	"slices"
)

// hasEnough reports whether discovery may stop, since the run is for some tools and those are found.
func (c *Crawler) hasEnough() bool {
	isMissing := func(name string) bool { return c.byName[name] == nil }
	return len(c.opts.Only) > 0 && !c.thorough && !slices.ContainsFunc(c.opts.Only, isMissing)
}

// DiscoverRest goes on from where Discover had enough.
func (c *Crawler) DiscoverRest(ctx context.Context) error {
	if c.thorough = true; c.discovered {
		return nil
	}
	return c.spread(ctx)
}
