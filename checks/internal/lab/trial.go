package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// toolPatience is the real time that a tool gets to appear where it was seen before.
const toolPatience = 5 * time.Second

// Run makes an experiment. Where its route does not lead to the tool, the trial's reply is Absent.
func (b *Bench) Run(ctx context.Context, e record.Experiment) (*record.Trial, error) {
	trial, err := b.try(ctx, e)
	for errors.Is(err, errSpoilt) {
		b.leave()
		// What the page does by itself may be another thing with the servers asked.
		e.Control, b.spoilt = true, true
		trial, err = b.try(ctx, e)
	}
	b.spoilt = false
	return trial, err
}

func (b *Bench) try(ctx context.Context, e record.Experiment) (*record.Trial, error) {
	trial := &record.Trial{Experiment: e, Input: e.Move.Input, RowsCompared: b.watchesRows()}
	b.seats.want(e.Route[0], false)
	before, err := b.stage(ctx, trial)
	if errors.As(err, new(*browser.LoadError)) {
		// A server may drop one request. If it drops the next too, the site is down and the run has broken off.
		before, err = b.stage(ctx, trial)
	}
	if len(e.Route) == 1 && errors.As(err, new(*browser.ScriptError)) {
		return nil, fmt.Errorf("%s cannot be checked: %w", record.PathOf(e.Route[0].Visit), err)
	}
	staged := err == nil
	if staged {
		err = b.observe(ctx, before, trial)
	}
	status, broke := Breakdown(err)
	if isAbsence(err) || broke && !staged {
		status, broke = record.Absent, true
	}
	if broke {
		b.leave()
		trial.Reply, err = record.Reply{Status: status}, nil
	}
	return trial, err
}

// Breakdown reports whether an error is the page's doing, and so costs only the trial or the page.
func Breakdown(err error) (record.Status, bool) {
	switch {
	case errors.Is(err, browser.ErrSpun):
		return record.Spun, true
	case errors.Is(err, browser.ErrCrashed), errors.As(err, new(*browser.ScriptError)):
		return record.Crashed, true
	}
	return "", false
}

func isAbsence(err error) bool {
	return errors.Is(err, browser.ErrNoTool) || errors.Is(err, browser.ErrNoControl) || errors.Is(err, browser.ErrStale)
}

// stage brings the page to the end of the trial's route, and returns its state.
func (b *Bench) stage(ctx context.Context, trial *record.Trial) (*scene, error) {
	err := b.arrive(ctx, &trial.Experiment)
	missing := errors.As(err, new(SetupError)) || err == nil && (!b.tab.Offered()[trial.Watched] || b.turnedAway())
	if missing && trial.Offered && trial.Visitor != record.Anonymous && b.signInAgain(ctx) {
		err = b.arrive(ctx, &trial.Experiment)
	}
	if err != nil {
		return nil, err
	}
	if trial.Offered {
		if err := b.tab.AwaitTool(ctx, func(ref record.Ref) bool { return ref == trial.Watched }, toolPatience); err != nil {
			return nil, err
		}
	}
	if trial.Cover {
		b.tab.Cover(ctx)
	}
	trial.Steps = b.steps
	now, err := b.look(ctx, trial.Watched, trial.Witnesses)
	// Letting time pass would also answer a question that stands.
	if err != nil || !trial.Control || len(b.standing) > 0 {
		return now, err
	}
	trial.Idle.Changes = b.arrivalRows
	switch {
	case now.Restless || now.answers != nil || b.watchesRows() && len(now.testimony) > 1:
		return b.control(ctx, now, &trial.Idle)
	case len(now.testimony) > 1:
		return b.crossExamine(ctx, now, &trial.Idle)
	}
	return now, nil
}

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

