package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// compiledLimit is how many of the scripts that a call made are looked at.
const compiledLimit = 8

// scripting is what has become of texts since the last call began.
type scripting struct {
	// compiled are the scripts that the page's own script made.
	compiled []scriptKey
	ranProbe bool
}

// RanProbe reports whether a document with the site's powers has run record.ProbeCall since the last call began.
func (t *Tab) RanProbe() (ran bool) {
	t.locked(func() { ran = t.scripting.ranProbe })
	return ran
}

// noteCompiled hears of a script, sound or not. The checker's own commands are scripts too, but no function made them.
func (t *Tab) noteCompiled(session proto.TargetSessionID, script *scriptParsed) {
	if script.URL == "" && len(script.StackTrace.CallFrames) > 0 && len(t.scripting.compiled) < compiledLimit {
		t.scripting.compiled = append(t.scripting.compiled, scriptKey{session, script.ScriptID})
	}
}

// Compiled reports whether the last call may have made script of one of the texts.
func (t *Tab) Compiled(ctx context.Context, texts []string) bool {
	var scripts []scriptKey
	t.locked(func() { scripts = t.scripting.compiled })
	return len(texts) > 0 && slices.ContainsFunc(scripts, func(script scriptKey) bool {
		var got proto.DebuggerGetScriptSourceResult
		// The browser may have dropped the script already.
		err := t.send(ctx, script.session, proto.DebuggerGetScriptSource{ScriptID: script.id}, &got)
		return err != nil || mayComeFrom(got.ScriptSource, texts)
	})
}

// mayComeFrom reports whether a script may be one of the texts, as it is or rewritten: "A1*2" may have become "40*2".
// Validators and templates compile script too, but as functions to keep, which are far longer than an argument.
func mayComeFrom(script string, texts []string) bool {
	// frame leaves room for what a tool puts around an expression, such as `"use strict"; return (…)`.
	const frame = 40
	if slices.ContainsFunc(texts, record.HoldsProbe) {
		return record.HoldsProbe(script)
	}
	body, isFunction := functionBody(script)
	return body != "" && slices.ContainsFunc(texts, func(text string) bool {
		return text != "" && (!isFunction || strings.Contains(script, text) || len(body) <= frame+2*len(text))
	})
}

// functionBody takes off what the Function constructor and its kin put around a text: "(function anonymous(a\n) {\n…\n})".
func functionBody(script string) (body string, isFunction bool) {
	head, rest, found := strings.Cut(script, "\n) {\n")
	if !found || !strings.Contains(head, " anonymous(") {
		return script, false
	}
	return strings.TrimSuffix(rest, "\n})"), true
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
