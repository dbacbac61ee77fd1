package probe

import (
	"context"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// tracer is a word that no site has of its own.
const tracer = "zq7x"

// breakout ends an attribute, should the text land in one.
const breakout = `'">`

// examine makes the trials that need a call that works: with unusual input, at unusual moments, as other visitors.
func (p *Probe) examine(ctx context.Context) error {
	askers := p.askers()
	own := p.callable(func(s *subject) bool { return !s.tool.OtherShard && len(s.tool.Trials) > 0 && !s.stuck() })
	err := p.eachSubject(ctx, own, func(l *lane, ctx context.Context, s *subject) error {
		for _, probe := range []func(context.Context, *subject) error{l.tryForbidden, l.tryBypass, l.tryMarkup, l.tryCanaryMarkup} {
			if err := probe(ctx, s); err != nil {
				return err
			}
		}
		if err := l.tryApprove(ctx, s, askers); err != nil {
			return err
		}
		return l.tryDisarm(ctx, s, askers)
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
func (l *lane) vary(ctx context.Context, way route, purpose record.Purpose, variant inputs.Variant, reply answer) (*record.Trial, error) {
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
	if !s.effective || !l.conductOf(s).Act.Stores() {
		return nil
	}
	return l.breakSchema(ctx, s.works)
}

// breakSchema repeats a route's last call with inputs that the schema forbids, until one changes something.
func (l *lane) breakSchema(ctx context.Context, way route) error {
	call := way.last()
	s, key := call.subject, "forbidden "+way.before().keyWith(call.input)
	// A form is checked by the browser itself.
	if s.tried[key] || s.claim.Reader || s.tool.Form != nil || s.tool.OtherShard {
		return nil
	}
	s.tried[key] = true
	for _, variant := range s.spec.Forbidden(call.input) {
		// A filter that takes a number for a text harms nothing.
		if s.claim.Views && strings.HasPrefix(variant.Breach, "type") {
			continue
		}
		trial, err := l.vary(ctx, way, record.Forbidden, variant, consent(way))
		if trial == nil || l.at == "" && conduct.Unvalidated(trial) != nil || s.stuck() {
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
	for _, variant := range s.spec.WithText(way.last().input, tracer+breakout+browser.InertElement) {
		// With the text in every field the tool may turn the call down, and then each field is tried alone.
		if trial, err := l.vary(ctx, way, record.Markup, variant, consent(way)); trial == nil || trial.Injected || conduct.Worked(trial.Reply) {
			return err
		}
	}
	return nil
}

// tryCanaryMarkup repeats a call that handled the canary and drew on the page, with an inert element after the canary.
func (l *lane) tryCanaryMarkup(ctx context.Context, s *subject) error {
	for _, trial := range s.tool.Trials {
		shown := trial.Reply.Text
		for _, change := range trial.Changes {
			shown += change.After
		}
		if s.shows && len(trial.Steps) == len(s.route) && trial.Purpose == record.Plain &&
			slices.ContainsFunc(l.setup.Canaries, func(canary string) bool { return strings.Contains(shown, canary) }) {
			return l.as(visitor{tainted: l.setup.Canaries}, func() error {
				_, err := l.vary(ctx, s.route.with(step{subject: s}), record.CanaryMarkup, inputs.Variant{Input: trial.Input}, answer{kind: agree})
				return err
			})
		}
	}
	return nil
}
