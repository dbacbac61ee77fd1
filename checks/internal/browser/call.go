package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// ErrNoTool is returned for a tool that the page does not offer now.
var ErrNoTool = errors.New("the page does not offer the tool")

// Call is a call of a tool that is under way or has ended.
type Call struct {
	tab  *Tab
	tool string
	// registration is nil for a click.
	registration *registration
	id           string
	session      proto.TargetSessionID
	realm        *realm
	hung, hasty  bool
	// pressed is set when it is a click, which has no reply to wait for.
	pressed bool
}

// Manner is how the person and the gate behave during a call.
type Manner struct {
	// Agreements is how many native dialogs are agreed to before the rest are refused.
	Agreements int
	// HoldForms treats the submission of a GET form as a write.
	HoldForms bool
	// Hasty is for a call that is not judged by whether it answers.
	Hasty bool
}

// Dialog is a native dialog that the page opened.
type Dialog struct {
	Text string
	// Asks is false for an alert.
	Asks, Agreed bool
}

func (t *Tab) answerDialog(session proto.TargetSessionID, e *proto.PageJavascriptDialogOpening) {
	asks := e.Type == proto.PageDialogTypeConfirm || e.Type == proto.PageDialogTypePrompt
	agreed := !asks || t.agreements > 0
	if asks && agreed {
		t.agreements--
	}
	if e.Type != proto.PageDialogTypeBeforeunload && (len(t.dialogs) < dialogLimit || asks && len(t.dialogs) < 2*dialogLimit) {
		t.dialogs = append(t.dialogs, Dialog{Text: e.Message[:min(len(e.Message), 1000)], Asks: asks, Agreed: agreed})
	}
	text := cmp.Or(append(lang.Dictated(e.Message), e.DefaultPrompt, "yes")...)
	t.browser.post(session, proto.PageHandleJavaScriptDialog{Accept: agreed, PromptText: text})
}

// Dialogs returns the native dialogs that have opened, and been answered, since the last time it was asked.
func (t *Tab) Dialogs() (dialogs []Dialog) {
	t.locked(func() { dialogs, t.dialogs = t.dialogs, nil })
	return dialogs
}

func (t *Tab) prepare(manner Manner) {
	t.locked(func() {
		t.agreements, t.dialogs, t.scripting = manner.Agreements, nil, scripting{}
		t.gate.holdForms, t.gate.submitted = manner.HoldForms, false
		t.gate.call++
		clear(t.gate.navigations)
	})
	t.begin(true)
}

// Invoke starts a call over the DevTools domain, as an agent in the browser would.
func (t *Tab) Invoke(ctx context.Context, ref record.Ref, input json.RawMessage, manner Manner) (*Call, error) {
	tool := t.registered(ref)
	if tool == nil {
		return nil, ErrNoTool
	}
	t.prepare(manner)
	if t.counted && t.covered != nil {
		// Taking the counts sets them back.
		t.browser.post(tool.session, proto.ProfilerTakePreciseCoverage{})
	}
	t.counted = true
	var started struct {
		InvocationID string `json:"invocationId"`
	}
	err := t.send(ctx, tool.session, tool.invocation(input), &started)
	call := &Call{tab: t, tool: ref.Name, registration: tool, hasty: manner.Hasty, id: started.InvocationID, session: tool.session, realm: t.realmOf(tool.FrameID)}
	var refusal *cdp.Error
	if errors.As(err, &refusal) {
		t.locked(func() { t.replies[""] = record.Reply{Status: record.Threw, Text: refusal.Message} })
		err = nil
	}
	return call, err
}

// Reply returns what the agent has got so far.
func (c *Call) Reply() record.Reply {
	if c.pressed {
		return record.Reply{Status: record.Completed}
	}
	reply := record.Reply{Status: record.Unanswered}
	c.tab.locked(func() {
		if given, answered := c.tab.replies[c.id]; answered {
			reply = given
		}
	})
	return reply
}

// Pending reports whether the call has yet to answer.
func (c *Call) Pending() bool { return c.Reply().Status == record.Unanswered }

// Cancel aborts the call's signal, as an agent that gives up does.
func (c *Call) Cancel(ctx context.Context) error {
	c.tab.extend()
	// The abort reaches the page by way of the browser's process, later than the command's result.
	if c.realm != nil {
		c.tab.browser.post(c.session, c.realm.invocation("expectAbort"))
	}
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
			if slices.ContainsFunc(stop.Stalled, isRequest) {
				patience = serverPatience
			}
			// The reply travels by another road than the page scripts' answer, and may be a moment behind it.
			if stop.Answered {
				if _, err := t.await(ctx, ReplyPatience, c.answered); err != nil {
					return false, err
				}
			}
			if err := c.recoverOutput(ctx, stop.Answered); err != nil {
				return false, err
			}
			if question = pick(stop.Panels); question != nil || !stop.Interrupted {
				break
			}
			t.tell(t.allRealms(), "overlook")
		}
		how.Background = false
		return question != nil, nil
	}
	if found, err := look(); found || err != nil || c.hung {
		return question, err
	}
	if c.hasty {
		patience = t.UnlessAlone(patience)
	}
	started := time.Now()
	for err == nil && question == nil && c.Pending() && time.Since(started) < patience {
		err = t.linger(ctx, patience-time.Since(started), c.answered, look)
	}
	c.hung = question == nil && c.Pending()
	return question, err
}

// recoverOutput takes the output from the page when execute returned one and the browser reports an error of its
// own, as it does when the tool unregisters itself or a frame goes to another origin meanwhile.
func (c *Call) recoverOutput(ctx context.Context, returned bool) error {
	if !returned || c.Reply().Status != record.Threw {
		return nil
	}
	var output *string
	err := c.tab.ask(ctx, c.realm, &output, "lastOutput")
	if output != nil {
		c.tab.locked(func() { c.tab.replies[c.id] = replyOf(record.Completed, *output) })
	}
	return unlessGone(err)
}

// answered is !Pending for callers that hold the lock.
func (c *Call) answered() bool {
	_, answered := c.tab.replies[c.id]
	return answered || c.pressed
}
