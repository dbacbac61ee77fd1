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

// Bench is where one job works. It has a seat from its first load on.
type Bench struct {
	*Lab
	*seat
	// spoilt is set while an experiment is made again, since it should have been live.
	spoilt bool
}

// page is what is known of the tab's present page. With the zero value it must be loaded again.
type page struct {
	// at is the key of the route whose end it is at, and visitor who took that route.
	at      string
	visitor record.Visitor
	// strayed is the key of a route from whose end a trial has moved on within the document.
	strayed string
	// ahead is the last trial, if the page is as the route that repeats it would leave it.
	ahead *record.Trial
	// covered is set when its code has been counted since before the load.
	covered bool
	// live is set while its data comes from the servers, and reached once a call has asked them something of its own.
	live, reached bool
	// used is set once anything has been done since the load.
	used bool
	// steps are the route as it was taken, and replies what its calls gave.
	steps   []record.Step
	replies map[string]string
	// standing names the tools whose questions the route left unanswered.
	standing []string
	// arrival is what the load sent, and arrivalRows what that did to the database.
	arrival     []browser.Sending
	arrivalRows []record.Change
	// last is its state after the last trial.
	last *scene
	// traceless is set when the last scene's witnesses were seen to leave the page as it was.
	traceless bool
}

func (b *Bench) leave() { b.page = page{} }

// load starts a visit in the bench's tab, or in a new one when that is of no more use.
func (b *Bench) load(ctx context.Context, visit browser.Visit) error {
	if b.tab != nil {
		err := b.tab.Load(ctx, visit)
		if !errors.Is(err, browser.ErrStale) || visit.Onward {
			return err
		}
		b.tab.Close(ctx)
	}
	var err error
	if b.tab, err = b.Browser.NewTab(ctx, b.Setup); err != nil {
		return err
	}
	return b.tab.Load(ctx, visit)
}

// sent returns what the page has sent since it was last asked.
func (b *Bench) sent() []browser.Sending {
	sent := b.tab.Sent()
	for index := range sent {
		if sending := &sent[index]; sending.Fate == record.Blocked && record.OriginOf(sending.URL) != "" {
			b.note(b.blocked, record.OriginOf(sending.URL))
		} else if b.Backend != nil && sending.Phase == wire.Calling && sending.MayHaveWritten() {
			b.Backend.Soil()
		}
	}
	return sent
}

// open brings a new visitor to a page in its starting state.
func (b *Bench) open(ctx context.Context, first record.Move, visitor record.Visitor, covered bool) error {
	b.leave()
	b.began = first.Key()
	visit, steps := b.entry.visit(first, visitor)
	visit.Covered = covered
	if visitor == record.Tainted {
		visit.Tainted = b.Setup.Canaries
	}
	if err := b.load(ctx, visit); err != nil {
		return err
	}
	for index := range steps {
		if err := b.perform(ctx, len(b.Options.Setup)-len(steps)+index, wire.SettingUpAgain); err != nil {
			return err
		}
	}
	rows, err := b.rows(ctx)
	b.page = page{
		at: record.Route{first}.Key(), visitor: visitor, covered: covered, arrival: b.sent(), arrivalRows: rows,
		steps: []record.Step{{Visit: record.PathOf(first.Visit)}}, replies: map[string]string{},
	}
	return err
}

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
	visit := browser.Visit{URL: next.Visit, Mode: next.Mode, Onward: true, Live: b.live}
	if b.visitor == record.Tainted {
		visit.Tainted = b.Setup.Canaries
	}
	return b.load(ctx, visit)
}
