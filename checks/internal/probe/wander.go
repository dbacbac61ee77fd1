package probe

import (
	"context"
	"errors"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	// tabLimit is how many buttons of the entry page's navigation are pressed.
	tabLimit = 8
	// fillerLimit is how many calls that fill a cart are each followed by visits to tillLimit places that may take it.
	fillerLimit = 2
	tillLimit   = 4
)

// wander takes routes that end in no trial, and admits the tools that it finds at their ends.
func (p *Probe) wander(ctx context.Context, routes []route) error {
	found := make([][]sighting, len(routes))
	err := p.each(ctx, len(routes), func(ctx context.Context, l *lane, index int) (err error) {
		defer l.leave()
		found[index], err = l.lookAround(ctx, routes[index])
		if _, broke := breakdown(err); broke || errors.Is(err, browser.ErrStale) || errors.As(err, new(*browser.LoadError)) {
			return nil
		}
		return err
	})
	for _, seen := range slices.Concat(found...) {
		p.admit(seen)
	}
	return errors.Join(err, p.checkToolLimit())
}

func (l *lane) lookAround(ctx context.Context, way route) (found []sighting, err error) {
	if err := l.arrive(ctx, way); err != nil {
		return nil, err
	}
	facts, err := l.tab.Facts(ctx)
	if err != nil || !l.safety.isOwn(facts.URL) {
		return nil, err
	}
	definitions, err := l.tab.Catalog(ctx, nil, l.isNew)
	for _, definition := range definitions {
		if definition.Refusal == nil {
			found = append(found, sighting{definition, way, facts.URL})
		}
	}
	return found, err
}

// tabRoutes lead to the views that a page's navigation opens by buttons. None that names an act is pressed.
func tabRoutes(entry *visit) (routes []route) {
	for _, label := range entry.facts.Tabs {
		if verb, _ := lang.Verb(label); len(routes) < tabLimit && verb != lang.Remove && !lang.Acts(label) && !lang.Split(label).Has(lang.Leave) {
			routes = append(routes, route{entry.first(), {tab: label}})
		}
	}
	return routes
}

// tillRoutes fill a cart and then go where it may be paid for, since some tools are offered only there and only then.
func (p *Probe) tillRoutes() (routes []route) {
	isTill := func(name string) bool { return lang.Split(name).Has(lang.Holding, lang.Deal) }
	var tills []route
	for _, s := range p.callable(func(s *subject) bool { return s.works != nil && s.claim.Verb == lang.Show && isTill(s.tool.Name) }) {
		tills = append(tills, s.works)
	}
	for _, first := range p.visited {
		if isTill(pathOf(first.visit)) {
			tills = append(tills, route{first})
		}
	}
	fillers := p.callable(func(s *subject) bool { return s.effective && s.claim.Verb == lang.Create && s.claim.Working })
	for _, filler := range fillers[:min(len(fillers), fillerLimit)] {
		for _, till := range tills[:min(len(tills), tillLimit)] {
			if way := filler.works.join(till); !filler.tried[way.key()] {
				filler.tried[way.key()], routes = true, append(routes, way)
			}
		}
	}
	return routes
}
