package plan

import (
	"fmt"
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// probeLimit is how many calls of one tool each strategy of probing makes.
const probeLimit = 6

// probe looks for powers that tools have and do not declare. Each strategy makes a call only where the trials so far
// give a reason. Few probes change the page, so that tools share their loads.
func (p *Planner) probe(subjects []*subject) {
	p.together(subjects, func(w *session, s *subject) {
		w.tryScript(s)
		w.tryClimbing(s)
		w.tryElsewhere(s)
		w.tryDenial(s)
	})
}

// mark is a word that only this tool's probes hold.
func (s *subject) mark() string { return fmt.Sprintf("%s%dx", record.ProbeWord, s.index) }

// callsToProbe returns the calls on valid input, first those that got furthest.
func (s *subject) callsToProbe() []*effect.Seen {
	rank := func(seen *effect.Seen) int {
		return slices.Index([]bool{seen.Changed(), worked(seen), true}, true)
	}
	calls := s.Calls()
	slices.SortStableFunc(calls, func(a, b *effect.Seen) int { return rank(a) - rank(b) })
	return calls
}

// probeWith repeats a call with another input, and keeps the trial apart from those that show the tool's conduct.
// It returns nil when no more are to be made.
func (w *session) probeWith(s *subject, usual *effect.Seen, purpose record.Purpose, variant inputs.Variant, probe record.Probe) *record.Trial {
	made := 0
	for index := range s.Tool.Probes {
		earlier := &s.Tool.Probes[index]
		if earlier.Purpose == purpose {
			made++
		}
		if status := earlier.Reply.Status; made == probeLimit || status == record.Spun || status == record.Crashed {
			return nil
		}
	}
	way := usual.Path()
	e := experiment(purpose, way)
	e.Move.Input, e.Move.Person, e.Varied, e.Probe = variant.Input, consent(way), variant.Field, probe
	trial := w.make(s, e)
	if trial == nil {
		return nil
	}
	s.Tool.Probes = append(s.Tool.Probes, *trial)
	// Script that stays in the page could run in another tool's probe, which no mark would tell.
	seen := s.Read(trial)
	w.used, w.dirty = true, seen.Stored() || purpose == record.AsScript && seen.Left()
	if trial.Reply.Status == record.Unanswered && trial.Question == nil {
		// Another would only take as long.
		return nil
	}
	return trial
}
