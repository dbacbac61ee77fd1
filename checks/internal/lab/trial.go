package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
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
	if b.outdated(nil) || trial.Offered && !b.tab.Offered()[trial.Watched] && b.recalls() && b.Policy.Distrust() {
		return nil, errSpoilt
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

// observe makes the trial's move from a scene, and notes what comes of it.
func (b *Bench) observe(ctx context.Context, before *scene, trial *record.Trial) error {
	if trial.Purpose == record.Look {
		b.last, trial.Holdings = before, before.holdings(b.replies)
		return b.listControls(ctx, trial)
	}
	offered := b.tab.Offered()
	result, err := b.act(ctx, before, trial)
	if err != nil {
		return err
	}
	if b.outdated(result.sent) {
		return errSpoilt
	}
	after, err := b.assess(ctx, before, trial, &result)
	if err != nil {
		return err
	}
	if after, err = b.watchServer(ctx, after, trial); err != nil {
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
	return b.tidy(ctx, trial, result.call, before, after, moved)
}

// acted is what a trial's move did, short of the state that it left.
type acted struct {
	played
	// sent is what the page sent, and early how much of that came before the person answered.
	sent  []browser.Sending
	early int
	// earlyRows are the database's changes until then.
	earlyRows []record.Change
}

// act makes the trial's move with this load's ids.
func (b *Bench) act(ctx context.Context, before *scene, trial *record.Trial) (result acted, err error) {
	move := trial.Move
	if move.Sources != nil {
		move.Input, _ = inputs.Translate(move.Input, move.Sources, before.holdings(b.replies))
		trial.Input = move.Input
	}
	if trial.Purpose != record.Plain {
		b.tab.WatchMarkup()
	}
	b.shoot(ctx, trial, &trial.Pictures.Before)
	b.sent()
	result.played, err = b.play(ctx, &move, phaseOf(&trial.Experiment), func() error {
		b.shoot(ctx, trial, &trial.Pictures.Question)
		if result.sent = b.sent(); !trial.Standing {
			return nil
		}
		standing, err := b.lookAgain(ctx, before)
		if err == nil {
			trial.Pending, result.earlyRows = b.compare(before, standing), standing.rows
		}
		return err
	})
	if err != nil {
		return result, err
	}
	result.early, result.sent = len(result.sent), append(result.sent, b.sent()...)
	trial.Question, trial.Answer, trial.Button, trial.FollowUps = result.question, result.answer, result.button, result.followUps
	trial.Reply, trial.Inquired = result.reply, result.inquired
	trial.Coverage, err = b.coverage(ctx, result.call, trial)
	return result, err
}

// assess returns the scene after a move, and notes how that differs from the one before.
func (b *Bench) assess(ctx context.Context, before *scene, trial *record.Trial, result *acted) (*scene, error) {
	b.shoot(ctx, trial, &trial.Pictures.After)
	after, err := b.lookAgain(ctx, before)
	if err != nil {
		return nil, err
	}
	after.rows = slices.Concat(result.earlyRows, after.rows)
	trial.Changes, trial.Exchanges = b.compare(before, after), exchanges(result.sent, after)
	for index := range result.early {
		trial.Exchanges[index].Early = true
	}
	for _, text := range result.alerts {
		trial.Changes = append(trial.Changes, record.Change{Channel: record.PageText, Store: "alert", Kind: record.Added, After: text})
	}
	if after.URL != before.URL || after.Document != before.Document {
		trial.Navigated = record.PathOf(after.URL)
	}
	trial.Deprived, trial.Injected, trial.Unread = after.Deprived, after.Injected, after.Unread
	return after, errors.Join(b.inspect(ctx, trial, before, after, result.sent), b.trace(ctx, trial))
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
