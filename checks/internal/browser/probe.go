package browser

import "context"

// Scripting is what a call has made of texts.
type Scripting struct {
	// Compiled is set when the page's script made more script of a text, and RanProbe when a document with the site's
	// powers ran record.ProbeCall.
	Compiled, RanProbe bool
}

// Scripting returns what has been seen since the last call began.
func (t *Tab) Scripting() (seen Scripting) {
	t.locked(func() { seen = t.scripting })
	return seen
}

// noteCompiled hears of a script, sound or not. The checker's own commands are scripts too, but no function made them.
func (t *Tab) noteCompiled(script *scriptParsed) {
	t.scripting.Compiled = t.scripting.Compiled || script.URL == "" && len(script.StackTrace.CallFrames) > 0
}

// HoldsInert reports whether one of the site's documents has record.SignedElement with that mark.
func (t *Tab) HoldsInert(ctx context.Context, mark string) (holds bool, err error) {
	for _, r := range t.ownDocuments() {
		if err := unlessGone(t.ask(ctx, r, &holds, "holdsInert", mark)); err != nil || holds {
			return holds, err
		}
	}
	return false, nil
}
