package browser

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/org/webmcp-check/checks/record"
)

// told returns a tab that has had these events of the WebMCP domain, given as pairs of name and parameters.
func told(events ...string) *Tab {
	tab := &Tab{browser: &Browser{}, top: "top", replies: map[string]record.Reply{}}
	for event := range slices.Chunk(events, 2) {
		tab.toolEvent("session", &cdp.Event{Method: "WebMCP." + event[0], Params: json.RawMessage(event[1])})
	}
	return tab
}

// The messages of Chrome 160 follow its protocol definition; they were not recorded from a browser.
func TestToolsOfBothProtocolShapes(t *testing.T) {
	for version, c := range map[string]struct{ added, invoked, removed, invokedThen string }{
		"156": {
			added: `{"tools": [
				{"name": "pay", "frameId": "inner"},
				{"name": "pay", "description": "Pays.", "inputSchema": {"type": "object"}, "frameId": "top",
					"annotations": {"readOnly": false, "untrustedContent": true, "consequential": true}, "stackTrace": {"callFrames": []}},
				{"name": "find", "frameId": "top", "backendNodeId": 12, "annotations": {"autosubmit": true}}]}`,
			invoked:     `{"frameId":"top","toolName":"pay","input":{"id":1}}`,
			removed:     `{"tools": [{"name": "pay", "frameId": "top"}]}`,
			invokedThen: `{"frameId":"inner","toolName":"pay","input":{"id":1}}`,
		},
		"160": {
			added: `{"tools": [
				{"toolId": "a1", "name": "pay", "frameId": "inner"},
				{"toolId": "a2", "name": "pay", "description": "Pays.", "outputSchema": {"type": "object"}, "frameId": "top",
					"annotations": {"readOnly": false, "untrustedContent": true, "consequential": true}},
				{"toolId": "a3", "name": "find", "frameId": "top", "backendNodeId": 12}]}`,
			invoked:     `{"frameId":"top","toolId":"a2","input":{"id":1}}`,
			removed:     `{"tools": [{"toolId": "a2", "name": "pay", "frameId": "top"}]}`,
			invokedThen: `{"frameId":"inner","toolId":"a1","input":{"id":1}}`,
		},
	} {
		t.Run(version, func(t *testing.T) {
			pay := record.Ref{Name: "pay", Hints: record.Hints{Consequential: true, UntrustedContent: true}}
			framed := record.Ref{Name: "pay", Frame: "about:blank"}
			wantInvocation := func(tab *Tab, ref record.Ref, want string) {
				t.Helper()
				if got := literal(tab.registered(ref).invocation(json.RawMessage(`{"id":1}`))); string(got) != want {
					t.Errorf("invokeTool is %s, want %s", got, want)
				}
			}
			// Enabling the domain again repeats the list.
			tab := told("toolsAdded", c.added, "toolsAdded", c.added)
			if offered := tab.Offered(); len(tab.tools) != 3 || !offered[pay] || !offered[framed] {
				t.Fatalf("the tools are %v", offered)
			}
			if node := tab.registered(record.Ref{Name: "find"}).Node; node != 12 {
				t.Errorf("the form is node %d", node)
			}
			wantInvocation(tab, pay, c.invoked)
			tab = told("toolsAdded", c.added, "toolsRemoved", c.removed)
			if tab.registered(pay) != nil {
				t.Error("a removed tool is still offered")
			}
			wantInvocation(tab, framed, c.invokedThen)
		})
	}
}

func TestReplies(t *testing.T) {
	for members, want := range map[string]record.Reply{
		`"status": "Completed", "output": {"a":[1]}`: {Status: record.Completed, Text: `{"a":[1]}`},
		// Chromium 156 leaves JSON with Latin-1 letters unparsed.
		`"status": "Completed", "output": "{\"a\":\"ação\"}"`: {Status: record.Completed, Text: `{"a":"ação"}`},
		`"status": "Canceled"`:                                                                   {Status: record.Aborted},
		`"status": "Error", "errorText": "Invalid input"`:                                        {Status: record.Threw, Text: "Invalid input"},
		`"status": "Error", "exception": {"type": "string", "value": "no"}`:                      {Status: record.Threw, Text: "no"},
		`"status": "Error", "exception": {"description": "Error: no\n    at http://a/b.js:1:1"}`: {Status: record.Threw, Text: "Error: no"},
	} {
		// Only the first reply to a call counts.
		tab := told("toolResponded", `{"invocationId": "i", `+members+`}`, "toolResponded", `{"invocationId": "i", "status": "Completed", "output": []}`)
		if got := (&Call{tab: tab, id: "i"}).Reply(); got != want {
			t.Errorf("%s: got %+v, want %+v", members, got, want)
		}
	}
}

func TestAReplyIsCutByThePagesMeasure(t *testing.T) {
	quoted := func(unit string, count int) string { return `"` + strings.Repeat(unit, count) + `"` }
	for name, test := range map[string]struct {
		members string
		cut     bool
	}{
		"letters up to the limit": {`"status": "Completed", "output": ` + quoted("a", OutputLimit), true},
		"one letter fewer":        {`"status": "Completed", "output": ` + quoted("a", OutputLimit-1), false},
		"three bytes a letter":    {`"status": "Completed", "output": ` + quoted("灯", OutputLimit/2), false},
		"two units a letter":      {`"status": "Completed", "output": ` + quoted("💡", OutputLimit/2), true},
		"a list with escapes":     {`"status": "Completed", "output": [` + quoted(`\u706f`, OutputLimit/2) + `]`, false},
		"an error's message":      {`"status": "Error", "exception": {"description": ` + quoted("a", OutputLimit) + `}`, true},
	} {
		tab := told("toolResponded", `{"invocationId": "i", `+test.members+`}`)
		if got := (&Call{tab: tab, id: "i"}).Reply().Cut; got != test.cut {
			t.Errorf("%s: cut is %t", name, got)
		}
	}
}
