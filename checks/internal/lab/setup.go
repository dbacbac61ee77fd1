package lab

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// entry says how a visitor comes to be in the state that the config's setup leads to.
type entry struct {
	// stored is what the config gives a visitor, and session what the visitor has after the setup.
	stored, session *browser.Session
	// address is the entry page's. It is opened at landing, with start, and steps are then made.
	address, landing string
	start            *browser.Session
	steps            []options.SetupStep
	// named is set when the address was given with --page, and signedIn when the setup reached a server.
	named, signedIn bool
}

// visit returns the load for a route's first move, and the setup steps that follow it.
func (e *entry) visit(first record.Move, visitor record.Visitor) (browser.Visit, []options.SetupStep) {
	visit := browser.Visit{URL: first.Visit, Mode: first.Mode, Session: e.session}
	switch {
	case visitor == record.Anonymous:
		visit.Session = nil
	case first.Visit == e.address && first.Mode != record.NoAPI:
		visit.URL, visit.Session = e.landing, e.start
		return visit, e.steps
	}
	return visit, nil
}

// SetUp makes the config's setup steps on the entry page. Those up to the last that reaches a server are a sign-in,
// which is made once: later visitors get its session. A named page is opened again if the steps lead away from it.
func (b *Bench) SetUp(ctx context.Context, address string, named bool) error {
	steps := b.Options.Setup
	if len(steps) == 0 {
		return nil
	}
	b.sit("")
	b.leave()
	whole := entry{stored: b.entry.stored, address: address, landing: address, start: b.entry.stored, steps: steps, named: named}
	if err := b.load(ctx, browser.Visit{URL: address, Session: whole.stored, Live: true}); err != nil {
		return err
	}
	b.sent()
	short := whole
	var facts *browser.Facts
	for index := range steps {
		err := b.perform(ctx, index, wire.SettingUp)
		if err == nil {
			whole.session, err = b.tab.Session(ctx)
		}
		if err == nil {
			facts, err = b.tab.Facts(ctx, false)
		}
		if err != nil {
			return err
		}
		if slices.ContainsFunc(b.sent(), browser.Sending.MayHaveWritten) {
			short.landing, short.start, short.steps, short.signedIn = facts.URL, whole.session, steps[index+1:], true
		}
	}
	short.session, whole.signedIn = whole.session, short.signedIn
	if b.Backend != nil {
		if err := b.Backend.Keep(ctx); err != nil {
			return err
		}
	}
	if b.entry = short; named && !record.SamePage(address, facts.URL) {
		b.entry.landing, b.entry.start, b.entry.steps = address, short.session, nil
	} else if short.signedIn && !b.resumes(ctx, b.tab.Offered()) {
		// The session is not all in cookies and storage. The steps are made each time, and answered from recordings.
		b.entry = whole
		b.leave()
	}
	return nil
}

// resumes reports whether a visitor who starts with the session is offered the tools that the setup led to.
func (b *Bench) resumes(ctx context.Context, wanted map[record.Ref]bool) bool {
	if b.open(ctx, record.Move{Visit: b.entry.address}, "", false) != nil {
		return false
	}
	offered := b.tab.Offered()
	return !slices.ContainsFunc(slices.Collect(maps.Keys(wanted)), func(ref record.Ref) bool { return !offered[ref] })
}

// signInLimit is how often a lost session is got back. Servers lock out those who sign in again and again.
const signInLimit = 8

// turnedAway reports whether the server has refused the session while the page loaded, as it did not at first.
func (b *Bench) turnedAway() bool {
	refused := slices.ContainsFunc(b.arrival, func(sending browser.Sending) bool { return sending.Status == http.StatusUnauthorized })
	if !b.Options.AllowWrites || b.visitor != "" {
		return false
	}
	b.admitted = b.admitted || !refused
	return refused && b.admitted && !b.used
}

// signInAgain is for a session that a call has ended. If that fails, the tools that are left get no verdict.
func (b *Bench) signInAgain(ctx context.Context) bool {
	if !b.entry.signedIn || !b.Options.AllowWrites || b.signIns == signInLimit {
		return false
	}
	b.signIns++
	// The server is as the last trial left it, which signing in must not make the state to return to.
	if b.Backend != nil && b.Backend.Restore(ctx) != nil {
		return false
	}
	b.admitted = false
	err := b.SetUp(ctx, b.entry.address, b.entry.named)
	if err != nil {
		b.entry.signedIn, b.entry.steps = false, nil
		b.leave()
	}
	return true
}

// SetupError is a step of the setup that could not be made.
type SetupError struct{ error }

func (b *Bench) perform(ctx context.Context, index int, phase wire.Phase) error {
	step := b.Options.Setup[index]
	secret, err := b.tab.Perform(ctx, step, phase)
	if secret {
		b.note(b.secrets, step.Value)
	}
	if err == nil {
		return nil
	}
	shown := ""
	if facts, err := b.tab.Facts(ctx, false); err == nil {
		shown = fmt.Sprintf(`. The page, %s, has status %d and says "%s"`, record.Quote(record.PathOf(facts.URL)), facts.HTTPStatus, record.Quote(facts.Text))
	}
	for _, sending := range b.sent() {
		if sending.Data && !sending.Navigation && sending.Status >= 400 {
			shown += fmt.Sprintf("; %s %s answered %d", sending.Method, record.Quote(record.PathOf(sending.URL)), sending.Status)
		}
	}
	return SetupError{fmt.Errorf("setup step %d (%s: %s) failed: %w%s", index+1, step.Action, step.Target, err, shown)}
}
