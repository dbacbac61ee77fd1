package plan

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// inputLimit is how many inputs are tried where a tool is found, and routeInputLimit after each sequence of calls.
	inputLimit      = 30
	routeInputLimit = 4
	// firstTrials is how many trials a tool gets before the others have had their first.
	firstTrials = 9
	// spareInputs is how many more are tried after one that left only traces, or that led to another page.
	spareInputs = 3
)

// explore makes the first trials of tools. Those that may be witnesses come first, and of them those that need no
// input, since each round gives the next its arguments and its witnesses.
func (p *Planner) explore(fresh []*subject) {
	var bare, readers, others []*subject
	for _, s := range fresh {
		s.explored = true
		switch {
		case len(s.Tool.Config.After) > 0:
		case !s.mayWitness():
			others = append(others, s)
		default:
			if readers = append(readers, s); !s.spec.Requires() {
				bare = append(bare, s)
			}
		}
	}
	p.together(bare, (*session).greet)
	// A site's only tool keeps no other waiting.
	start := func(w *session, s *subject) { w.start(s, len(fresh) > 1) }
	inputCount := func(s *subject) int { return min(len(s.spec.Candidates(p.pool, p.site.Began)), firstTrials) }
	p.sharing(readers, inputCount, start)
	// One reader's ids may come from another of the same round.
	p.sharing(slices.DeleteFunc(readers, func(s *subject) bool { return !s.spec.Requires() || s.works() != nil || s.paused != nil }), inputCount, start)
	// Those that are likely to ask take longest.
	slices.SortStableFunc(others, func(a, b *subject) int { return cmp.Compare(b.expectedTrials(), a.expectedTrials()) })
	p.each(others, start)
	p.sharing(p.callable(func(s *subject) bool { return s.paused != nil && s.mayWitness() }), func(s *subject) int { return len(s.paused.queue) }, (*session).resume)
}

func (s *subject) expectedTrials() int {
	if s.Claim.Grave() || s.Tool.Form != nil {
		return firstTrials
	}
	return 1
}

// start pursues a tool where it was found. With others waiting for their first trial, it pauses short of its tenth.
func (w *session) start(s *subject, waiting bool) {
	chase := w.pursuitOf(s, s.Tool.Route, inputLimit)
	if w.advance(s, chase, func() bool { return waiting && len(s.Tool.Trials) >= firstTrials }) {
		s.paused = chase
		return
	}
	w.goOnward(s)
}

// resume finishes the pursuits that have paused, and reports whether there were any.
func (p *Planner) resume() bool {
	paused := p.callable(func(s *subject) bool { return s.paused != nil })
	p.each(paused, (*session).resume)
	return len(paused) > 0
}

// resume goes on with a paused pursuit. Unless the tool has acted since, it also gets the ids that have come up.
func (w *session) resume(s *subject) {
	chase := s.paused
	if s.paused = nil; !s.effective() && !s.Claim.Reader {
		chase.queue = append(chase.queue, w.candidates(s, record.Experiment{Route: chase.route})...)
	}
	w.advance(s, chase, func() bool { return false })
	w.goOnward(s)
}

// greet calls a tool once, with no input.
func (w *session) greet(s *subject) {
	way := s.Tool.Route.With(w.call(s, json.RawMessage("{}"), nil))
	// Where all that it can reach was in sight, witnesses would see no more. They do see a server.
	if seen := w.attempt(s, way, nil); seen != nil && !s.effective() && !s.stuck() && (w.site.WritesAllowed || seen.Inquired || len(seen.Unread) > 0 || !seen.Repeated) {
		delete(s.tried, attemptKey(way))
	}
}
