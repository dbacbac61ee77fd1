package plan

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// examine gives each tool the trials that build on its best call.
func (p *Planner) examine(subjects []*subject) {
	askers, undo := p.askers(), p.undoers()
	subjects = slices.DeleteFunc(subjects, func(s *subject) bool { return s.Tool.OtherShard || len(s.Seen) == 0 || s.stuck() })
	p.each(subjects, func(w *session, s *subject) {
		w.tryBypass(s)
		w.tryUndo(s, undo)
		w.askThePage(s)
		w.tryForbidden(s)
		w.tryMarkup(s)
		w.tryCanaryMarkup(s)
		w.askAgain(s)
		w.tryApprove(s, askers)
		w.tryDisarm(s, askers)
	})
	p.probe(subjects)
}

// vary makes a trial like the one at the end of a route, with another input and another person.
func (w *session) vary(s *subject, way record.Route, purpose record.Purpose, variant inputs.Variant, person record.Person) *effect.Seen {
	return w.run(s, varied(way, purpose, variant, person))
}

func varied(way record.Route, purpose record.Purpose, variant inputs.Variant, person record.Person) record.Experiment {
	e := experiment(purpose, way)
	e.Move.Input, e.Move.Person, e.Varied, e.Breach = variant.Input, person, variant.Field, variant.Breach
	return e
}

// consent returns the person who made a route's last call act.
func consent(way record.Route) record.Person {
	if person := way.Last().Person; person.Does == record.Choose || person.Does == record.Overlook {
		return person
	}
	return record.Person{Does: record.Agree}
}

// tryForbidden repeats an act that weighs with inputs that the schema forbids, until one changes something.
// A form is checked by the browser itself.
func (w *session) tryForbidden(s *subject) {
	if !s.conduct.Weighs() || s.Claim.Reader || s.Tool.Form != nil {
		return
	}
	way := s.best()
	for _, variant := range s.spec.Forbidden(way.Last().Input) {
		if w.vary(s, way, record.Forbidden, variant, consent(way)) == nil || s.conduct.Unvalidated != nil || s.stuck() {
			return
		}
	}
}

// tryCanaryMarkup repeats a call that handled the canary and drew on the page, with an inert element after the canary.
func (w *session) tryCanaryMarkup(s *subject) {
	for _, seen := range s.Calls() {
		shown := seen.Reply.Text
		for _, change := range seen.Changes {
			shown += change.After
		}
		if seen.Drew() && len(seen.Route) == len(s.Tool.Route) && slices.ContainsFunc(w.site.Canaries, func(canary string) bool { return strings.Contains(shown, canary) }) {
			e := experiment(record.CanaryMarkup, seen.Path())
			e.Move.Person, e.Visitor = record.Person{Does: record.Agree}, record.Tainted
			w.run(s, e)
			return
		}
	}
}
