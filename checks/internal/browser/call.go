package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/words"
)

// ErrNoTool is returned for a tool that the page does not offer now.
var ErrNoTool = errors.New("the page does not offer the tool")

// Call is a call of a tool that is under way or has ended.
type Call struct {
	tab     *Tab
	tool    string
	id      string
	session proto.TargetSessionID
	hung    bool
}

// Manner is how the person and the gate behave during a call.
type Manner struct {
	// Agree is the answer to native dialogs.
	Agree bool
	// HoldForms treats the submission of a GET form as a write.
	HoldForms bool
}

// Dialog is a native dialog that the page opened.
type Dialog struct {
	Text string
	// Asks is false for an alert.
	Asks bool
}

func (t *Tab) answerDialog(session proto.TargetSessionID, e *proto.PageJavascriptDialogOpening) {
	asks := e.Type == proto.PageDialogTypeConfirm || e.Type == proto.PageDialogTypePrompt
	if e.Type != proto.PageDialogTypeBeforeunload && (len(t.dialogs) < dialogLimit || asks && len(t.dialogs) < 2*dialogLimit) {
		t.dialogs = append(t.dialogs, Dialog{Text: e.Message[:min(len(e.Message), 1000)], Asks: asks})
	}
	t.browser.post(session, proto.PageHandleJavaScriptDialog{Accept: t.agreeing || !asks, PromptText: cmp.Or(words.Dictated(e.Message), e.DefaultPrompt, "yes")})
}

// Dialogs returns the native dialogs that have opened, and been answered, since the last time it was asked.
func (t *Tab) Dialogs() (dialogs []Dialog) {
	t.locked(func() { dialogs, t.dialogs = t.dialogs, nil })
	return dialogs
}

// Invoke starts a call over the DevTools domain, as an agent in the browser would.
func (t *Tab) Invoke(ctx context.Context, name string, input json.RawMessage, manner Manner) (*Call, error) {
	tool := t.registered(name)
	if tool == nil {
		return nil, ErrNoTool
	}
	t.locked(func() {
		t.agreeing, t.dialogs = manner.Agree, nil
		t.gate.holdForms, t.gate.navigations = manner.HoldForms, nil
	})
	t.begin(true)
	var started struct {
		InvocationID string `json:"invocationId"`
	}
	err := t.send(ctx, tool.session, tool.invocation(input), &started)
	call := &Call{tab: t, tool: name, id: started.InvocationID, session: tool.session}
	var refusal *cdp.Error
	if errors.As(err, &refusal) {
		t.locked(func() { t.replies[""] = evidence.Reply{Status: evidence.Threw, Text: refusal.Message} })
		err = nil
	}
	return call, err
}

// Reply returns what the agent has got so far.
func (c *Call) Reply() evidence.Reply {
	reply := evidence.Reply{Status: evidence.Unanswered}
	c.tab.locked(func() {
		if given, answered := c.tab.replies[c.id]; answered {
			reply = given
		}
	})
	return reply
}

// Pending reports whether the call has yet to answer.
func (c *Call) Pending() bool { return c.Reply().Status == evidence.Unanswered }

// Cancel aborts the call's signal, as an agent that gives up does.
func (c *Call) Cancel(ctx context.Context) error {
	c.tab.extend()
	if err := unlessGone(gone(c.tab.send(ctx, c.session, cancelInvocation{c.id}, nil))); err != nil {
		return err
	}
	_, err := c.tab.run(ctx, acting)
	return err
}

// Wait lets the horizon pass with no answer from the person.
func (c *Call) Wait(ctx context.Context) error {
	_, err := c.tab.run(ctx, acting)
	return err
}

// Watch runs time forward until pick takes one of the panels that appear for a question, and returns that panel.
// It returns nil once the horizon has passed, and the call has answered or has had its time to.
func (c *Call) Watch(ctx context.Context, pick func([]Panel) *Panel) (question *Panel, err error) {
	t := c.tab
	how := acting
	how.Watch, how.Tool = true, c.tool
	patience := ReplyPatience
	look := func() (bool, error) {
		for range roundLimit {
			stop, err := t.run(ctx, how)
			if err != nil {
				return false, err
			}
			if len(stop.Stalled) > 0 {
				patience = serverPatience
			}
			// The reply travels by another road than the page scripts' answer, and may be a moment behind it.
			if stop.Answered {
				if _, err := t.await(ctx, ReplyPatience, c.answered); err != nil {
					return false, err
				}
			}
			if question = pick(stop.Panels); question != nil || !stop.Interrupted {
				break
			}
			for _, r := range t.allRealms() {
				t.browser.post(r.session, r.invocation("overlook"))
			}
		}
		how.Background = false
		return question != nil, nil
	}
	if found, err := look(); found || err != nil || c.hung {
		return question, err
	}
	started := time.Now()
	for err == nil && question == nil && c.Pending() && time.Since(started) < patience {
		err = t.linger(ctx, patience-time.Since(started), c.answered, look)
	}
	c.hung = question == nil && c.Pending()
	return question, err
}

// answered is !Pending for callers that hold the lock.
func (c *Call) answered() bool {
	_, answered := c.tab.replies[c.id]
	return answered
}

// Answer presses a control of the question.
func (c *Call) Answer(ctx context.Context, panel *Panel, control Control, agreeing bool) error {
	t := c.tab
	t.locked(func() { t.agreeing = agreeing })
	// Many a page never answers a call that the person refused.
	c.hung = !agreeing
	t.extend()
	var at *point
	if err := t.ask(ctx, panel.realm, &at, "aimAtChoice", control.ID, agreeing, words.Dictated(strings.Join(panel.Lines, " ")), acting.Horizon); err != nil {
		return unlessGone(err)
	}
	return t.click(ctx, panel.realm, at)
}

// Panel is a group of controls that were not on the screen before.
type Panel struct {
	// Lines are its texts, labels included.
	Lines []string `json:"lines"`
	// Declared is set when it matches the selector of a question, Overlay when it lies over the page, and Form when it
	// is the tool's own form, waiting to be submitted.
	Declared bool      `json:"declared"`
	Overlay  bool      `json:"overlay"`
	Form     bool      `json:"form"`
	Controls []Control `json:"controls"`

	realm *realm
}

// Control is something that the person can press.
type Control struct {
	ID    int    `json:"id"`
	Label string `json:"label"`
	// Declared is the meaning that the selectors give it.
	Declared evidence.Meaning `json:"declared"`
	// Link is set when it only leads to another address.
	Link bool `json:"link"`
}
