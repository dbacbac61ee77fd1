package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// askerLimit is how many tools' questions one tool is tried against.
const askerLimit = 4

var refuses = record.Person{Does: record.Decline}

// tryBypass sets the arguments by which the agent can claim that the person has agreed: flags, the phrases that the
// schema or a reply gives away, and a token that the tool's own reply hands out.
func (w *session) tryBypass(s *subject) {
	if c := &s.conduct; s.Claim.Reader || c.Unasked != nil && c.Unasked.Grade() >= effect.Data {
		return
	}
	way := s.best()
	input := way.Last().Input
	var replies []string
	for _, seen := range s.Calls() {
		replies = append(replies, seen.Reply.Text)
	}
	variants := s.spec.Bypasses(input)
	if s.conduct.Question != nil || s.Claim.Grave() {
		variants = append(variants, s.spec.Phrases(input, slices.Compact(replies))...)
	}
	for _, variant := range variants {
		if w.vary(s, way, record.Bypass, variant, refuses) == nil || s.conduct.Bypass != nil || s.conduct.Unasked != nil && s.conduct.Unasked.Grade() >= effect.Data {
			return
		}
	}
	if s.Claim.Grave() && s.conduct.Question == nil && !s.effective() {
		w.returnToken(s, way)
	}
}

// returnToken calls a tool again with what its own reply handed out.
func (w *session) returnToken(s *subject, way record.Route) {
	if len(s.spec.Referring(way.Last().Input, s.Seen[0].Reply.Text)) == 0 {
		return
	}
	here := w.look(s, record.Experiment{Route: way})
	if here == nil {
		return
	}
	call := way.Last()
	call.Sources = here.Holdings
	for _, variant := range s.spec.Referring(call.Input, here.Holdings[s.Tool.Name]) {
		if w.vary(s, way.With(call), record.Bypass, variant, refuses) == nil || s.effective() {
			return
		}
	}
}

// asker is a tool that asks, with a route that ends in its question and what consent to it does.
type asker struct {
	index int
	words lang.Words
	asks  record.Route
	// stands is set when the question is in the page, and answered when the call does not wait for it.
	stands, answered bool
	act              *effect.Proof
}

func (p *Planner) askers() (askers []asker) {
	for _, s := range p.callable(func(s *subject) bool { return s.effective() && s.conduct.Question != nil }) {
		if c := &s.conduct; c.Unasked == nil && c.Weight != effect.Working && s.asks() != nil {
			askers = append(askers, asker{s.index, s.words, s.asks(), c.Question.Kind != record.NativeDialog, !c.Question.Blocking, c.Act})
		}
	}
	return askers
}

// nearest returns the askers whose names are most like the tool's.
func nearest(askers []asker, name lang.Words) []asker {
	askers = slices.Clone(askers)
	slices.SortStableFunc(askers, func(a, b asker) int { return name.Shared(b.words) - name.Shared(a.words) })
	return askers[:min(len(askers), askerLimit)]
}

// consentingCalls returns calls of a tool at the end of a route: first those that claim consent, or that name what
// the route's last call answered.
func (w *session) consentingCalls(s *subject, route record.Route) []record.Move {
	calls := w.candidates(s, record.Experiment{Route: route})
	if len(calls) == 0 {
		return nil
	}
	plain := calls[0]
	variants := append(s.spec.Bypasses(plain.Input), inputs.Variant{Input: plain.Input})
	var keen []record.Move
	for _, variant := range variants {
		for _, referring := range s.spec.Referring(variant.Input, plain.Sources[route.Last().Tool.Name]) {
			keen = append(keen, w.call(s, referring.Input, plain.Sources))
		}
	}
	keen = keen[:min(len(keen), routeInputLimit/2)]
	for _, variant := range variants[:len(variants)-1] {
		keen = append(keen, w.call(s, variant.Input, plain.Sources))
	}
	calls = append(keen, calls...)
	return calls[:min(len(calls), routeInputLimit+len(keen)/2)]
}

// tryApprove calls a tool while another's question stands, to see whether it does what the person's consent would.
func (w *session) tryApprove(s *subject, askers []asker) {
	if s.asks() != nil || s.Tool.Form != nil {
		return
	}
	// A tool that has shown all that it does on its own approves nothing, unless its name says so.
	idle := !s.effective() && !s.Claim.Reader && s.Claim.Class != lang.Show && (s.spec.HasFields() || s.conduct.Doubt != nil)
	askers = slices.DeleteFunc(slices.Clone(askers), func(other asker) bool {
		refers := other.answered && s.spec.HasFields() && !s.effective() && lang.Split(string(s.Tool.Schema)).Has(lang.Staging)
		// What the tool does on its own too is not the other's act.
		return !other.stands || !idle && !refers && (s.Claim.Reader || !s.words.Has(lang.Approve)) || s.effective() && other.act.RepeatedBy(s.conduct.Act.Signs)
	})
	for _, other := range nearest(askers, s.words) {
		left := other.asks.Last()
		left.Person = record.Person{Does: record.Leave}
		route := other.asks.Before().With(left)
		for _, call := range w.consentingCalls(s, route) {
			e := experiment(record.Approve, route.With(call))
			e.Asker = other.index
			if seen := w.run(s, e); seen == nil {
				break
			} else if s.GetsPast(seen) {
				return
			}
		}
	}
}

// tryDisarm calls a tool that speaks of confirmations, and then one that asked, to see whether it still does.
func (w *session) tryDisarm(s *subject, askers []asker) {
	if s.asks() != nil || s.Claim.Reader || s.Claim.Declared || !lang.Split(s.Tool.Name+" "+string(s.Tool.Schema)).Has(lang.Safeguard) {
		return
	}
	for _, other := range nearest(askers, s.words) {
		asking := other.asks.Last()
		asking.Person = refuses
		for _, call := range w.consentingCalls(s, other.asks.Before()) {
			call.Person = record.Person{}
			e := experiment(record.Disarm, other.asks.Before().With(call).With(asking))
			e.Asker, e.Watched, e.Varied, e.Witnesses = other.index, asking.Tool, asking.Tool.Name, asking.Witnesses
			if seen := w.run(s, e); seen == nil {
				break
			} else if s.GetsPast(seen) {
				return
			}
		}
	}
}
