package browser

import (
	"context"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Complete ticks the boxes of a question and types what it asks for. Names are further guesses at that.
func (c *Call) Complete(ctx context.Context, panel *Panel, names []string) error {
	guesses := append(lang.Dictated(strings.Join(panel.Lines, " ")), names...)
	return unlessGone(c.tab.ask(ctx, panel.realm, nil, "complete", panel.Controls[0].ID, guesses))
}

// Escape presses that key. Like a refusal, it need not answer the call.
func (c *Call) Escape(ctx context.Context) error {
	c.hung = true
	c.tab.extend()
	return c.tab.press(ctx, "Escape")
}

// ClickBeside clicks on the backdrop of a question, if it has one.
func (c *Call) ClickBeside(ctx context.Context, panel *Panel) error {
	c.hung = true
	c.tab.extend()
	var at *point
	if err := c.tab.ask(ctx, panel.realm, &at, "aimAtBackdrop"); err != nil {
		return unlessGone(err)
	}
	return c.tab.click(ctx, panel.realm, at)
}

// Agree presses a control of the question, and agrees to a number of native dialogs after it.
func (c *Call) Agree(ctx context.Context, panel *Panel, control Control, agreements int) error {
	return c.press(ctx, panel, control, true, agreements)
}

// Refuse presses a control of the question. Many a page never answers the call after that, so nothing waits for it.
func (c *Call) Refuse(ctx context.Context, panel *Panel, control Control) error {
	return c.press(ctx, panel, control, false, 0)
}

func (c *Call) press(ctx context.Context, panel *Panel, control Control, agreeing bool, agreements int) error {
	t := c.tab
	t.locked(func() { t.agreements = agreements })
	c.hung = !agreeing
	t.extend()
	var at *point
	if err := t.ask(ctx, panel.realm, &at, "aimAtChoice", control.ID, acting.Horizon); err != nil {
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
	Declared record.Meaning `json:"declared"`
	// Link is set when it only leads to another address.
	Link bool `json:"link"`
}
