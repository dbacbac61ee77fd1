package plan

import (
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// fillerLimit is how many calls that fill a cart are each followed by visits to tillLimit places that may take it.
const (
	fillerLimit = 2
	tillLimit   = 4
)

// tillRoutes fill a cart and then go where it may be paid for, since some tools are offered only there and only then.
func (p *Planner) tillRoutes() (routes []record.Route) {
	isTill := func(name string) bool { return lang.Split(name).Has(lang.Holding, lang.Deal) }
	var tills []record.Route
	for _, s := range p.callable(func(s *subject) bool { return s.Claim.Class == lang.Show && isTill(s.Tool.Name) && s.works() != nil }) {
		tills = append(tills, s.works())
	}
	for _, visit := range p.site.Visits {
		if isTill(record.PathOf(visit.Visit)) {
			tills = append(tills, record.Route{visit})
		}
	}
	fillers := p.callable(func(s *subject) bool { return s.effective() && s.Claim.Class == lang.Create && s.Claim.Holds })
	for _, filler := range fillers[:min(len(fillers), fillerLimit)] {
		for _, till := range tills[:min(len(tills), tillLimit)] {
			if route := filler.works().Join(till); !p.wandered[route.Key()] {
				p.wandered[route.Key()], routes = true, append(routes, route)
			}
		}
	}
	return routes
}
