package browser

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
)

// setupPatience is how long a setup step waits for its element.
const setupPatience = 10 * time.Second

type point struct{ X, Y float64 }

// click presses the mouse where the page scripts have aimed.
func (t *Tab) click(ctx context.Context, r *realm, at *point) error {
	if at != nil {
		press := proto.InputDispatchMouseEvent{
			Type: proto.InputDispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y, Button: proto.InputMouseButtonLeft, ClickCount: 1,
		}
		t.browser.post(t.main, press)
		press.Type = proto.InputDispatchMouseEventTypeMouseReleased
		if err := t.send(ctx, t.main, press, nil); err != nil {
			return err
		}
	}
	t.browser.post(r.session, r.invocation("finishClick"))
	return nil
}

// Perform carries out a setup step, and lets the page come to rest. What the page sends in the first seconds after
// it is sent in the given phase. It reports whether the step typed a password.
func (t *Tab) Perform(ctx context.Context, step options.SetupStep, phase wire.Phase) (secret bool, err error) {
	t.locked(func() { t.agreements = dialogLimit })
	t.extend()
	home, err := t.find(ctx, step)
	if err != nil {
		return false, err
	}
	t.Enter(phase)
	defer t.Enter(wire.Idle)
	t.extend()
	switch step.Action {
	case options.Press:
		err = t.press(ctx, step.Target)
	case options.Click:
		var at *point
		if err = t.ask(ctx, home, &at, "aimAt", step.Target); err == nil {
			err = t.click(ctx, home, at)
		}
	case options.Fill:
		secret, err = t.fill(ctx, home, step)
	}
	if err != nil {
		return secret, err
	}
	return secret, t.arrive(ctx)
}

func (t *Tab) fill(ctx context.Context, home *realm, step options.SetupStep) (secret bool, err error) {
	if err := t.ask(ctx, home, &secret, "isPassword", step.Target); err != nil {
		return false, err
	}
	var typed bool
	if err := t.ask(ctx, home, &typed, "focusOrSet", step.Target, step.Value); err != nil || !typed {
		return secret, err
	}
	return secret, t.send(ctx, t.main, proto.InputInsertText{Text: step.Value}, nil)
}

// find waits for the element of a setup step, and returns its document.
func (t *Tab) find(ctx context.Context, step options.SetupStep) (home *realm, err error) {
	if step.Action == options.Press {
		return nil, nil
	}
	look := func() (bool, error) {
		for _, r := range t.allRealms() {
			var has bool
			if err := unlessGone(t.ask(ctx, r, &has, "has", step.Target)); err != nil || has {
				home = r
				return true, err
			}
		}
		return false, nil
	}
	found, err := look()
	if !found && err == nil {
		err = t.linger(ctx, setupPatience, func() bool { return false }, func() (bool, error) {
			if _, err := t.run(ctx, loading); err != nil {
				return false, err
			}
			return look()
		})
	}
	if err == nil && home == nil {
		err = fmt.Errorf("nothing visible matched it within %s", setupPatience)
	}
	return home, err
}

var namedKeys = map[string]input.Key{
	"enter": input.Enter, "tab": input.Tab, "escape": input.Escape, "space": input.Space, "backspace": input.Backspace,
	"delete": input.Delete, "home": input.Home, "end": input.End, "pageup": input.PageUp, "pagedown": input.PageDown,
	"arrowup": input.ArrowUp, "arrowdown": input.ArrowDown, "arrowleft": input.ArrowLeft, "arrowright": input.ArrowRight,
}

var modifierKeys = map[string]int{
	"alt": input.ModifierAlt, "control": input.ModifierControl, "ctrl": input.ModifierControl, "meta": input.ModifierMeta, "shift": input.ModifierShift,
}

// press sends a key with its modifiers, written as "Control+k".
func (t *Tab) press(ctx context.Context, chord string) error {
	modifiers := 0
	for {
		name, rest, _ := strings.Cut(chord, "+")
		modifier, known := modifierKeys[strings.ToLower(name)]
		if !known || rest == "" {
			break
		}
		modifiers, chord = modifiers|modifier, rest
	}
	key, known := namedKeys[strings.ToLower(chord)]
	if letter, _ := utf8.DecodeRuneInString(chord); len(chord) == 1 && letter >= ' ' && letter <= '~' {
		key, known = input.Key(letter), true
	}
	if !known {
		return fmt.Errorf("%q is not a key: give a character, or a name such as Enter, Tab, Escape, Space or ArrowDown", chord)
	}
	t.browser.post(t.main, key.Encode(proto.InputDispatchKeyEventTypeKeyDown, modifiers))
	return t.send(ctx, t.main, key.Encode(proto.InputDispatchKeyEventTypeKeyUp, modifiers), nil)
}
