package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

const sampleStack = `Error
    at ModelContext.registerTool (<anonymous>:12:3)
    at register (http://127.0.0.1:8742/app.mjs?v=2:33:44)
    at async https://shop.test/(shop)/page.js:1:20480
    at Array.forEach (<anonymous>)
    at useTool (webpack-internal:///(app-pages-browser)/./src/tools.ts:7:9)`

func TestParseStack(t *testing.T) {
	want := []record.Position{
		{URL: "http://127.0.0.1:8742/app.mjs?v=2", Line: 33, Column: 44},
		{URL: "https://shop.test/(shop)/page.js", Line: 1, Column: 20480},
		{URL: "webpack-internal:///(app-pages-browser)/./src/tools.ts", Line: 7, Column: 9},
	}
	if got := parseStack(sampleStack); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzParseStack(f *testing.F) {
	f.Add(sampleStack)
	f.Add("at http://a/:99999999999999999999:0)")
	f.Add(strings.Repeat("    at http://a/b.js:1:1\n", 30))
	f.Fuzz(func(t *testing.T, stack string) {
		positions := parseStack(stack)
		var again strings.Builder
		for _, at := range positions {
			if !strings.Contains(stack, at.URL+":") || at.Line < 0 || at.Column < 0 {
				t.Errorf("%v is not in %q", at, stack)
			}
			fmt.Fprintf(&again, "    at f (%s:%d:%d)\n", at.URL, at.Line, at.Column)
		}
		if got := parseStack(again.String()); !slices.Equal(got, positions) {
			t.Errorf("%v, written as a stack, is read as %v", positions, got)
		}
	})
}
