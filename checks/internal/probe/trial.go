package probe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// plan describes a trial: its route ends in the call.
type plan struct {
	route   route
	purpose record.Purpose
	// pending asks for the state while a question stands, and shots for screenshots.
	pending, shots bool
}

// trial makes a trial. It returns nil when the tool is not to be had at the end of the route.
func (l *lane) trial(ctx context.Context, plan plan) (*record.Trial, error) {
	call := plan.route.last()
	before, err := l.stage(ctx, call.subject, plan.route.before())
	if before == nil {
		return nil, err
	}
	trial := &record.Trial{Purpose: plan.purpose, Attempt: call.subject.attempts, Steps: l.steps, Input: call.input}
	if call.then != nil {
		trial.Input = inputs.Translate(call.input, call.then, before.sources(l.replies))
	}
	err = l.observe(ctx, plan, before, trial)
	if status, broke := breakdown(err); broke {
		l.leave()
		trial.Reply = record.Reply{Status: status}
		return trial, nil
	} else if errors.Is(err, browser.ErrNoTool) {
		l.leave()
		return nil, nil
	}
	return trial, err
}

// breakdown reports whether an error is the page's doing, and so costs only the trial.
func breakdown(err error) (record.Status, bool) {
	var script *browser.ScriptError
	switch {
	case errors.Is(err, browser.ErrSpun):
		return record.Spun, true
	case errors.Is(err, browser.ErrCrashed), errors.As(err, &script):
		return record.Crashed, true
	}
	return "", false
}

// stage is prepare, with a nil scene where the route does not lead to the tool.
func (l *lane) stage(ctx context.Context, s *subject, way route) (*scene, error) {
	before, err := l.prepare(ctx, s, way)
	if errors.As(err, new(*browser.LoadError)) {
		// A server may drop one request. If it drops the next too, the site is down and the run has broken off.
		before, err = l.prepare(ctx, s, way)
	}
	if len(way) == 1 && errors.As(err, new(*browser.ScriptError)) {
		return nil, fmt.Errorf("%s cannot be checked: %w", pathOf(way[0].visit), err)
	}
	if _, broke := breakdown(err); broke || errors.Is(err, browser.ErrNoTool) || errors.Is(err, browser.ErrStale) {
		s.obstacle = record.Vanished
		if !errors.Is(err, browser.ErrNoTool) {
			l.leave()
		}
		return nil, nil
	}
	return before, err
}

func (l *lane) observe(ctx context.Context, plan plan, before *scene, trial *record.Trial) error {
	call := plan.route.last()
	s := call.subject
	shoot := func(into *[]byte) {
		if plan.shots && l.opts.Screenshots {
			*into = l.tab.Screenshot(ctx)
		}
	}
	if plan.purpose != record.Plain {
		l.tab.WatchMarkup()
	}
	shoot(&trial.Shots.Before)
	offered := l.tab.Offered()
	l.tab.Sent()
	l.user = s

	var sent []browser.Outgoing
	result, err := l.play(ctx, s, trial.Input, call.answer, func(question *record.Question) (bool, error) {
		shoot(&trial.Shots.Question)
		doubtful := !question.Blocking && !conduct.Plain(question)
		if !plan.pending && !doubtful {
			return true, nil
		}
		sent = l.tab.Sent()
		standing, err := l.lookAgain(ctx, before)
		if err != nil {
			return false, err
		}
		trial.Pending = l.compare(before, standing, sent, false)
		return !doubtful || !conduct.Settled(l.noise.without(s, trial.Pending)), nil
	})
	if err != nil {
		return err
	}
	sent = append(sent, l.tab.Sent()...)
	shoot(&trial.Shots.After)
	after, err := l.lookAgain(ctx, before)
	if err != nil {
		return err
	}

	trial.Question, trial.Answer, trial.Button, trial.Reply = result.question, result.answer, result.button, result.reply
	trial.FollowUps, trial.Changes = result.followUps, l.compare(before, after, sent, false)
	for _, text := range result.alerts {
		trial.Changes = append(trial.Changes, record.Change{Channel: record.PageText, Store: "alert", Kind: record.Added, After: text})
	}
	touched := len(trial.Changes) > 0
	s.shows = s.shows || after.Redrawn
	if result.question == nil {
		trial.Pending = nil
	}
	trial.Changes, trial.Pending = withoutMarkup(trial.Changes, result.markup), withoutMarkup(trial.Pending, result.markup)
	if after.movedFrom(before) {
		trial.Navigated = pathOf(after.URL)
	}
	trial.Held = slices.ContainsFunc(sent, func(out browser.Outgoing) bool { return out.Fate == browser.Held })
	trial.Deprived, trial.Injected = after.Deprived, after.Injected
	s.truncated, s.opaque = s.truncated || after.Truncated, s.opaque || after.Opaque
	s.flooded = s.flooded || len(trial.Reply.Text) >= browser.OutputLimit
	if err := l.inspect(ctx, trial, before, after, sent); err != nil {
		return err
	}

	moved := trial.Navigated != "" || !maps.Equal(offered, l.tab.Offered())
	if moved && plan.purpose == record.Plain {
		if err := l.sight(ctx, plan.route, trial, before, after, offered); err != nil {
			return err
		}
	}
	if trial.Answer == record.Silence && result.call.Pending() && !moved {
		return l.withdraw(ctx, result.call, before)
	}
	l.tidy(trial, after, moved, touched)
	return nil
}

