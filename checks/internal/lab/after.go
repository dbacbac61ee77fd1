package lab

import (
	"context"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// tidy notes what the page is good for after a trial. Moved is set when that went elsewhere, or changed the tools.
func (b *Bench) tidy(ctx context.Context, trial *record.Trial, call *browser.Call, before, after *scene, moved bool) (err error) {
	if !after.Busy && !call.Pending() && trial.Move.Press == "" && (trial.Question == nil || trial.Answer == record.Chose) {
		b.ahead = trial
	}
	at, strayed := b.at, b.strayed
	b.at, b.strayed = "", ""
	switch {
	case slices.ContainsFunc(trial.Exchanges, record.Exchange.MayHaveWritten), len(after.rows) > 0,
		moved && (after.Document != before.Document || after.Busy || trial.Question != nil):
		return nil
	case moved:
		b.strayed = trial.Route.Key()
		return nil
	}
	// Cancelling a call that waits for an answer is far cheaper than a load, if it leaves the page as it was.
	asked := trial.Question != nil && trial.Question.Kind != record.NativeDialog
	if asked && call.Pending() && trial.Answer != record.Chose {
		if err := call.Cancel(ctx); err != nil {
			return err
		}
		if after, err = b.lookAgain(ctx, before); err != nil {
			return err
		}
	}
	// A question that has left any trace may still stand.
	if after.Busy || call.Pending() || asked && (after.changed || !trial.Question.Blocking) {
		return nil
	}
	b.at, b.strayed, b.last = at, strayed, after
	if trial.Repeat && trial.Question == nil && trial.Reply.Status == record.Completed && !trial.Reply.Cut {
		return b.repeat(ctx, trial)
	}
	return nil
}

// repeat calls the tool twice more, the second time later, to see what in its reply differs by itself.
func (b *Bench) repeat(ctx context.Context, trial *record.Trial) error {
	now := browser.Reading{Ref: trial.Watched, Input: trial.Input}
	later := now
	later.Later = true
	outputs, err := b.tab.Read(ctx, []browser.Reading{now, later})
	if err != nil {
		return err
	}
	b.last = nil
	if trial.Repeated = outputs[0] != nil && outputs[1] != nil; trial.Repeated {
		trial.Drift = diff.Values(record.Witness, trial.Watched.Name, outputs[0], outputs[1])
	}
	return nil
}

func (b *Bench) undo(ctx context.Context, trial *record.Trial, before *scene) error {
	phase := wire.Calling
	if trial.Undo.Press != "" {
		phase = wire.Comparing
	}
	if _, err := b.play(ctx, trial.Undo, phase, nil); isAbsence(err) {
		return nil
	} else if err != nil {
		return err
	}
	b.sent()
	after, err := b.lookAgain(ctx, before)
	if err == nil && after.Document == before.Document {
		trial.Remaining, trial.Undid = b.compare(before, after), true
	}
	return err
}
