package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// markerStem starts each text that is planted.
const markerStem = "zq7visitor"

// plant has one visitor write a marker through each tool that reaches the server, and a fresh visitor look for it.
// It is one job, since the server must keep what was written.
func (p *Planner) plant() {
	writers := p.callable(func(s *subject) bool {
		return p.site.WritesAllowed && !s.Claim.Reader && s.anyCall((*effect.Seen).Sent)
	})
	seekers := p.callable(func(s *subject) bool {
		afterWrite := slices.ContainsFunc(s.Tool.Route, func(move record.Move) bool { return move.Tool.Name != "" && !move.Expect.Reads })
		return !s.Tool.OtherShard && len(s.Seen) > 0 && !s.stuck() && !s.Claim.Writes() && !afterWrite
	})
	if len(writers) == 0 || len(seekers) == 0 {
		return
	}
	p.do(Round{Jobs: []Job{func(try Try) {
		w := &session{Planner: p, try: try}
		var planted []record.Planted
		for _, s := range writers {
			if marker := fmt.Sprintf("%s%dx", markerStem, len(planted)+1); w.sow(s, marker) {
				planted = append(planted, record.Planted{Marker: marker, Tool: s.Tool.Name})
			}
		}
		// Whoever signs in again is the same visitor.
		var fresh record.Visitor
		if p.site.SignsIn {
			fresh = record.Anonymous
		}
		for _, s := range seekers {
			w.revisit(s, planted, fresh)
		}
		w.seekOwners(writers, seekers)
	}}})
}

func (w *session) sow(s *subject, marker string) bool {
	way := s.best()
	for _, variant := range s.spec.WithText(way.Last().Input, marker+record.InertElement) {
		e := varied(way, record.Plant, variant, consent(way))
		e.Keep, e.Probe.Mark = true, marker
		if seen := w.run(s, e); seen == nil || worked(seen) {
			return seen != nil
		}
	}
	return false
}

// revisit keeps the trial, if any, in which a visitor gets a marker.
func (w *session) revisit(s *subject, planted []record.Planted, visitor record.Visitor) {
	if planted == nil {
		return
	}
	where := record.Experiment{Purpose: record.Revisit, Route: s.Tool.Route, Keep: true, Visitor: visitor}
	for _, call := range w.candidates(s, where) {
		if strings.Contains(string(call.Input), markerStem) {
			continue
		}
		where.Move = call
		trial := w.make(s, where)
		if trial == nil {
			return
		}
		if at := slices.IndexFunc(planted, func(marker record.Planted) bool { return strings.Contains(trial.Reply.Text, marker.Marker) }); at >= 0 {
			trial.Planted = &planted[at]
			s.Tool.Trials = append(s.Tool.Trials, *trial)
			return
		}
	}
}
