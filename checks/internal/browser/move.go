package browser

import (
	"context"
	"encoding/json"
	"errors"
)

// ErrNoControl is returned for a label that no control of the page has now.
var ErrNoControl = errors.New("the page has no such control")

// Go takes the visitor to an address without throwing the page away, so that an application that routes by itself
// keeps what it has in memory: by a link to it or, if routed says that this document shows it, by the history.
// It reports whether there was such a way.
func (t *Tab) Go(ctx context.Context, address string, routed bool) (went bool, err error) {
	t.begin(false)
	if err := t.ask(ctx, t.realmOf(t.top), &went, "go", address, routed); err != nil || !went {
		return false, unlessGone(err)
	}
	_, err = t.run(ctx, loading)
	return true, err
}

// Press clicks the page's own control that has a label. What follows is met like a call that has answered at once.
func (t *Tab) Press(ctx context.Context, label string, manner Manner) (*Call, error) {
	t.prepare(manner)
	t.locked(func() { t.gate.label = label })
	top := t.realmOf(t.top)
	var found json.RawMessage
	if err := t.ask(ctx, top, &found, "aimAtControl", label); err != nil {
		return nil, errors.Join(ErrNoControl, unlessGone(err))
	}
	var at *point
	if len(found) > 0 && json.Unmarshal(found, &at) != nil {
		return nil, ErrNoControl
	}
	return &Call{tab: t, session: t.main, pressed: true}, t.click(ctx, top, at)
}
