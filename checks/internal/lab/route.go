package lab

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// isAt reports whether the page is at the end of an experiment's route.
func (b *Bench) isAt(e *record.Experiment) bool {
	key := e.Route.Key()
	switch last := b.ahead; {
	case e.Fresh && b.used, e.CoverLoad && !b.covered, b.visitor != e.Visitor:
		return false
	case last != nil && last.Path().Key() == key:
		b.at, b.strayed, b.replies[last.Move.Tool.Name] = key, "", last.Reply.Text
		b.steps = append(slices.Clip(b.steps), record.Step{Tool: last.Move.Tool.Name, Input: last.Input, Button: last.Button.Label})
		return true
	}
	return b.at == key || e.Onward && b.strayed == key && b.tab.Offered()[e.Watched]
}

// begin gets the untouched page on which an experiment's route starts.
func (b *Bench) begin(ctx context.Context, e *record.Experiment) error {
	key := ""
	if e.Visitor == "" && !e.CoverLoad {
		key = e.Route[0].Key()
	}
	has := func() bool { return b.seat != nil && key != "" && !b.used && b.visitor == "" && b.at == key }
	if !has() {
		b.sit(key)
	}
	if has() {
		return nil
	}
	if b.Backend != nil && !e.Keep {
		if err := b.Backend.Restore(ctx); err != nil {
			return err
		}
	}
	return b.open(ctx, e.Route[0], e.Visitor, e.CoverLoad)
}

// arrive brings the page to the end of an experiment's route, unless it is there.
func (b *Bench) arrive(ctx context.Context, e *record.Experiment) error {
	route := e.Route
	there := b.seat != nil && b.isAt(e)
	if !there {
		if err := b.begin(ctx, e); err != nil {
			return err
		}
	}
	b.ahead = nil
	if b.setLive(b.needsServer(e)); there || len(route) == 1 {
		return nil
	}
	b.at, b.used = "", true
	for _, next := range route[1:] {
		if e.Cover {
			b.tab.Cover(ctx)
		}
		taken, err := b.take(ctx, route[0], next)
		if errors.Is(err, browser.ErrNoTool) || errors.Is(err, browser.ErrNoControl) {
			continue
		} else if err != nil {
			return err
		}
		if b.steps = append(slices.Clip(b.steps), taken); next.Person.Does == record.Leave {
			b.standing = append(b.standing, taken.Tool)
		}
	}
	b.at = route.Key()
	return nil
}

// take makes a move of a route that starts with from, without observing it.
func (b *Bench) take(ctx context.Context, from, next record.Move) (record.Step, error) {
	if next.Visit != "" {
		return record.Step{Visit: record.PathOf(next.Visit)}, b.goOn(ctx, from, next)
	}
	var err error
	if next.Input, err = b.translate(ctx, &next); err != nil {
		return record.Step{}, err
	}
	phase := wire.Calling
	if next.Press != "" {
		phase = wire.Searching
	}
	played, err := b.play(ctx, &next, phase, nil)
	if err != nil || next.Press != "" {
		return record.Step{Button: next.Press}, err
	}
	b.replies[next.Tool.Name] = played.reply.Text
	return record.Step{Tool: next.Tool.Name, Input: next.Input, Button: played.button.Label}, nil
}

// translate gives a route's call this load's ids. It looks no further for them than it must: in the replies so far,
// in the witnesses' answers, and then in the whole state.
func (b *Bench) translate(ctx context.Context, call *record.Move) (json.RawMessage, error) {
	if input, sure := inputs.Translate(call.Input, call.Sources, b.replies); sure {
		return input, nil
	}
	now := &scene{witnesses: call.Witnesses}
	if err := b.hear(ctx, now); err != nil {
		return nil, err
	}
	if input, sure := inputs.Translate(call.Input, call.Sources, now.said(b.replies)); sure {
		return input, nil
	}
	if err := errors.Join(b.tab.Follow(ctx, call.Tool, b.standing), b.capture(ctx, now)); err != nil {
		return nil, err
	}
	input, _ := inputs.Translate(call.Input, call.Sources, now.holdings(b.replies))
	return input, nil
}

// goOn takes the visitor to another page, with all that the calls so far have left.
func (b *Bench) goOn(ctx context.Context, from, next record.Move) error {
	if from.Mode == next.Mode {
		if went, err := b.tab.Go(ctx, next.Visit, b.Routed(next.Visit)); went || err != nil {
			return err
		}
	}
	return b.load(ctx, browser.Visit{URL: next.Visit, Mode: next.Mode, Onward: true, Live: b.live, Tainted: b.taintFor(b.visitor)})
}
