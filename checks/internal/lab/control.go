package lab

import (
	"context"
	"slices"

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
