package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// markerStem starts each text that is planted.
const markerStem = "zq7visitor"

// plant has one visitor write a marker through each tool that reaches the server, and a fresh visitor look for it.
func (p *Probe) plant(ctx context.Context, seekers []*subject) error {
	writers := p.callable(func(s *subject) bool {
		return !s.claim.Reader && slices.ContainsFunc(s.tool.Trials, func(trial record.Trial) bool {
			return slices.ContainsFunc(trial.Changes, func(change record.Change) bool { return change.Kind == record.Sent })
		})
	})
	var planted []record.Planted
	err := p.eachSubject(ctx, writers, func(l *lane, ctx context.Context, s *subject) error {
		way, marker := s.best(), fmt.Sprintf("%s%dx", markerStem, len(planted)+1)
		for _, variant := range s.spec.WithText(way.last().input, marker+browser.InertElement) {
			trial, err := l.vary(ctx, way, record.Plant, variant, consent(way))
			if trial == nil {
				return err
			}
			if conduct.Worked(trial.Reply) {
				planted = append(planted, record.Planted{Marker: marker, Tool: s.tool.Name})
				break
			}
		}
		return nil
	})
	if err != nil || planted == nil {
		return err
	}
	// Whoever signs in again is the same visitor.
	signsIn := len(p.opts.StorageState.Cookies)+len(p.opts.StorageState.Origins) > 0 ||
		slices.ContainsFunc(p.opts.Setup, func(action options.SetupStep) bool { return action.Action == options.Fill })
	seekers = slices.DeleteFunc(slices.Clone(seekers), func(s *subject) bool {
		return s.claim.Writes() || slices.ContainsFunc(s.route, func(taken step) bool { return taken.subject != nil && taken.subject.claim.Writes() })
	})
	return p.eachSubject(ctx, seekers, func(l *lane, ctx context.Context, s *subject) error {
		return l.as(visitor{anonymous: signsIn}, func() error { return l.revisit(ctx, s, planted) })
	})
}

func (l *lane) revisit(ctx context.Context, s *subject, planted []record.Planted) error {
	candidates, then, err := l.candidates(ctx, s, s.route)
	for _, input := range candidates {
		if strings.Contains(string(input), markerStem) {
			continue
		}
		trial, err := l.trial(ctx, plan{route: s.route.with(step{subject: s, input: input, then: then}), purpose: record.Revisit})
		if trial == nil {
			return err
		}
		for _, marker := range planted {
			if strings.Contains(trial.Reply.Text, marker.Marker) {
				trial.Planted = &marker
				s.tool.Trials = append(s.tool.Trials, *trial)
				return nil
			}
		}
	}
	return err
}
