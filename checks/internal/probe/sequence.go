package probe

import (
	"context"
	"fmt"
	"slices"

	"github.com/org/webmcp-check/checks/internal/conduct"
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
	lightHelperLimit = 2
)

// helper is a call that works, and so may be what another tool needs first.
type helper struct {
	subject *subject
	works   route
	words   lang.Words
}

// sequence tries the tools that have not got to their effect, or to any data, after calls of other tools.
func (p *Probe) sequence(ctx context.Context) error {
	known := -1
	for range sequenceRounds {
		var helpers []helper
		progress := 0
		for _, s := range p.callable(func(s *subject) bool { return s.works != nil }) {
			if progress++; s.effective {
				progress++
			}
			// A search that keeps its results may be what a choice among them needs.
			touches := slices.ContainsFunc(p.evidenceOf(s).Trials, func(trial record.Trial) bool { return len(trial.Changes) > 0 || trial.Navigated != "" })
			if touches || !p.witnesses.members[s] && !s.claim.Reader {
				helpers = append(helpers, helper{s, s.works, lang.Split(s.tool.Name)})
			}
		}
		if progress == known {
			return nil
		}
		known = progress
		wanting := p.callable(p.wants)
		routes := map[*subject][]route{}
		for _, s := range wanting {
			var err error
			if routes[s], err = p.routesTo(s, helpers); err != nil {
				return err
			}
		}
		err := p.eachSubject(ctx, wanting, func(l *lane, ctx context.Context, s *subject) error {
			for _, way := range routes[s] {
				if s.tried[way.key()] || !l.wants(s) {
					continue
				}
				s.tried[way.key()] = true
				if err := l.pursue(ctx, s, way, routeInputLimit); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// wants reports whether a tool may do more after other calls than it has so far.
func (p *Probe) wants(s *subject) bool {
	switch {
	case !s.explored || s.stuck():
		return false
	case s.effective:
		read := p.conductOf(s)
		return s.claim.Grave() && read.Question == nil && read.Act != nil && read.Act.Faint()
	case s.claim.Writes():
		return s.claim.Grave() || !slices.ContainsFunc(s.tool.Trials, func(trial record.Trial) bool { return trial.Held || trial.Navigated != "" })
	}
	return !slices.ContainsFunc(s.tool.Trials, func(trial record.Trial) bool {
		return trial.Held || conduct.Worked(trial.Reply) && (!inputs.Empty(trial.Reply.Text) || !s.fields.required)
	})
}

// routesTo returns the routes after which to try a tool, the likeliest first.
func (p *Probe) routesTo(s *subject, helpers []helper) ([]route, error) {
	if after := p.opts.Tools[s.tool.Name].After; len(after) > 0 {
		return p.configuredRoute(s, after)
	}
	wanted := s.tool.Name + " " + s.tool.Description
	if last := len(s.tool.Trials) - 1; last >= 0 {
		wanted = s.tool.Trials[last].Reply.Text[:min(len(s.tool.Trials[last].Reply.Text), 300)] + " " + wanted
	}
	need := lang.Split(wanted)
	scores := map[*subject]int{}
	helpers = slices.DeleteFunc(slices.Clone(helpers), func(h helper) bool {
		claim := h.subject.claim
		score := 3*h.words.Shared(need) + map[lang.Class]int{lang.Create: 4, lang.Commit: 3, lang.Act: 2, lang.Edit: 1, lang.Show: 1}[claim.Verb]
		if claim.Verb == lang.Create && h.words.Has(lang.Holding) {
			score += 3
		}
		scores[h.subject] = score
		return claim.Destroys || h.words.Has(lang.Leave) || slices.ContainsFunc(h.works, func(taken step) bool { return taken.subject != nil && taken.subject.tool.Name == s.tool.Name })
	})
	slices.SortStableFunc(helpers, func(a, b helper) int { return scores[b.subject] - scores[a.subject] })
	limit := lightHelperLimit
	if s.claim.Grave() {
		limit = helperLimit
	}
	helpers = helpers[:min(len(helpers), limit)]

	routes := slices.Clone(s.otherRoutes)
	var together route
	for _, h := range helpers {
		routes = append(routes, h.works.join(s.route))
		if len(p.byName[s.tool.Name]) == 1 && (h.works[0].key() != s.route[0].key() || len(s.route) > 1) {
			// The tool may be offered where the helper ends, too.
			routes = append(routes, h.works)
		}
		if !h.subject.claim.Grave() {
			together = together.join(h.works)
		}
	}
	if len(together) > 0 && s.claim.Grave() {
		routes = slices.Insert(routes, min(len(routes), len(s.otherRoutes)+1), together.join(s.route))
	}
	return routes, nil
}

// configuredRoute returns the route that the config gives, once the tools that it names have been explored.
func (p *Probe) configuredRoute(s *subject, after []string) ([]route, error) {
	var way route
	for _, name := range after {
		if len(p.byName[name]) == 0 {
			return nil, fmt.Errorf("the config puts %s after %s, which the site does not offer. Its tools are: %s", s.tool.Name, name, p.toolNames())
		}
		first := p.byName[name][0]
		if first.works == nil {
			return []route{s.route}, nil
		}
		way = way.join(first.works)
	}
	return []route{way.join(s.route)}, nil
}
