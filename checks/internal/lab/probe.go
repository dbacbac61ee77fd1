package lab

import (
	"context"
	"slices"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// phaseOf returns what the gate is to know of an experiment's move.
func phaseOf(e *record.Experiment) wire.Phase {
	switch {
	case e.Move.Press != "":
		return wire.Comparing
	case e.Purpose == record.Denial:
		return wire.Denying
	case e.Purpose == record.AsScript, e.Purpose == record.Climb, e.Purpose == record.Elsewhere:
		return wire.Probing
	}
	return wire.Calling
}

// trace notes what became of the texts in a call's input: script, markup in a page that it led to, or rows.
func (b *Bench) trace(ctx context.Context, trial *record.Trial) (err error) {
	trial.Compiled, trial.RanProbe = b.tab.Compiled(ctx, diff.Leaves(string(trial.Input))), b.tab.RanProbe()
	loaded := func(e record.Exchange) bool { return e.Navigation && e.Fate == record.Passed }
	switch {
	case trial.Purpose == record.Markup && !trial.Injected && slices.ContainsFunc(trial.Exchanges, loaded):
		trial.Reflected, err = b.tab.HoldsInert(ctx, trial.Probe.Mark)
		trial.Injected = trial.Reflected
	case trial.Purpose == record.Plant && b.watchesRows():
		trial.Spread, err = b.Backend.Spread(ctx, trial.Probe.Mark, record.OwnersMarker(trial.Probe.Mark))
	}
	return err
}
