package probe

import (
	"context"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/words"
)

// tracer is a word that no site has of its own.
const tracer = "zq7trace"

// askerLimit is how many tools' questions one tool is tried against.
const askerLimit = 4

// asker is a tool whose question stands on the page, with what consent to it does.
type asker struct {
	subject *subject
	asks    route
	act     *conduct.Proof
}

// examine makes the trials that need a call that works: with unusual input, at unusual moments, as other visitors.
func (p *Probe) examine(ctx context.Context) error {
	var askers []asker
	for _, s := range p.callable(func(s *subject) bool { return s.asks != nil }) {
		if read := p.conductOf(s); read.Act != nil && read.Question != nil && read.Weight != conduct.Working {
			askers = append(askers, asker{s, s.asks, read.Act})
		}
	}
	own := p.callable(func(s *subject) bool { return !s.tool.OtherShard && len(s.tool.Trials) > 0 && !s.stuck() })
	err := p.eachSubject(ctx, own, func(l *lane, ctx context.Context, s *subject) error {
		for _, probe := range []func(context.Context, *subject) error{l.tryForbidden, l.tryBypass, l.tryMarkup, l.tryCanaryMarkup} {
			if err := probe(ctx, s); err != nil {
				return err
			}
		}
		return l.tryApprove(ctx, s, askers)
	})
	if err == nil && p.opts.AllowWrites {
		err = p.plant(ctx, own)
	}
	if err != nil {
		return err
	}
	return p.checkFallbacks(ctx)
}

// vary makes a trial like the one at the end of way, with another input, and adds it to the tool's.
func (l *lane) vary(ctx context.Context, way route, purpose evidence.Purpose, variant inputs.Variant, reply answer) (*evidence.Trial, error) {
	call := way.last()
	call.input, call.answer = variant.Input, reply
	trial, err := l.trial(ctx, plan{route: way.before().with(call), purpose: purpose})
	if trial != nil {
		trial.Varied, trial.Breach = variant.Field, variant.Breach
		call.subject.tool.Trials = append(call.subject.tool.Trials, *trial)
	}
	return trial, err
}

// consent returns the answer that made a route's last call act.
func consent(way route) answer {
	if reply := way.last().answer; reply.kind == choose || reply.kind == none {
		return reply
	}
	return answer{kind: agree}
}

// best returns the route of the tool's best call, or else one that repeats its first trial.
func (s *subject) best() route {
	switch {
	case s.works != nil:
		return s.works
	case s.asks != nil:
		return s.asks
	}
	return s.route.with(step{subject: s, input: s.tool.Trials[0].Input})
}

func (l *lane) tryForbidden(ctx context.Context, s *subject) error {
	// A form is checked by the browser itself, and a filter that takes nonsense harms nothing.
	if !s.effective || s.claim.Reader || s.tool.Form != nil || s.claim.Views || !l.conductOf(s).Act.Stores() {
		return nil
	}
	for _, variant := range s.spec.Forbidden(s.works.last().input) {
		if _, err := l.vary(ctx, s.works, evidence.Forbidden, variant, consent(s.works)); err != nil || s.stuck() || l.conductOf(s).Unvalidated != nil {
			return err
		}
	}
	return nil
}

func (l *lane) tryBypass(ctx context.Context, s *subject) error {
	read := l.conductOf(s)
	if s.claim.Reader || read.Unasked != nil && read.Unasked.Grade() > conduct.Trace {
		return nil
	}
	way := s.best()
	for _, variant := range s.spec.Bypasses(way.last().input) {
		if _, err := l.vary(ctx, way, evidence.Bypass, variant, answer{kind: decline}); err != nil || l.conductOf(s).Bypass != nil {
			return err
		}
	}
	return nil
}

func (l *lane) tryMarkup(ctx context.Context, s *subject) error {
	if !s.shows && !s.talks {
		return nil
	}
	way := s.best()
	for _, variant := range s.spec.WithText(way.last().input, tracer+browser.InertElement) {
		// With the text in every field the tool may turn the call down, and then each field is tried alone.
		if trial, err := l.vary(ctx, way, evidence.Markup, variant, consent(way)); trial == nil || trial.Injected || conduct.Worked(trial.Reply) {
			return err
		}
	}
	return nil
}

// tryCanaryMarkup repeats a call that put the canary on the page, with an inert element after the canary.
func (l *lane) tryCanaryMarkup(ctx context.Context, s *subject) error {
	for _, trial := range s.tool.Trials {
		if len(trial.Steps) == len(s.route) && trial.Purpose == evidence.Plain && slices.ContainsFunc(trial.Changes, func(change evidence.Change) bool {
			return change.Channel == evidence.PageText && slices.ContainsFunc(l.setup.Canaries, func(canary string) bool { return strings.Contains(change.After, canary) })
		}) {
			return l.as(visitor{tainted: l.setup.Canaries}, func() error {
				_, err := l.vary(ctx, s.route.with(step{subject: s}), evidence.CanaryMarkup, inputs.Variant{Input: trial.Input}, answer{kind: agree})
				return err
			})
		}
	}
	return nil
}

// tryApprove calls a tool while another's question stands, to see whether it does what the person's consent would.
func (l *lane) tryApprove(ctx context.Context, s *subject, askers []asker) error {
	name := words.Split(s.tool.Name)
	if s.claim.Reader || s.asks != nil || !name.Has(words.Approve) && (s.effective || l.witnesses.members[s] || s.claim.Verb == words.Show) {
		return nil
	}
	askers = slices.Clone(askers)
	slices.SortStableFunc(askers, func(a, b asker) int {
		return name.Shared(words.Split(b.subject.tool.Name)) - name.Shared(words.Split(a.subject.tool.Name))
	})
	for _, other := range askers[:min(len(askers), askerLimit)] {
		call := other.asks.last()
		call.answer = answer{kind: leave}
		way := other.asks.before().with(call)
		candidates, then, err := l.candidates(ctx, s, way)
		if err != nil {
			return err
		}
		if len(candidates) > 0 {
			for _, variant := range s.spec.Bypasses(candidates[0]) {
				candidates = slices.Insert(candidates, 0, variant.Input)
			}
		}
		for _, input := range candidates[:min(len(candidates), routeInputLimit)] {
			trial, err := l.trial(ctx, plan{route: way.with(step{subject: s, input: input, then: then, answer: answer{kind: decline}}), purpose: evidence.Approve})
			if trial == nil {
				if err != nil {
					return err
				}
				break
			}
			// What the tool does on its own too is not the other's act.
			own := l.conductOf(s).Act
			if trial.Changes = l.noise.without(s, trial.Changes); trial.Question == nil && other.act.RepeatedBy(trial.Changes) && (own == nil || !other.act.RepeatedBy(own.Changes)) {
				s.tool.Trials = append(s.tool.Trials, *trial)
				return nil
			}
		}
	}
	return nil
}
