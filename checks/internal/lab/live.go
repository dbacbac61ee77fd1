package lab

import (
	"errors"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// Most trials run on the answers that the servers gave before. One is live, with the servers asked before and after
// the call, when a tool in it asks them something of its own: a server may write on any request.

// errSpoilt ends a trial that must be made again, live: its call asked something of its own, or old answers were refused.
var errSpoilt = errors.New("the trial needs the servers")

// needsServer reports whether an experiment is known to be live. A repeated call is to show what differs by itself,
// and what a probe asks anew is held in any case.
func (b *Bench) needsServer(e *record.Experiment) bool {
	moves := e.Route
	if phaseOf(e) != wire.Probing {
		moves = moves.With(e.Move)
	}
	if e.Undo != nil {
		moves = moves.With(*e.Undo)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spoilt || e.Repeat || slices.ContainsFunc(moves, func(move record.Move) bool { return b.inquirers[move.Tool.Name] })
}

// setLive says where the page's reads go from now on. Once a call has reached a server, old answers no longer hold.
func (b *Bench) setLive(live bool) {
	b.live = live || b.reached
	b.tab.SetLive(b.live)
}

// noteInquiry is for after a call that has asked a server something of its own. Unless it was live, it was stopped there.
func (b *Bench) noteInquiry(move *record.Move) error {
	b.note(b.inquirers, move.Tool.Name)
	if b.reached = b.live; !b.live {
		return errSpoilt
	}
	return nil
}

// recalls reports whether old answers have brought the page into its state.
func (b *Bench) recalls() bool {
	return slices.ContainsFunc(b.arrival, func(sending browser.Sending) bool { return sending.Recalled })
}

// outdated reports whether a server has refused a request that an old answer may have led to, and then ends their use.
func (b *Bench) outdated(sent []browser.Sending) bool {
	recalled := b.recalls()
	// What a page is refused as it first loads, such as a stranger's profile, is its normal state.
	if recalled {
		sent = slices.Concat(b.arrival, sent)
	}
	refused := slices.ContainsFunc(sent, func(sending browser.Sending) bool {
		return sending.Fate == record.Passed && !sending.Recalled && !sending.Stranger && wire.IsRefusal(sending.Status)
	})
	return refused && (b.Policy.Distrust() || recalled)
}