// withdraw cancels a call whose trial is over. That is far cheaper than a load, if it leaves the page as it was.
func (l *lane) withdraw(ctx context.Context, call *browser.Call, before *scene) error {
	if err := call.Cancel(ctx); err != nil {
		return err
	}
	sent := l.tab.Sent()
	after, err := l.lookAgain(ctx, before)
	if err == nil {
		left := &record.Trial{Reply: call.Reply(), Changes: l.compare(before, after, sent, false)}
		l.tidy(left, after, after.movedFrom(before) || len(left.Changes) > 0, false)
	}
	return err
}

// withoutMarkup drops the question's own text, which comes and goes with it.
func withoutMarkup(changes []record.Change, lines []string) []record.Change {
	return slices.DeleteFunc(changes, func(change record.Change) bool {
		text := strings.Trim(change.After, `"`)
		return change.Channel == record.PageText && text != "" && slices.ContainsFunc(lines, func(line string) bool {
			return strings.HasPrefix(strings.ReplaceAll(line, `"`, `\"`), strings.TrimSuffix(text, "…"))
		})
	})
}

// tidy keeps the page for the next trial if this one left no change and nothing pending.
func (l *lane) tidy(trial *record.Trial, after *scene, moved, touched bool) {
	s := after.subject
	left := l.noise.without(s, trial.Changes)
	asked := trial.Question != nil && trial.Question.Kind != record.NativeDialog
	traces := !slices.ContainsFunc(left, func(change record.Change) bool { return conduct.GradeOf(&change) > conduct.Maybe })
	switch {
	case moved, after.Busy, trial.Reply.Status == record.Unanswered, asked && (touched || trial.Answer != record.Chose && trial.Answer != record.Cancelled):
		l.leave()
	case len(left) == 0 || s.claim.Reader && traces:
		l.smudged = l.smudged || len(left) > 0
		l.scene = after
		if !after.panel.silent {
			l.scene = &scene{subject: s, panel: after.panel, testimony: after.testimony, idle: after.idle}
		}
	default:
		l.leave()
	}
}

// sight notes the tools that a call brought about.
func (l *lane) sight(ctx context.Context, way route, trial *record.Trial, before, after *scene, known map[browser.Ref]bool) error {
	if before.Document != after.Document {
		if known = nil; len(l.opts.Pages) > 0 {
			return nil
		}
	}
	if !l.safety.isOwn(after.URL) || trial.Question != nil && trial.Answer != record.Chose {
		return nil
	}
	definitions, err := l.tab.Catalog(ctx, known, l.isNew)
	call := way.last()
	if trial.Question == nil {
		call.answer = answer{}
	}
	for _, definition := range definitions {
		call.subject.sightings = append(call.subject.sightings, sighting{definition, way.before().with(call), after.URL})
	}
	return err
}
