package lab

import (
	"context"
	"errors"

	"github.com/org/webmcp-check/checks/internal/browser"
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
	visit.Covered, visit.Tainted = covered, b.taintFor(visitor)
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

func (b *Bench) taintFor(visitor record.Visitor) []string {
	if visitor == record.Tainted {
		return b.Setup.Canaries
	}
	return nil
}
