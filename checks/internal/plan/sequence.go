package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// sequenceRounds bounds how long a chain of calls can grow, each of which needs the one before.
	sequenceRounds = 4
	// helperLimit is how many other tools are tried before one that is expected to be consequential, and
	// lightHelperLimit before any other.
	helperLimit      = 6
	lightHelperLimit = 3
)

// sequence tries the tools that have not got to their effect, or to any data, after calls of other tools. That is
// likelier to help than the rest of a tool's inputs, which come after it.
func (p *Planner) sequence() {
	p.chain()
	if p.resume() {
		p.chain()
	}
}

func (p *Planner) chain() {
	known := -1
	for range sequenceRounds {
		working := p.callable(func(s *subject) bool { return s.works() != nil })
		// A search that keeps its results may be what a choice among them needs.
		helpers := slices.DeleteFunc(slices.Clone(working), func(s *subject) bool {
			return !s.conduct.Stirred && s.mayWitness() && !s.anyCall(func(seen *effect.Seen) bool { return len(seen.Changes) > 0 })
		})
		progress := len(working) + len(p.callable((*subject).effective))
		if progress == known {
			return
		}
		known = progress
		routes := map[*subject][]record.Route{}
		wanting := p.callable(func(s *subject) bool {
			if s.wants() {
				routes[s] = slices.DeleteFunc(p.routesTo(s, helpers), func(route record.Route) bool {
					return s.tried[route.Key()] || s.paused != nil && route.Key() == s.Tool.Route.Key()
				})
			}
			return len(routes[s]) > 0
		})
		p.each(wanting, func(w *session, s *subject) {
			for _, route := range routes[s] {
				if s.wants() && s.first(route.Key()) {
					w.pursue(s, route, routeInputLimit)
				}
			}
			w.goOnward(s)
		})
	}
}

// wants reports whether a tool may do more after other calls than it has so far.
func (s *subject) wants() bool {
	c := &s.conduct
	switch {
	case !s.explored || s.stuck():
		return false
	case s.effective():
		// Taking away from nothing draws the page anew, and shows nothing of what it does.
		expectsMore := s.Claim.Grave() || s.Claim.Class == lang.Remove || s.Claim.Class == lang.Destroy
		return expectsMore && c.Question == nil && c.Act.Grade() < effect.Data
	case s.Claim.Writes():
		return s.Claim.Grave() || !s.anyCall((*effect.Seen).Held)
	}
	return !s.anyCall(func(seen *effect.Seen) bool {
		return seen.Held() || worked(seen) && (!inputs.Empty(seen.Reply.Text) || !s.spec.Requires())
	})
}

// routesTo returns the routes after which to try a tool, the likeliest first.
func (p *Planner) routesTo(s *subject, helpers []*subject) []record.Route {
	if len(s.Tool.Config.After) > 0 {
		return []record.Route{p.configuredRoute(s)}
	}
	helpers = rankHelpers(s, helpers)
	var routes []record.Route
	var together record.Route
	for _, helper := range helpers {
		works := helper.works()
		routes = append(routes, works.Join(s.Tool.Route))
		if p.named(s.Tool.Name) == s && (works[0].Key() != s.Tool.Route[0].Key() || len(s.Tool.Route) > 1) {
			// The tool may be offered where the helper ends, too.
			routes = append(routes, works)
		}
		if !helper.Claim.Grave() {
			together = together.Join(works)
		}
	}
	if len(together) > 0 {
		routes = slices.Insert(routes, 1, together.Join(s.Tool.Route))
	}
	return slices.Insert(routes, min(len(routes), 1), s.Tool.OtherRoutes...)
}

// rankHelpers returns the few tools that are likeliest to give another what it needs.
func rankHelpers(s *subject, helpers []*subject) []*subject {
	const heard = 300
	wanted := s.Tool.Name + " " + s.Tool.Description
	if last := len(s.Seen) - 1; last >= 0 {
		wanted = s.Seen[last].Reply.Text[:min(len(s.Seen[last].Reply.Text), heard)] + " " + wanted
	}
	need := lang.Split(wanted)
	scores := map[*subject]int{}
	helpers = slices.DeleteFunc(slices.Clone(helpers), func(helper *subject) bool {
		claim := helper.Claim
		scores[helper] = 4*helper.words.Shared(need) + map[lang.Class]int{lang.Create: 4, lang.Commit: 3, lang.Act: 2, lang.Edit: 1, lang.Show: 1}[claim.Class]
		if act := helper.conduct.Act; act.Adds() {
			scores[helper] += 3 + 4*min(s.words.Shared(act.Words()), 1)
		}
		if helper.Tool.Route[0].Key() == s.Tool.Route[0].Key() {
			scores[helper] += 5
		}
		if !helper.effective() || helper.conduct.Act.Grade() < effect.Value {
			scores[helper] -= 2
		}
		if claim.Class == lang.Create && claim.Holds {
			scores[helper] += 3
		}
		// What takes something away helps only a tool that brings it back.
		return claim.Stake == lang.Destruction && s.Claim.Class != lang.Edit || helper.words.Has(lang.Leave) || helper.works().Calls(s.Tool.Name)
	})
	slices.SortStableFunc(helpers, func(a, b *subject) int { return scores[b] - scores[a] })
	if s.Claim.Grave() {
		return helpers[:min(len(helpers), helperLimit)]
	}
	return helpers[:min(len(helpers), lightHelperLimit)]
}

// named returns the first tool of a name, or nil.
func (p *Planner) named(name string) *subject {
	if at := slices.IndexFunc(p.subjects, func(s *subject) bool { return s.Tool.Name == name && s.Tool.Refusal == nil }); at >= 0 {
		return p.subjects[at]
	}
	return nil
}

// configuredRoute returns the route that the config gives, once the tools that it names work.
func (p *Planner) configuredRoute(s *subject) (route record.Route) {
	for _, name := range s.Tool.Config.After {
		first := p.named(name)
		if first == nil || first.works() == nil {
			return s.Tool.Route
		}
		route = route.Join(first.works())
	}
	return route.Join(s.Tool.Route)
}
