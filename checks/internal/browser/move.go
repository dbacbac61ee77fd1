package browser

import "context"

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

// Switch presses the button of the page's navigation that has a label, if there is one.
func (t *Tab) Switch(ctx context.Context, label string) error {
	t.begin(false)
	top := t.realmOf(t.top)
	var at *point
	if err := t.ask(ctx, top, &at, "aimAtTab", label); err != nil {
		return unlessGone(err)
	}
	if err := t.click(ctx, top, at); err != nil {
		return err
	}
	_, err := t.run(ctx, loading)
	return err
}
