package browser

import (
	"context"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// functionLimit is the length of the longest function that is kept.
const functionLimit = 32 << 10

// scriptParsed is how the debugger tells of a script.
type scriptParsed struct {
	ScriptID    proto.RuntimeScriptID `json:"scriptId"`
	URL         string                `json:"url"`
	Hash        string                `json:"hash"`
	StartLine   int                   `json:"startLine"`
	StartColumn int                   `json:"startColumn"`
	StackTrace  struct{ CallFrames []struct{} }
}

type scriptKey struct {
	session proto.TargetSessionID
	id      proto.RuntimeScriptID
}

// source is a script's text, which V8 counts in UTF-16 units.
type source struct {
	units []uint16
	// lines are the offsets at which they start.
	lines []int
}

func newSource(text string) *source {
	s := &source{units: utf16.Encode([]rune(text)), lines: []int{0}}
	for offset, unit := range s.units {
		if unit == '\n' {
			s.lines = append(s.lines, offset+1)
		}
	}
	return s
}

func (s *source) text(from, to int) string { return string(utf16.Decode(s.units[from:to])) }

func (s *source) position(script *scriptParsed, offset int) record.Position {
	line := sort.SearchInts(s.lines, offset+1) - 1
	at := record.Position{URL: script.URL, Line: script.StartLine + line + 1, Column: offset - s.lines[line] + 1}
	if line == 0 {
		at.Column += script.StartColumn
	}
	return at
}

// Cover starts counting the blocks that run in the document of a tool. V8 counts blocks only in functions that it
// compiles from then on, so this comes straight after a load: the tools' own code has not run yet, and what the load
// ran costs nothing.
func (t *Tab) Cover(ctx context.Context) {
	if t.covered == nil {
		t.sweep(ctx)
	}
	for _, r := range t.allRealms() {
		if r.frame != "" && !slices.Contains(t.covered, r.session) {
			t.covered = append(t.covered, r.session)
			t.browser.post(r.session, proto.ProfilerEnable{})
			t.browser.post(r.session, proto.ProfilerStartPreciseCoverage{CallCount: true, Detailed: true})
		}
	}
}

// sweep has the documents of earlier loads collected. V8 goes through its whole heap to count blocks or to set a
// breakpoint, and is in no hurry to collect them by itself.
func (t *Tab) sweep(ctx context.Context) {
	const worthSweeping = 4
	var documents int
	if t.locked(func() { documents = t.documents }); documents-t.swept >= worthSweeping {
		t.swept = documents
		// A page that has broken down says so to the next command too.
		_ = t.send(ctx, t.main, proto.HeapProfilerCollectGarbage{}, nil)
	}
}

func (t *Tab) uncover() {
	for _, session := range t.covered {
		t.browser.post(session, proto.ProfilerStopPreciseCoverage{})
	}
	t.covered, t.counted = nil, false
}

// Coverage returns the site's functions that have run since the call began. Of those that are Blind it returns only
// the ones that telling accepts.
func (c *Call) Coverage(ctx context.Context, telling func(*record.Function) bool) ([]record.Function, error) {
	t := c.tab
	var taken proto.ProfilerTakePreciseCoverageResult
	if err := gone(t.send(ctx, c.session, proto.ProfilerTakePreciseCoverage{}, &taken)); err != nil {
		return nil, unlessGone(err)
	}
	t.counted = false
	var functions []record.Function
	if c.registration.code == nil {
		c.registration.code = new(string)
		if err := unlessGone(t.ask(ctx, c.realm, c.registration.code, "codeOf", c.tool)); err != nil {
			return nil, err
		}
	}
	code := *c.registration.code
	for _, covered := range taken.Result {
		var script *scriptParsed
		t.locked(func() { script = t.scripts[scriptKey{c.session, covered.ScriptID}] })
		if script == nil || !slices.ContainsFunc(covered.Functions, hasRun) {
			continue
		}
		text, err := t.sourceOf(ctx, c.session, script)
		if err != nil {
			return nil, unlessGone(err)
		}
		for index, function := range covered.Functions {
			if whole := function.Ranges[0]; hasRun(function) && whole.EndOffset-whole.StartOffset <= functionLimit && whole.EndOffset <= len(text.units) {
				ran := text.function(script, function, covered.Functions[index+1:])
				ran.IsExecute = code != "" && strings.HasPrefix(ran.Source, code)
				if ran.Blind = !function.IsBlockCoverage; !ran.Blind || telling(&ran) {
					functions = append(functions, ran)
				}
			}
		}
	}
	return functions, nil
}

func hasRun(function *proto.ProfilerFunctionCoverage) bool { return function.Ranges[0].Count > 0 }

func (t *Tab) sourceOf(ctx context.Context, session proto.TargetSessionID, script *scriptParsed) (*source, error) {
	if known, has := t.browser.sources.Load(script.Hash); has {
		return known.(*source), nil
	}
	var got proto.DebuggerGetScriptSourceResult
	if err := gone(t.send(ctx, session, proto.DebuggerGetScriptSource{ScriptID: script.ScriptID}, &got)); err != nil {
		return nil, err
	}
	text := newSource(got.ScriptSource)
	t.browser.sources.Store(script.Hash, text)
	return text, nil
}

// function describes one that ran. V8 lists the functions within it straight after it.
func (s *source) function(script *scriptParsed, covered *proto.ProfilerFunctionCoverage, later []*proto.ProfilerFunctionCoverage) record.Function {
	start, end := covered.Ranges[0].StartOffset, covered.Ranges[0].EndOffset
	function := record.Function{Start: s.position(script, start), Source: s.text(start, end)}
	inBytes := func(offset int) int { return min(max(offset, start), end) - start }
	if strings.ContainsFunc(function.Source, func(r rune) bool { return r >= utf8.RuneSelf }) {
		inBytes = func(offset int) int { return len(s.text(start, min(max(offset, start), end))) }
	}
	spanOf := func(r *proto.ProfilerCoverageRange) record.Span {
		return record.Span{From: inBytes(r.StartOffset), To: inBytes(r.EndOffset)}
	}
	for _, block := range covered.Ranges[1:] {
		if block.Count == 0 {
			function.Skipped = append(function.Skipped, spanOf(block))
		}
	}
	for _, inner := range later {
		if inner.Ranges[0].StartOffset >= end {
			break
		}
		function.Inner = append(function.Inner, spanOf(inner.Ranges[0]))
	}
	return function
}
