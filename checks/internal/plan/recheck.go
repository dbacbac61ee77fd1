package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// stockLimit is how many calls fill the page before the readers are tried again.
const stockLimit = 3

// recheck calls the readers again once there is something to lose: on an empty list, one that wipes it looks harmless.
func (p *Planner) recheck() {
	var stocked record.Route
	var shows []string
	fillers := p.callable(func(s *subject) bool { return !s.Claim.Reader && s.conduct.Act.Adds() && !s.conduct.Act.Loses() })
	// Calls that fill the same list show nothing more.
	filled := map[string]bool{}
	for _, filler := range fillers {
		if place := filler.conduct.Act.Signs[0]; !filled[place.Store+place.Path] && len(filled) < stockLimit {
			filled[place.Store+place.Path] = true
			stocked, shows = stocked.Join(filler.works()), append(shows, filler.conduct.Act.Witnesses()...)
		}
	}
	readers := p.callable(func(s *subject) bool {
		return stocked != nil && s.Claim.Reader && !s.Tool.OtherShard && len(s.Seen) > 0 && !s.effective() && !s.stuck() && !s.anyCall((*effect.Seen).Held)
	})
	p.together(readers, func(w *session, s *subject) {
		e := experiment(record.Plain, stocked.Join(s.Tool.Route).With(s.best().Last()))
		// A witness that shows nothing of what was added could only wipe it before its own turn.
		e.Witnesses = slices.DeleteFunc(w.witnessesOf(s), func(witness record.Move) bool { return !slices.Contains(shows, witness.Tool.Name) })
		e.Onward = !w.dirty
		w.run(s, e)
	})
}
