package browser

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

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

// Perform carries out a setup step, and lets the page come to rest.
func (t *Tab) Perform(ctx context.Context, step options.SetupStep) error {
	var err error
	t.locked(func() { t.agreements = dialogLimit })
	t.extend()
	if step.Action == options.Press {
		err = t.press(ctx, step.Target)
	} else {
		err = t.handle(ctx, step)
	}
	if err != nil {
		return err
	}
	_, err = t.run(ctx, loading)
	return err
}

func (t *Tab) handle(ctx context.Context, step options.SetupStep) error {
	var home *realm
	look := func() (bool, error) {
		if _, err := t.run(ctx, loading); err != nil {
			return false, err
		}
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
		err = t.linger(ctx, setupPatience, func() bool { return false }, look)
	}
	switch {
	case err != nil:
		return err
	case home == nil:
		return fmt.Errorf("nothing visible matched it within %s", setupPatience)
	case step.Action == options.Click:
		var at *point
		if err := t.ask(ctx, home, &at, "aimAt", step.Target); err != nil {
			return err
		}
		return t.click(ctx, home, at)
	case step.Action == options.Fill:
		var typed bool
		if err := t.ask(ctx, home, &typed, "focusOrSet", step.Target, step.Value); err != nil || !typed {
			return err
		}
		return t.send(ctx, t.main, proto.InputInsertText{Text: step.Value}, nil)
	}
	return nil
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

// Screenshot returns a JPEG of the window, or nil if there is none to be had.
func (t *Tab) Screenshot(ctx context.Context) []byte {
	ctx, cancel := context.WithTimeout(ctx, SpinLimit)
	defer cancel()
	quality := 60
	var shot proto.PageCaptureScreenshotResult
	_ = t.browser.call(ctx, t.main, proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: &quality, OptimizeForSpeed: true}, &shot)
	return shot.Data
}
