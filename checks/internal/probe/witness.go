package probe

import (
	"context"
	"maps"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// readingLimit is how many inputs one witness is called with.
const readingLimit = 2

// panel is a set of witnesses: tools that trials have shown to be repeatable and free of effects. It never changes.
type panel struct {
	readings []browser.Reading
	members  map[*subject]bool
	// volatile are the places in their outputs that differ from one call to the next.
	volatile map[place]bool
	// silent is set when calling them leaves no trace at all.
	silent bool
}

// with returns the panel with more witnesses.
func (p *panel) with(subjects []*subject, volatile map[place]bool) *panel {
	grown := &panel{readings: slices.Clone(p.readings), members: map[*subject]bool{}, volatile: map[place]bool{}, silent: p.silent}
	maps.Copy(grown.members, p.members)
	maps.Copy(grown.volatile, p.volatile)
	maps.Copy(grown.volatile, volatile)
	for _, s := range subjects {
		grown.members[s] = true
		grown.readings = append(grown.readings, readingsOf(s)...)
		grown.silent = grown.silent && !slices.ContainsFunc(s.tool.Trials, func(trial record.Trial) bool { return len(trial.Changes) > 0 })
	}
	return grown
}

func readingsOf(s *subject) (readings []browser.Reading) {
	for _, call := range s.readings[:min(len(s.readings), readingLimit)] {
		readings = append(readings, browser.Reading{Ref: s.ref, Input: call.input})
	}
	return readings
}

// harmless reports whether a tool's trials showed no effect. One that draws its results on the page would wipe out
// what the tool under test put there.
func (p *Probe) harmless(s *subject) bool {
	tool := p.evidenceOf(s)
	return s.readings != nil && !s.effective && !s.flooded && !slices.ContainsFunc(tool.Trials, func(trial record.Trial) bool {
		return trial.Navigated != "" || trial.Question != nil || slices.ContainsFunc(trial.Changes, func(change record.Change) bool {
			return conduct.GradeOf(&change) == conduct.Maybe || change.Channel == record.Witness || change.Channel == record.PageText && change.Kind != record.Added
		})
	})
}

// elect makes witnesses of those candidates that are repeatable. Unless they were watched by the witnesses there
// are, it also makes sure that none of them changes what another says.
func (p *Probe) elect(ctx context.Context, candidates []*subject, watched bool) error {
	names := map[string]bool{}
	for member := range p.witnesses.members {
		names[member.tool.Name] = true
	}
	var groups [][]*subject
	byRoute := map[string]int{}
	for _, s := range candidates {
		// Witnesses are called by name, so the name must not be a writer's on another page.
		if names[s.tool.Name] || !p.harmless(s) || slices.ContainsFunc(p.byName[s.tool.Name], func(other *subject) bool { return other.code != s.code }) {
			continue
		}
		names[s.tool.Name] = true
		index, has := byRoute[s.route.key()]
		if !has {
			index, groups = len(groups), append(groups, nil)
			byRoute[s.route.key()] = index
		}
		groups[index] = append(groups[index], s)
	}
	hearings := make([]hearing, len(groups))
	err := p.each(ctx, len(groups), func(ctx context.Context, l *lane, index int) (err error) {
		hearings[index], err = l.audition(ctx, groups[index], !watched)
		if _, broke := breakdown(err); broke {
			l.leave()
			hearings[index], err = hearing{}, nil
		}
		return err
	})
	var all hearing
	all.volatile = map[place]bool{}
	for _, own := range hearings {
		all.steady = append(all.steady, own.steady...)
		maps.Copy(all.volatile, own.volatile)
	}
	if len(all.steady) > 0 {
		p.witnesses = p.witnesses.with(all.steady, all.volatile)
	}
	return err
}

// hearing is the result of an audition.
type hearing struct {
	steady   []*subject
	volatile map[place]bool
}

// audition calls each candidate twice running, and then all once more. What differs between the first two calls is
// volatile; what differs in the third was changed by a candidate that came later. A second pass, the other way round
// on a fresh page, shows the rest. The candidates that disturb others are then found one by one.
func (l *lane) audition(ctx context.Context, candidates []*subject, crossCheck bool) (hearing, error) {
	result := hearing{volatile: map[place]bool{}}
	crossCheck = crossCheck && len(candidates) > 1
	// Where all of a tool's state was in sight, its own trial has shown that it disturbs nobody.
	opaque := slices.ContainsFunc(candidates, func(s *subject) bool { return s.opaque })
	unsteady, disturbed := map[*subject]bool{}, map[*subject]bool{}
	order := slices.Clone(candidates)
	for pass := 0; pass == 0 || pass == 1 && crossCheck && opaque; pass++ {
		if crossCheck && opaque || l.smudged || l.user != nil && !l.user.claim.Reader {
			l.leave()
		}
		if err := l.arrive(ctx, candidates[0].route); err != nil {
			return result, err
		}
		var twice, once []browser.Reading
		var owners []*subject
		for _, s := range order {
			for _, reading := range readingsOf(s) {
				later := reading
				later.Later = true
				twice, once, owners = append(twice, reading, later), append(once, reading), append(owners, s)
			}
		}
		outputs, err := l.tab.Read(ctx, slices.Concat(twice, once))
		if err != nil {
			return result, err
		}
		l.scene = nil
		for index, s := range owners {
			first, second, third := outputs[2*index], outputs[2*index+1], outputs[len(twice)+index]
			if first == nil || second == nil || third == nil {
				unsteady[s] = true
				continue
			}
			for _, change := range diff.Values(record.Witness, s.tool.Name, first, second) {
				result.volatile[placeOf(&change)] = true
				unsteady[s] = unsteady[s] || change.Kind == record.Removed && change.Record != ""
			}
			for _, change := range diff.Values(record.Witness, s.tool.Name, first, third) {
				disturbed[s] = disturbed[s] || !result.volatile[placeOf(&change)]
			}
		}
		slices.Reverse(order)
	}
	// The rest are tried again under the eyes of those that were disturbed, and may be elected after that.
	troubled := slices.ContainsFunc(candidates, func(s *subject) bool { return disturbed[s] || unsteady[s] })
	for _, s := range candidates {
		switch {
		case unsteady[s]:
		case disturbed[s] || !troubled || !crossCheck:
			result.steady = append(result.steady, s)
		default:
			s.readings, s.tried = nil, map[string]bool{}
		}
	}
	if troubled {
		l.leave()
	}
	return result, nil
}