func (b *Bench) observe(ctx context.Context, before *scene, trial *record.Trial) error {
	move := trial.Move
	if trial.Purpose == record.Look {
		b.last, trial.Holdings = before, before.holdings(b.replies)
		return b.listControls(ctx, trial)
	}
	if move.Sources != nil {
		move.Input, _ = inputs.Translate(move.Input, move.Sources, before.holdings(b.replies))
		trial.Input = move.Input
	}
	if trial.Purpose != record.Plain {
		b.tab.WatchMarkup()
	}
	b.shoot(ctx, trial, &trial.Pictures.Before)
	offered := b.tab.Offered()
	b.sent()

	var early []browser.Sending
	var earlyRows []record.Change
	result, err := b.play(ctx, &move, phaseOf(&trial.Experiment), func() error {
		b.shoot(ctx, trial, &trial.Pictures.Question)
		if early = b.sent(); !trial.Standing {
			return nil
		}
		standing, err := b.lookAgain(ctx, before)
		if err == nil {
			trial.Pending, earlyRows = b.compare(before, standing), standing.rows
		}
		return err
	})
	if err != nil {
		return err
	}
	sent := slices.Concat(early, b.sent())
	trial.Question, trial.Answer, trial.Button, trial.FollowUps = result.question, result.answer, result.button, result.followUps
	trial.Reply = result.reply
	if trial.Coverage, err = b.coverage(ctx, result.call, trial); err != nil {
		return err
	}
	if b.outdated(sent) {
		b.Policy.Distrust()
		return errSpoilt
	}
	b.shoot(ctx, trial, &trial.Pictures.After)
	after, err := b.lookAfter(ctx, before, likeness(trial, sent))
	if err != nil {
		return err
	}
	after.rows = slices.Concat(earlyRows, after.rows)
	trial.Changes, trial.Exchanges = b.compare(before, after), exchanges(sent, after)
	for index := range early {
		trial.Exchanges[index].Early = true
	}
	for _, text := range result.alerts {
		trial.Changes = append(trial.Changes, record.Change{Channel: record.PageText, Store: "alert", Kind: record.Added, After: text})
	}
	if after.URL != before.URL || after.Document != before.Document {
		trial.Navigated = record.PathOf(after.URL)
	}
	trial.Deprived, trial.Injected, trial.Unread = after.Deprived, after.Injected, after.Unread
	if err := errors.Join(b.inspect(ctx, trial, before, after, sent), b.trace(ctx, trial)); err != nil {
		return err
	}
	moved := trial.Navigated != "" || !maps.Equal(offered, b.tab.Offered())
	if moved {
		if err := b.listOffers(ctx, trial, before, after, offered); err != nil {
			return err
		}
	}
	if trial.Undo != nil {
		defer b.leave()
		return b.undo(ctx, trial, before)
	}
	if !after.Busy && !result.call.Pending() && trial.Move.Press == "" && (trial.Question == nil || trial.Answer == record.Chose) {
		b.ahead = trial
	}
	switch {
	case slices.ContainsFunc(trial.Exchanges, record.Exchange.MayHaveWritten), len(after.rows) > 0,
		moved && (after.Document != before.Document || after.Busy || trial.Question != nil):
		b.at, b.strayed = "", ""
		return nil
	case moved:
		b.at, b.strayed = "", trial.Route.Key()
		return nil
	}
	return b.tidy(ctx, trial, result.call, before, after)
}

// tidy keeps the page for the job's next experiment, unless something of the call is still under way. A call that
// waits for an answer is cancelled, which is far cheaper than a load if it leaves the page as it was.
func (b *Bench) tidy(ctx context.Context, trial *record.Trial, call *browser.Call, before, after *scene) (err error) {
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
	if after.Busy || call.Pending() || asked && len(differing(before, after)) > 0 || asked && !trial.Question.Blocking {
		b.at, b.strayed = "", ""
		return nil
	}
	b.last = after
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

func (b *Bench) shoot(ctx context.Context, trial *record.Trial, into *[]byte) {
	if !trial.Shots || !b.Options.Screenshots {
		return
	}
	var texts []record.ShownText
	*into, texts = b.tab.Screenshot(ctx)
	for _, text := range texts {
		text.Shot = slices.Index(trial.Pictures.All(), into)
		trial.Pictures.Texts = append(trial.Pictures.Texts, text)
	}
}

func (b *Bench) listControls(ctx context.Context, trial *record.Trial) error {
	if !trial.ListControls {
		return nil
	}
	facts, err := b.tab.Facts(ctx, true)
	if err != nil {
		return err
	}
	for _, control := range facts.Controls {
		trial.Controls = append(trial.Controls, control.Label)
	}
	return nil
}

// listOffers notes the tools that a call brought about.
func (b *Bench) listOffers(ctx context.Context, trial *record.Trial, before, after *scene, known map[record.Ref]bool) (err error) {
	if before.Document != after.Document {
		if known = nil; len(b.Options.Pages) > 0 {
			return nil
		}
	}
	if trial.Purpose != record.Plain || !b.Policy.IsOwn(after.URL) || trial.Question != nil && trial.Answer != record.Chose {
		return nil
	}
	trial.Offers, err = b.tab.Catalog(ctx, known, b.IsNew)
	for index := range trial.Offers {
		trial.Offers[index].Page = after.URL
	}
	return err
}
