package plan

import (
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// session is one job under way.
type session struct {
	*Planner
	try Try
	// used is set once a call has been made, and dirty when the last one left something that the next could meet.
	used, dirty bool
	// ahead is the key of the route that repeats the last trial.
	ahead string
}

// call returns the move that calls a tool with a person who refuses.
func (w *session) call(s *subject, input json.RawMessage, sources map[string]string) record.Move {
	return record.Move{
		Tool: s.Tool.Ref, Input: input, Sources: sources, Witnesses: w.witnessesOf(s),
		Expect: s.Claim.With(input).Expectation(), Person: record.Person{Does: record.Decline},
	}
}

// experiment returns one that observes the last move of a route.
func experiment(purpose record.Purpose, way record.Route) record.Experiment {
	return record.Experiment{Purpose: purpose, Route: way.Before(), Move: way.Last()}
}

// make makes an experiment for a tool. It returns nil if the route did not lead to the tool.
func (w *session) make(s *subject, e record.Experiment) *record.Trial {
	if e.Watched == (record.Ref{}) {
		e.Watched = s.Tool.Ref
	}
	if e.Witnesses == nil {
		e.Witnesses = w.witnessesOf(s)
	}
	isHere := func(route record.Route) bool { return route.Key() == e.Route.Key() }
	e.Offered = e.Visitor != record.Anonymous && (isHere(s.Tool.Route) || slices.ContainsFunc(s.Tool.OtherRoutes, isHere))
	e.Control = s.first("control " + e.Route[:1].Key() + s.Tool.Route.Key() + record.Route(e.Witnesses).Key())
	// Once a call has shown all that is expected of it, it no longer matters where another stops.
	settled := s.conduct.Doubt == nil && (!s.Claim.With(e.Move.Input).Grave() || s.conduct.Weight == effect.Consequential && s.conduct.Act.Grade() >= effect.Data)
	e.Cover = e.Cover || e.Purpose == record.Forbidden || !settled && slices.Contains([]record.Purpose{record.Plain, record.Look, record.Sample, record.Bypass}, e.Purpose)
	e.CoverLoad = e.Cover && s.blind
	e.Fresh = e.Fresh || w.dirty && !e.Onward && e.Route.Key() != w.ahead
	trial := w.try(e)
	if w.dirty, w.ahead = false, ""; e.Fresh {
		w.used = false
	}
	if trial != nil && trial.Reply.Status == record.Absent {
		s.Tool.Looks = append(s.Tool.Looks, *trial)
		return nil
	}
	return trial
}

// run makes an experiment in which the tool is called, or one of the page's controls pressed, and keeps its trial.
func (w *session) run(s *subject, e record.Experiment) *effect.Seen {
	trial := w.make(s, e)
	if trial == nil {
		return nil
	}
	// What a tool seems to do on a page that has been in use may come of that use, so it must do so on a fresh one.
	// A call is also made again when the code that answered could not be seen into.
	seen := s.Read(trial)
	blinded := !s.blind && seen.Blind() && (e.Purpose != record.Forbidden || len(seen.Signs) > 0 && seen.Question == nil)
	if s.blind = s.blind || blinded; blinded || w.used && s.surprises(seen) {
		if e.Fresh, e.Onward = true, false; trial.Control {
			s.Tool.Looks = append(s.Tool.Looks, record.Trial{Experiment: record.Experiment{Purpose: record.Look, Witnesses: trial.Witnesses}, Idle: trial.Idle})
		}
		return w.run(s, e)
	}
	if e.Move.Tool == s.Tool.Ref {
		s.Tool.Trials = append(s.Tool.Trials, *trial)
	} else {
		s.Tool.Looks = append(s.Tool.Looks, *trial)
	}
	s.Seen = append(s.Seen, seen)
	s.conduct = s.Conduct()
	w.used, w.dirty = true, seen.Changed() || !s.Claim.Reader && seen.Left()
	if !e.Onward {
		w.ahead = trial.Path().Key()
	}
	return seen
}

// surprises reports whether a call that was expected to leave data alone did not.
func (s *subject) surprises(seen *effect.Seen) bool {
	trial := seen.Trial
	reached := slices.ContainsFunc(trial.Exchanges, record.Exchange.MayHaveWritten)
	return (s.Claim.Reader || trial.Onward && trial.Purpose == record.Plain) && (seen.Changed() || trial.Onward && seen.Question != nil) && !reached && !trial.RowsCompared
}

// onlyShows reports whether a tool has run its course, and has changed no data and asked nothing. Its further calls
// are made for their replies, and need no fresh page.
func (s *subject) onlyShows() bool {
	return s.conduct.Doubt == nil && !s.Claim.Grave() && s.conduct.Question == nil && !s.anyCall((*effect.Seen).Changed)
}

// look returns what the page holds at the end of a route, or nil if the tool is not offered there.
func (w *session) look(s *subject, e record.Experiment) *record.Trial {
	e.Purpose = record.Look
	trial := w.make(s, e)
	if trial != nil {
		s.Read(trial)
		s.Tool.Looks = append(s.Tool.Looks, *trial)
	}
	return trial
}

// candidates returns calls of a tool at the end of a route, the likeliest to work first.
func (w *session) candidates(s *subject, where record.Experiment) (calls []record.Move) {
	var sources map[string]string
	pool := w.pool
	if s.spec.HasFields() {
		here := w.look(s, where)
		if here == nil {
			return nil
		}
		pool, sources = pool.Clone(), here.Holdings
		for source, output := range sources {
			if w.outputs[source] != output {
				pool.Add(source, output)
			}
		}
	}
	if given := s.Tool.Config.Input; given != nil {
		calls = append(calls, w.call(s, given, sources))
	}
	for _, input := range s.spec.Candidates(pool, w.site.Began) {
		calls = append(calls, w.call(s, input, sources))
	}
	return calls
}
