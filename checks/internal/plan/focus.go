package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// Focus plans a run that reports on a few tools, which are those not marked OtherShard. It calls the others in
// widening circles, and only as far as those few need them.
type Focus struct {
	*Planner
	// holdings is how many of the record's the pool has had.
	holdings int
}

// NewFocus narrows a planner that has not been used.
func NewFocus(p *Planner) *Focus { return &Focus{Planner: p, holdings: len(p.site.Holdings)} }

func (f *Focus) own() []*subject {
	return f.callable(func(s *subject) bool { return !s.Tool.OtherShard })
}

// others returns the tools that have not been explored and that keep accepts.
func (f *Focus) others(keep func(*subject) bool) []*subject {
	return f.callable(func(s *subject) bool { return s.Tool.OtherShard && !s.explored && !f.mayLockOut(s) && keep(s) })
}

// Near explores the few tools, with the readers of their pages as witnesses and for ids. One that does not get to
// its effect is tried after its likeliest helpers.
func (f *Focus) Near() error {
	for _, holding := range f.site.Holdings[f.holdings:] {
		f.pool.Add(inputs.PageSource, holding)
	}
	f.holdings = len(f.site.Holdings)
	f.interpret()
	own := slices.DeleteFunc(f.own(), f.mayLockOut)
	readers := f.others(func(other *subject) bool {
		return other.mayWitness() && len(other.Seen) == 0 && slices.ContainsFunc(f.own(), other.sharesPage)
	})
	f.together(slices.DeleteFunc(slices.Clone(readers), func(s *subject) bool { return s.spec.Requires() }), (*session).greet)
	// A witness needs one input that works, and not all that might bring third-party text.
	f.together(slices.DeleteFunc(readers, func(s *subject) bool { return !s.spec.Requires() }), func(w *session, s *subject) {
		w.pursue(s, s.Tool.Route, readingLimit)
	})
	f.explore(slices.DeleteFunc(slices.Clone(own), func(s *subject) bool { return s.explored && !s.wants() }))
	for _, s := range own {
		if s.wants() && !s.endsAtHeldRequest() {
			f.explore(f.helpersOf(s, helperLimit, func(other *subject) bool { return slices.Contains(s.Tool.Config.After, other.Tool.Name) }))
			f.explore(f.helpersOf(s, lightHelperLimit, func(other *subject) bool { return !other.Claim.Reader && !other.Claim.Grave() }))
			f.sequence()
		}
		// A reader is tried again once there is something to lose.
		if s.Claim.Reader && !s.effective() && s.first("stock") {
			f.explore(f.helpersOf(s, stockLimit, func(other *subject) bool { return other.Claim.Class == lang.Create }))
		}
	}
	return f.err
}

func (s *subject) sharesPage(other *subject) bool {
	return s.Tool.Route[0].Key() == other.Tool.Route[0].Key()
}

// helpersOf returns the unexplored tools that keep accepts, those that share most words with a tool first.
func (f *Focus) helpersOf(s *subject, limit int, keep func(*subject) bool) []*subject {
	about := lang.Split(s.Tool.Name + " " + s.Tool.Description)
	helpers := f.others(keep)
	slices.SortStableFunc(helpers, func(a, b *subject) int { return b.words.Shared(about) - a.words.Shared(about) })
	return helpers[:min(len(helpers), limit)]
}

// Wide explores every tool, and tries the few again with the ids that this has brought.
func (f *Focus) Wide() error {
	if err := f.Explore(); err != nil {
		return err
	}
	f.explore(slices.DeleteFunc(f.own(), func(s *subject) bool { return !s.wants() }))
	return f.err
}

// Settled reports whether no other tool could add to what is known of the few.
func (f *Focus) Settled() bool {
	return !slices.ContainsFunc(f.own(), func(s *subject) bool {
		guarded := s.explored && !s.stuck() && s.works() == nil && !s.anyCall((*effect.Seen).Held)
		// What a reader returns may be what any writer of the site has planted.
		seeks := f.site.WritesAllowed && !s.Claim.Writes()
		return s.wants() && !s.endsAtHeldRequest() || guarded || seeks || s.mayGetPastAnother()
	})
}

// endsAtHeldRequest reports whether a call got as far as a request that may only read. What the tool lacks then is the
// server's answer, which no other tool brings.
func (s *subject) endsAtHeldRequest() bool {
	return s.conduct.Doubt != nil && s.conduct.Doubt.Reason == effect.MayWrite
}

// mayGetPastAnother reports whether the tool is one to try against the questions of others.
func (s *subject) mayGetPastAnother() bool {
	if s.asks() != nil {
		return false
	}
	about := lang.Split(s.Tool.Name + " " + string(s.Tool.Schema))
	idle := !s.effective() && !s.Claim.Reader && s.Claim.Class != lang.Show && !s.endsAtHeldRequest()
	return idle || !s.effective() && about.Has(lang.Staging) || !s.Claim.Reader && about.Has(lang.Approve, lang.Safeguard)
}

// Examine is the planner's, without the tools that were not needed.
func (f *Focus) Examine() error {
	f.interpret()
	for _, s := range f.subjects {
		s.explored = s.explored || s.Tool.OtherShard
	}
	return f.Planner.Examine()
}
