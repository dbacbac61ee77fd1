package lab

import (
	"context"
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// crossExamine is the control of a page on which nothing moves by itself: it shows what the witnesses do to each other.
func (b *Bench) crossExamine(ctx context.Context, before *scene, idle *record.Idle) (*scene, error) {
	after := &scene{witnesses: before.witnesses}
	if err := b.hear(ctx, after); err != nil {
		return nil, err
	}
	for index, witness := range before.witnesses {
		if was, is := before.testimony[index], after.testimony[index]; was != nil && is != nil {
			idle.Changes = append(idle.Changes, diff.Values(record.Witness, witness.Tool.Name, was, is)...)
		}
	}
	return after, b.capture(ctx, after)
}

// control is a trial without a call. It also shows what the witnesses do to each other.
func (b *Bench) control(ctx context.Context, before *scene, idle *record.Idle) (*scene, error) {
	b.sent()
	if err := b.tab.Idle(ctx); err != nil {
		return nil, err
	}
	sent := b.sent()
	after, err := b.lookAgain(ctx, before)
	if err != nil {
		return nil, err
	}
	idle.Changes, idle.Exchanges = slices.Concat(idle.Changes, b.compare(before, after)), exchanges(sent, after)
	if !after.traced {
		return after, nil
	}
	after.traced, after.sorted = false, nil
	return after, b.capture(ctx, after)
}

// watchServer is a control after the call, for a server that seems to have changed on a mere read. Other visitors
// change it too, at moments of their own. It returns the latest scene.
func (b *Bench) watchServer(ctx context.Context, after *scene, trial *record.Trial) (_ *scene, err error) {
	const patience, pace = 2 * time.Second, 100 * time.Millisecond
	data := slices.DeleteFunc(slices.Clone(trial.Changes), func(change record.Change) bool { return change.OnScreen() })
	if !b.reached || !after.asked || len(data) == 0 ||
		slices.ContainsFunc(data, func(change record.Change) bool { return change.Channel != record.Witness }) ||
		slices.ContainsFunc(trial.Exchanges, func(exchange record.Exchange) bool { return !exchange.OnlyReads() }) {
		return after, nil
	}
	known := len(trial.Idle.Changes)
	for started := time.Now(); err == nil && len(trial.Idle.Changes) == known && time.Since(started) < patience; {
		time.Sleep(pace)
		after, err = b.crossExamine(ctx, after, &trial.Idle)
	}
	return after, err
}
