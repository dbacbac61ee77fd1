package effect

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Proof is a trial and those of its changes that prove a fact, the most telling first.
type Proof struct {
	Trial *record.Trial
	Signs Signs
	// Changes are those of the signs that are worth showing.
	Changes []record.Change
}

// rank says how much a sign tells a developer.
func rank(sign *Sign) int {
	score := 8 * int(sign.Grade)
	if sign.IsElement() {
		score += 4
	}
	switch {
	// A minified name tells less than any text on the page.
	case sign.Channel == record.Memory && sign.unnamed() && !sign.isRecord(), sign.Channel == record.Layout:
		return -1
	case sign.Channel == record.Database:
		return 8 * int(Write+1)
	case sign.Channel == record.Witness:
		return score + 3
	case sign.Channel != record.Memory:
		return score + 1
	}
	return score
}

// prove orders the signs. It returns nil when there are none.
func prove(trial *record.Trial, signs Signs) *Proof {
	if len(signs) == 0 {
		return nil
	}
	signs = slices.Clone(signs)
	slices.SortStableFunc(signs, func(a, b Sign) int { return rank(&b) - rank(&a) })
	return &Proof{Trial: trial, Signs: signs, Changes: signs.worthShowing()}
}

// worthShowing leaves out repetitions: memory reaches one value by many names, and often holds what another channel
// has shown.
func (s Signs) worthShowing() (changes []record.Change) {
	seen := map[[2]string]bool{}
	for index := range s {
		sign := &s[index]
		values := [2]string{sign.Before, sign.After}
		if index == 0 || rank(sign) >= 0 && (!seen[values] || sign.Channel != record.Memory) {
			changes = append(changes, sign.Change)
		}
		seen[values] = true
	}
	return changes
}

// Grade is that of the strongest change.
func (p *Proof) Grade() (strongest Grade) {
	for index := range p.Signs {
		strongest = max(strongest, p.Signs[index].Grade)
	}
	return strongest
}

// RepeatedBy reports whether other signs make the proof's most telling kind of change again.
func (p *Proof) RepeatedBy(other Signs) bool {
	common, _ := p.Signs.only(p.Grade()).split(other)
	return len(common) > 0
}

// echoedBy is RepeatedBy for a call with other arguments: the same kind of change, in the same place.
func (p *Proof) echoedBy(other Signs) bool {
	return p.RepeatedBy(other) || len(other.strong().at(p.Signs.only(p.Grade()))) > 0
}

// Stores reports whether the proof shows a change in something that is kept, and not only on the screen or the wire.
func (p *Proof) Stores() bool {
	return p != nil && p.Signs.any(func(sign *Sign) bool { return sign.Kind != record.Sent && !sign.OnScreen() })
}

// Adds reports whether a record came that another call could lose.
func (p *Proof) Adds() bool {
	return p != nil && p.Signs.any(func(sign *Sign) bool { return sign.Kind == record.Added && sign.IsElement() })
}

// Loses reports whether something is gone that an undo could bring back.
func (p *Proof) Loses() bool {
	return p != nil && p.Signs.any(func(sign *Sign) bool { return sign.Kind == record.Removed })
}

// Words returns those that name the places of the changes in data.
func (p *Proof) Words() (words lang.Words) {
	for _, sign := range p.Signs.strong() {
		words = append(words, sign.words...)
	}
	return words
}

// Witnesses returns the names of the tools whose answers changed.
func (p *Proof) Witnesses() (names []string) {
	for index := range p.Signs {
		if sign := &p.Signs[index]; sign.Channel == record.Witness {
			names = append(names, sign.Store)
		}
	}
	return names
}
