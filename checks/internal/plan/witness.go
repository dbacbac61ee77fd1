package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// witnessLimit is how many calls watch one trial, and readingLimit how many of them are of one tool.
	witnessLimit = 8
	readingLimit = 2
)

// witness is a call that trials have shown to be repeatable and free of effects.
type witness struct {
	record.Move
	words lang.Words
	// place is the key of the route at which the tool was found.
	place string
}

// mayWitness reports whether the tool's words allow it to be called at any moment, also while a question stands.
func (s *subject) mayWitness() bool {
	unknown := s.Claim.Class == "" && !s.Claim.Writes() && !s.words.Has(lang.Approve, lang.Leave) && lang.Meaning(s.Tool.Name) == ""
	return s.Tool.Form == nil && (s.Claim.Reader || unknown)
}

// elect chooses the witnesses by all that is known now, so one that has since been seen to act is one no more.
func (p *Planner) elect() {
	p.witnesses = nil
	refs := map[record.Ref]int{}
	for _, s := range p.subjects {
		refs[s.Tool.Ref]++
	}
	for _, s := range p.callable((*subject).mayWitness) {
		// A witness is called by its name and hints, which must not be another tool's on another page.
		if s.effective() || refs[s.Tool.Ref] > 1 || s.anyCall(func(seen *effect.Seen) bool { return !seen.Quiet() || seen.Secrets != nil }) {
			continue
		}
		var readings []witness
		for _, seen := range s.Calls() {
			bare := string(seen.Input) == "{}"
			// An empty list is worth watching, and so is a guard that an empty list sets off.
			answers := seen.Repeated && (bare || worked(seen) && !inputs.Empty(seen.Reply.Text))
			known := slices.ContainsFunc(readings, func(other witness) bool { return string(other.Input) == string(seen.Input) })
			if answers && !known && len(readings) < readingLimit {
				readings = append(readings, witness{record.Move{Tool: s.Tool.Ref, Input: seen.Input}, s.words, s.Tool.Route.Key()})
			}
		}
		p.witnesses = append(p.witnesses, readings...)
	}
}

// witnessesOf returns the calls that watch a tool's trials: those of the other tools that are nearest to it.
func (p *Planner) witnessesOf(s *subject) []record.Move {
	others := slices.DeleteFunc(slices.Clone(p.witnesses), func(w witness) bool { return w.Tool.Name == s.Tool.Name })
	if len(others) > witnessLimit {
		about, place := lang.Split(s.Tool.Name+" "+s.Tool.Description), s.Tool.Route.Key()
		score := func(w witness) (score int) {
			if w.place == place {
				score += 8
			}
			if string(w.Input) == "{}" {
				score++
			}
			return score + 2*w.words.Shared(about)
		}
		slices.SortStableFunc(others, func(a, b witness) int { return score(b) - score(a) })
		others = others[:witnessLimit]
	}
	moves := make([]record.Move, len(others))
	for index := range others {
		moves[index] = others[index].Move
	}
	return moves
}
