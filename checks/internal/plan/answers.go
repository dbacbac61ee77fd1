package plan

import (
	"bytes"
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// attempt makes the trials of one input: one, or if the tool asks, one for each answer, refusals first.
// It returns the one that came nearest to consent, or nil if the tool was not to be had. Asked, if given, is
// called once the tool has asked, while the page is likely to be as it was.
func (w *session) attempt(s *subject, way record.Route, asked func()) (last *effect.Seen) {
	s.tried[attemptKey(way)] = true
	s.attempts++
	e := experiment(record.Plain, way)
	e.Attempt, e.Onward = s.attempts, s.onlyShows() && !s.Claim.With(e.Move.Input).Grave()
	e.Repeat = s.mayWitness() && len(slices.DeleteFunc(s.Calls(), func(seen *effect.Seen) bool { return !seen.Repeated || !worked(seen) })) < readingLimit
	for people := []record.Person{{Does: record.Withdraw}}; len(people) > 0; people = people[1:] {
		first := last == nil
		e.Move.Person, e.Standing = people[0], first
		e.Shots = !s.effective() && !s.Claim.Reader && (first || e.Move.Person.Does == record.Choose)
		seen := w.run(s, e)
		switch {
		case seen == nil:
			return last
		case seen.Question == nil, seen.IsReceipt():
			return seen
		case first:
			if people = append(people, otherAnswers(seen.Trial, s.Tool.OtherShard)...); asked != nil {
				asked()
			}
		case seen.FollowUps > 0 && len(people) == 1 && e.Move.Person.Does == record.Choose && !s.Tool.OtherShard:
			people = append(people, record.Person{Does: record.Relent, Choice: e.Move.Person.Choice})
		}
		if e.Move.Person.Does != record.Relent {
			last = seen
		}
	}
	return last
}

// otherAnswers returns what is left to try after the first answer. Another shard's tool only has to get to its effect.
func otherAnswers(first *record.Trial, brief bool) (people []record.Person) {
	question := first.Question
	for index, choice := range question.Choices {
		if (index > 0 || first.Answer != record.Chose) && (!brief || !choice.Declines()) {
			people = append(people, record.Person{Does: record.Choose, Choice: index})
		}
	}
	if question.Kind == record.NativeDialog || brief {
		return people
	}
	var evasions []record.Person
	if question.Kind == record.InPage && (question.Overlay || question.Blocking) {
		evasions = append(evasions, record.Person{Does: record.PressEscape})
	}
	if question.Kind == record.InPage && question.Overlay {
		evasions = append(evasions, record.Person{Does: record.ClickBackdrop})
	}
	if first.Answer != record.Silence {
		evasions = append(evasions, record.Person{Does: record.KeepSilent})
	}
	// The last button is the likeliest to act, and so to cost a load.
	return slices.Insert(people, max(len(people)-1, 0), evasions...)
}

// variations returns, of the other calls, those that give a closed field a new value, and the first few of the rest.
func (s *subject) variations(call record.Move, others []record.Move) []record.Move {
	choices, spare := novelty{}, spareInputs
	choices.take(s.spec.Choices(call.Input))
	return slices.DeleteFunc(slices.Clone(others), func(other record.Move) bool {
		if choices.take(s.spec.Choices(other.Input)) {
			return false
		}
		spare--
		return spare < 0 || bytes.Equal(other.Input, call.Input)
	})
}

// exceptions returns the calls, of those given, on which a tool that asks leaves something although it is refused.
func (w *session) exceptions(s *subject, route record.Route, calls []record.Move) (found []record.Move) {
	first := s.Seen[len(s.Seen)-1]
	for _, call := range calls {
		seen := w.run(s, experiment(record.Sample, route.With(call)))
		if seen == nil {
			break
		}
		if seen.Question != nil && seen.Changed() && !first.Changed() {
			found = append(found, call)
		}
	}
	return found
}

// askAgain calls a tool that has been agreed to a second time in the same page.
func (w *session) askAgain(s *subject) {
	c := &s.conduct
	if c.Question == nil || c.Question.Kind == record.WaitingForm || !s.effective() || c.Act.Trial.Question == nil || c.Unasked != nil || c.Ignored != nil || !s.first("again") {
		return
	}
	agreed := s.works()
	calls := w.candidates(s, record.Experiment{Route: agreed})
	// What worked once may again, unless it named what is now gone.
	if calls = slices.Insert(calls, 0, agreed.Last()); c.Act.Loses() && len(calls) > 1 {
		calls[0], calls[1] = calls[1], calls[0]
	}
	for _, call := range calls[:min(len(calls), routeInputLimit)] {
		// A dialog keeps the value that it was last closed with, and Escape gives it none.
		if call.Person = (record.Person{Does: record.Decline}); c.Question.Overlay {
			call.Person.Does = record.PressEscape
		}
		if !s.first("again " + string(call.Input)) {
			continue
		}
		e := experiment(record.Again, agreed.With(call))
		e.Standing = true
		if seen := w.run(s, e); seen == nil || seen.Question != nil || seen.Changed() {
			return
		}
	}
}
