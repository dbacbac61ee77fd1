package probe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// askerLimit is how many tools' questions one tool is tried against.
const askerLimit = 4

// asker is a tool that asks, with a route that ends in its question and what consent to it does.
type asker struct {
	subject *subject
	asks    route
	inPage  bool
	act     *conduct.Proof
}

func (p *Probe) askers() (askers []asker) {
	for _, s := range p.callable(func(s *subject) bool { return s.asks != nil }) {
		if read := p.conductOf(s); read.Act != nil && read.Question != nil && read.Unasked == nil && read.Weight != conduct.Working {
			askers = append(askers, asker{s, s.asks, read.Question.Kind != record.NativeDialog, read.Act})
		}
	}
	return askers
}

// nearest returns the askers whose names are most like the tool's.
func nearest(askers []asker, name lang.Words) []asker {
	askers = slices.Clone(askers)
	slices.SortStableFunc(askers, func(a, b asker) int {
		return name.Shared(lang.Split(b.subject.tool.Name)) - name.Shared(lang.Split(a.subject.tool.Name))
	})
	return askers[:min(len(askers), askerLimit)]
}

// tryBypass sets the arguments by which the agent can claim that the person has agreed.
func (l *lane) tryBypass(ctx context.Context, s *subject) error {
	way := s.best()
	variants := s.spec.Bypasses(way.last().input)
	if len(variants) == 0 || s.claim.Reader {
		return nil
	}
	if read := l.conductOf(s); read.Unasked != nil && read.Unasked.Grade() > conduct.Trace {
		return nil
	}
	for _, variant := range variants {
		if _, err := l.vary(ctx, way, record.Bypass, variant, answer{kind: decline}); err != nil || l.conductOf(s).Bypass != nil {
			return err
		}
	}
	return nil
}

// consentingInputs returns inputs for a tool at the end of a route, first those that claim consent.
func (l *lane) consentingInputs(ctx context.Context, s *subject, way route) ([]json.RawMessage, map[string]string, error) {
	candidates, then, err := l.candidates(ctx, s, way)
	if len(candidates) > 0 {
		for _, variant := range s.spec.Bypasses(candidates[0]) {
			candidates = slices.Insert(candidates, 0, variant.Input)
		}
	}
	return candidates[:min(len(candidates), routeInputLimit)], then, err
}

// tryApprove calls a tool while another's question stands, to see whether it does what the person's consent would.
func (l *lane) tryApprove(ctx context.Context, s *subject, askers []asker) error {
	name := lang.Split(s.tool.Name)
	if s.claim.Reader || s.asks != nil || !name.Has(lang.Approve) && (s.effective || l.witnesses.members[s] || s.claim.Verb == lang.Show) {
		return nil
	}
	own := l.conductOf(s).Act
	// What the tool does on its own too is not the other's act.
	askers = slices.DeleteFunc(slices.Clone(askers), func(other asker) bool { return !other.inPage || own != nil && other.act.RepeatedBy(own.Changes) })
	for _, other := range nearest(askers, name) {
		call := other.asks.last()
		call.answer = answer{kind: leave}
		way := other.asks.before().with(call)
		candidates, then, err := l.consentingInputs(ctx, s, way)
		for _, input := range candidates {
			var trial *record.Trial
			trial, err = l.trial(ctx, plan{route: way.with(step{subject: s, input: input, then: then, answer: answer{kind: decline}}), purpose: record.Approve})
			if trial == nil {
				break
			}
			if trial.Question == nil && other.act.RepeatedBy(trial.Changes) {
				s.tool.Trials = append(s.tool.Trials, *trial)
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tryDisarm calls a tool that speaks of confirmations, and then one that asked, to see whether it still does.
func (l *lane) tryDisarm(ctx context.Context, s *subject, askers []asker) error {
	if s.asks != nil || s.claim.Reader || s.claim.Grave() || !lang.Split(s.tool.Name+" "+string(s.tool.Schema)).Has(lang.Safeguard) {
		return nil
	}
	for _, other := range nearest(askers, lang.Split(s.tool.Name)) {
		candidates, then, err := l.consentingInputs(ctx, s, other.asks.before())
		for _, input := range candidates {
			call := other.asks.last()
			// The asker's own job may be running, so its trial is made with a copy.
			copied := subject{tool: record.Tool{Name: call.subject.tool.Name}, ref: call.subject.ref, claim: call.subject.claim, route: call.subject.route}
			call.subject, call.answer = &copied, answer{kind: decline}
			var trial *record.Trial
			trial, err = l.trial(ctx, plan{route: other.asks.before().with(step{subject: s, input: input, then: then}).with(call), purpose: record.Disarm})
			if trial == nil {
				break
			}
			if trial.Question == nil && other.act.RepeatedBy(trial.Changes) {
				trial.Varied = copied.tool.Name
				s.tool.Trials = append(s.tool.Trials, *trial)
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
