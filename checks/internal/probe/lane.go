package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// lane is one tab, in which jobs run one after another.
type lane struct {
	*Probe
	tab *browser.Tab

	// at is the key of the route whose end the page is at, or "" when it must be loaded again.
	at string
	// steps are that route as it was taken, and replies what its calls gave.
	steps   []record.Step
	replies map[string]string
	// standing names the tools whose questions the route left unanswered.
	standing []string
	// scene is the page's state as last seen.
	scene *scene
	// user is the last tool called since the load; smudged is set when it left traces that only it may ignore.
	user    *subject
	smudged bool

	// visitor alters the next loads, for trials of third-party text.
	visitor visitor
}

type visitor struct {
	// anonymous has neither the storage state nor the setup steps.
	anonymous bool
	tainted   []string
}

// leave gives up the page's present state.
func (l *lane) leave() {
	l.at, l.standing, l.scene, l.user, l.smudged = "", nil, nil, nil, false
}

// as makes the trials of work with another kind of visitor.
func (l *lane) as(who visitor, work func() error) error {
	l.leave()
	l.visitor = who
	defer func() {
		l.leave()
		l.visitor = visitor{}
	}()
	return work()
}

// load starts a visit in the lane's tab, or in a new one when that is of no more use.
func (l *lane) load(ctx context.Context, visit browser.Visit) error {
	l.leave()
	if l.tab != nil {
		err := l.tab.Load(ctx, visit)
		if !errors.Is(err, browser.ErrStale) || visit.Onward {
			return err
		}
		l.tab.Close(ctx)
	}
	var err error
	if l.tab, err = l.browser.NewTab(ctx, l.setup); err != nil {
		return err
	}
	return l.tab.Load(ctx, visit)
}

// open brings a new visitor to a page in its starting state.
func (l *lane) open(ctx context.Context, first step) error {
	visit := browser.Visit{URL: first.visit, Mode: first.mode, Session: l.session, Tainted: l.visitor.tainted}
	var setup []options.SetupStep
	switch {
	case l.visitor.anonymous:
		visit.Session = nil
	case first.visit == l.entry && first.mode != browser.Absent:
		visit.Session, setup = l.stored, l.opts.Setup
	}
	if err := l.load(ctx, visit); err != nil {
		return err
	}
	defer l.tab.Loaded()
	for index, action := range setup {
		if err := l.tab.Perform(ctx, action); err != nil {
			return fmt.Errorf("setup step %d (%s: %s) failed on %s: %w", index+1, action.Action, action.Target, pathOf(first.visit), err)
		}
	}
	l.at, l.steps, l.replies = route{first}.key(), []record.Step{first.evidence(nil, "")}, map[string]string{}
	return nil
}

// arrive brings the page to the end of a route, unless it is there.
func (l *lane) arrive(ctx context.Context, way route) error {
	if l.at == way.key() {
		return nil
	}
	if l.at != way[:1].key() || l.user != nil && (l.smudged || !l.user.claim.Reader) {
		if err := l.open(ctx, way[0]); err != nil {
			return err
		}
	}
	steps, replies := slices.Clip(l.steps), l.replies
	l.leave()
	for _, next := range way[1:] {
		taken, err := l.take(ctx, way[0], next, replies)
		if errors.Is(err, browser.ErrNoTool) {
			continue
		} else if err != nil {
			return err
		}
		if steps = append(steps, taken); next.answer.kind == leave {
			l.standing = append(l.standing, taken.Tool)
		}
	}
	l.at, l.steps, l.replies = way.key(), steps, replies
	return nil
}

// take repeats a step of a route that starts with from, without observing it.
func (l *lane) take(ctx context.Context, from, next step, replies map[string]string) (record.Step, error) {
	if next.tab != "" {
		return next.evidence(nil, ""), l.tab.Switch(ctx, next.tab)
	}
	if next.subject == nil {
		return next.evidence(nil, ""), l.goOn(ctx, from, next)
	}
	input := next.input
	if next.subject.fields.any {
		now, err := l.look(ctx, next.subject)
		if err != nil {
			return record.Step{}, err
		}
		input = inputs.Translate(input, next.then, now.sources(replies))
	}
	played, err := l.play(ctx, next.subject, input, next.answer, nil)
	if err != nil {
		return record.Step{}, err
	}
	replies[next.subject.tool.Name] = played.reply.Text
	return next.evidence(input, played.button.Label), nil
}

// goOn takes the visitor to another page, with all that the calls so far have left.
func (l *lane) goOn(ctx context.Context, from, next step) error {
	if from.mode == next.mode {
		// In a served folder, an address that has no file is a route of the index.
		_, hasFile := l.site.FileOf(next.visit)
		if went, err := l.tab.Go(ctx, next.visit, l.site.Root != "" && !hasFile); went || err != nil {
			return err
		}
	}
	return l.load(ctx, browser.Visit{URL: next.visit, Mode: next.mode, Onward: true, Tainted: l.visitor.tainted})
}
