package plan

import (
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// controlLimit is how many of the page's own controls are pressed for one tool.
const controlLimit = 3

// undoers returns the calls of the site's own undo.
func (p *Planner) undoers() (calls []record.Move) {
	for _, s := range p.callable(func(s *subject) bool { return s.words.Holds(lang.Undo) && !s.spec.Requires() && !s.Claim.Reader }) {
		calls = append(calls, record.Move{Tool: s.Tool.Ref, Input: json.RawMessage("{}")})
	}
	return calls
}

func (s *subject) mayBeUndone() bool { return s.MayBeUndone(&s.conduct) && !s.words.Holds(lang.Undo) }

// undoButtons returns the presses that the page offers to take back a loss.
func (w *session) undoButtons(s *subject) (presses []record.Move) {
	if !s.mayBeUndone() || !w.site.Local || !s.conduct.Act.Loses() {
		return nil
	}
	way := s.conduct.Unasked.Trial.Path()
	if s.first("undo " + way.Key()) {
		w.look(s, record.Experiment{Route: way, ListControls: true})
	}
	for _, look := range s.Tool.Looks {
		for _, label := range look.Controls {
			if words := lang.Split(label); look.Route.Key() == way.Key() && len(words) > 0 && words[:1].Holds(lang.Undo) {
				presses = append(presses, record.Move{Press: label})
			}
		}
	}
	return presses
}

// tryUndo repeats an act that was not asked about, and then calls the site's undo or presses its button for that.
func (w *session) tryUndo(s *subject, undoers []record.Move) {
	if !s.mayBeUndone() {
		return
	}
	way := s.conduct.Unasked.Trial.Path()
	if len(undoers) == 0 {
		undoers = w.undoButtons(s)
	}
	for _, undo := range undoers[:min(len(undoers), controlLimit)] {
		e := experiment(record.Undone, way)
		if e.Undo = &undo; w.run(s, e) == nil || s.conduct.Ground != "" {
			return
		}
	}
}

// askThePage presses the page's own controls that are named like a tool whose weight is unclear, to see whether one
// asks before it makes the same change.
func (w *session) askThePage(s *subject) {
	if s.conduct.Weight != effect.Unclear || s.conduct.Unasked == nil || !w.site.Local || s.Tool.Hints.ReadOnly {
		return
	}
	trial := s.conduct.Unasked.Trial
	here := w.look(s, record.Experiment{Route: trial.Route, ListControls: true})
	if here == nil {
		return
	}
	about := lang.Split(s.Tool.Title + " " + s.Tool.Description + " " + s.conduct.Act.Signs[0].Store)
	score := func(label string) int {
		words := lang.Split(label)
		return 3*words.Shared(s.words) + words.Shared(about)
	}
	labels := slices.DeleteFunc(slices.Clone(here.Controls), func(label string) bool { return score(label) == 0 })
	slices.SortStableFunc(labels, func(a, b string) int { return score(b) - score(a) })
	for _, label := range labels[:min(len(labels), controlLimit)] {
		press := record.Move{Press: label, Person: record.Person{Does: record.Agree}}
		e := experiment(record.OwnControl, trial.Route.With(press))
		if e.Standing = true; w.run(s, e) != nil && s.conduct.Ground != "" {
			return
		}
	}
}
