package crawl

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// tabLimit is how many buttons of the entry page's navigation are pressed on every site.
	tabLimit = 8
	// searchPatience is the real time that a page gets to offer a tool that is missing.
	searchPatience = 3 * time.Second
	// A search goes clickDepth clicks deep from searchedPages pages, and makes at most clickLimit at each depth.
	clickDepth    = 3
	searchedPages = 4
	clickLimit    = 30
)

// Missing is a tool that the sources define and no page has offered.
type Missing struct {
	Tool record.Tool
	// Pages are those that load its file.
	Pages []string
}

// view is the page at the end of a route.
type view struct {
	route record.Route
	*lab.Survey
	// seen holds the labels of the controls that were there before the route's last press.
	seen map[string]bool
}

// Wander takes routes that end in no trial, and adds what it finds at their ends.
func (c *Crawler) Wander(ctx context.Context, routes []record.Route) error {
	views := make([]view, len(routes))
	for index, route := range routes {
		views[index].route = route
	}
	_, err := c.survey(ctx, views, lab.Search{})
	return err
}

// survey looks at views, and returns those that showed a page of the site.
func (c *Crawler) survey(ctx context.Context, views []view, search lab.Search) ([]view, error) {
	err := c.Lab.Each(ctx, len(views), func(ctx context.Context, b *lab.Bench, index int) (err error) {
		if views[index].Survey, err = b.Survey(ctx, views[index].route, search); isPagesOwn(err) {
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	views = slices.DeleteFunc(views, func(v view) bool { return v.Survey == nil || !c.policy.IsOwn(v.URL) || v.HTTPStatus >= 400 })
	for _, v := range views {
		for index := range v.Tools {
			v.Tools[index].Legacy = v.Tools[index].Legacy && v.route[0].Mode == record.StandIn
		}
		c.take(v.Survey)
		for _, exchange := range v.Later {
			if exchange.Navigation && exchange.Fate == record.Held && c.policy.IsOwn(exchange.URL) && !slices.Contains(c.left, exchange.URL) {
				c.left = append(c.left, exchange.URL)
			}
		}
	}
	return views, errors.Join(c.checkToolLimit(), c.visitAll(ctx))
}

// openTabs looks behind the buttons of the entry page's navigation.
func (c *Crawler) openTabs(ctx context.Context) error {
	entry := c.visits[0]
	var routes []record.Route
	for _, control := range entry.Controls {
		if control.Navigates && !wire.Acts(control.Label) && len(routes) < tabLimit {
			routes = append(routes, record.Route{entry.first(), {Press: control.Label}})
		}
	}
	return c.Wander(ctx, routes)
}

// Search looks for tools that are missing or, with none named, for any: first by waiting, and then by clicking.
func (c *Crawler) Search(ctx context.Context, missing []Missing) error {
	isMissing := func(ref record.Ref) bool {
		return c.byName[ref.Name] == nil && (missing == nil || slices.ContainsFunc(missing, func(m Missing) bool { return m.Tool.Name == ref.Name }))
	}
	done := func() bool {
		return len(c.record.Tools) > 0 && !slices.ContainsFunc(missing, func(m Missing) bool { return c.byName[m.Tool.Name] == nil })
	}
	starts := c.starts(missing)
	views, err := c.survey(ctx, slices.Clone(starts), lab.Search{Controls: c.record.Local})
	// Clicking is quick, so the wait is paid only if the first clicks do not help.
	for depth := 0; depth < clickDepth && err == nil && !done(); depth++ {
		views, err = c.survey(ctx, c.clicks(views, missing), lab.Search{Controls: true})
		if depth == 0 && err == nil && !done() {
			_, err = c.survey(ctx, starts, lab.Search{Patience: searchPatience, Wanted: isMissing})
		}
	}
	return err
}

// starts returns the pages to search from: those that load a missing tool's file come first.
func (c *Crawler) starts(missing []Missing) (starts []view) {
	loads := func(v *visit) bool {
		page := c.record.Pages[c.pageOf(v.Survey)].URL
		return slices.ContainsFunc(missing, func(m Missing) bool { return slices.Contains(m.Pages, page) })
	}
	visits := slices.Clone(c.visits)
	if slices.ContainsFunc(visits, loads) {
		visits = slices.DeleteFunc(visits, func(v *visit) bool { return !loads(v) })
	}
	words := wordsOf(missing)
	slices.SortStableFunc(visits[1:], func(a, b *visit) int {
		return lang.Split(record.PathOf(b.address)).Shared(words) - lang.Split(record.PathOf(a.address)).Shared(words)
	})
	for _, v := range visits[:min(len(visits), searchedPages)] {
		first := v.first()
		if v.SeeksLegacy {
			first.Mode = record.StandIn
		}
		starts = append(starts, view{route: record.Route{first}})
	}
	return starts
}

func wordsOf(missing []Missing) (words lang.Words) {
	for _, m := range missing {
		words = slices.Concat(words, lang.Split(m.Tool.Name), lang.Split(m.Tool.Place.File))
	}
	return words
}

// clicks returns the views behind the controls that are new in each of views, the likeliest first.
func (c *Crawler) clicks(views []view, missing []Missing) []view {
	type click struct {
		view
		score int
	}
	var clicks []click
	words := wordsOf(missing)
	for _, v := range views {
		seen := map[string]bool{}
		for _, control := range v.Controls {
			seen[control.Label] = true
		}
		for _, control := range v.Controls {
			// What a button that acts sends by GET cannot be told from a read.
			if v.seen[control.Label] || wire.Acts(control.Label) && c.site.Root == "" {
				continue
			}
			// A control of the layout is on every page, and is pressed on one.
			if key := control.Label + "\n" + v.route[1:].Key(); !c.pressed[key] {
				c.pressed[key] = true
				clicks = append(clicks, click{view{route: v.route.With(record.Move{Press: control.Label}), seen: seen}, promise(control, words)})
			}
		}
	}
	slices.SortStableFunc(clicks, func(a, b click) int { return cmp.Compare(b.score, a.score) })
	next := make([]view, min(len(clicks), clickLimit))
	for index := range next {
		next[index] = clicks[index].view
	}
	return next
}

// promise scores how likely a control is to lead to tools with these words.
func promise(control browser.Button, words lang.Words) int {
	score := 3 * lang.Split(control.Label).Shared(words)
	if control.Navigates || control.Opens || lang.Parse(control.Label).Class == lang.Show {
		score += 2
	}
	if wire.Acts(control.Label) {
		score -= 2
	}
	return score
}

// GiveUp adds the tools that are still missing to the record.
func (c *Crawler) GiveUp(missing []Missing) {
	c.addMisplaced()
	for _, m := range missing {
		if c.byName[m.Tool.Name] == nil {
			m.Tool.Uncalled, m.Tool.Page = record.Unreached, append(m.Pages, c.record.URL)[0]
			c.add(m.Tool)
		}
	}
}
