package browser

import (
	"encoding/json"
	"strings"
	"unicode/utf16"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// The WebMCP domain, which rod's protocol types predate.

type webMCPEnable struct{}

func (webMCPEnable) ProtoReq() string { return "WebMCP.enable" }

// invokeTool names the tool by its id where the browser gives one (from Chrome 160), and else by its name.
type invokeTool struct {
	FrameID  proto.PageFrameID `json:"frameId"`
	ToolName string            `json:"toolName,omitempty"`
	ToolID   json.RawMessage   `json:"toolId,omitempty"`
	Input    json.RawMessage   `json:"input"`
}

func (invokeTool) ProtoReq() string { return "WebMCP.invokeTool" }

type cancelInvocation struct {
	InvocationID string `json:"invocationId"`
}

func (cancelInvocation) ProtoReq() string { return "WebMCP.cancelInvocation" }

// listedTool is an entry of toolsAdded or toolsRemoved. Its schema is not taken from here: Chromium leaves out
// one that has Latin-1 letters.
type listedTool struct {
	Name        string                 `json:"name"`
	ID          json.RawMessage        `json:"toolId"`
	FrameID     proto.PageFrameID      `json:"frameId"`
	Node        proto.DOMBackendNodeID `json:"backendNodeId"`
	Annotations struct {
		ReadOnly         bool `json:"readOnly"`
		Consequential    bool `json:"consequential"`
		UntrustedContent bool `json:"untrustedContent"`
	} `json:"annotations"`
}

func (t *listedTool) invocation(input json.RawMessage) invokeTool {
	if len(t.ID) > 0 {
		return invokeTool{FrameID: t.FrameID, ToolID: t.ID, Input: input}
	}
	return invokeTool{FrameID: t.FrameID, ToolName: t.Name, Input: input}
}

// is reports whether an entry of toolsRemoved means this tool.
func (t *listedTool) is(removed *listedTool) bool {
	if len(removed.ID) > 0 {
		return string(t.ID) == string(removed.ID)
	}
	return t.FrameID == removed.FrameID && t.Name == removed.Name
}

type toolResponded struct {
	InvocationID string          `json:"invocationId"`
	Status       string          `json:"status"`
	Output       json.RawMessage `json:"output"`
	ErrorText    string          `json:"errorText"`
	Exception    *thrown         `json:"exception"`
}

func (r *toolResponded) reply() record.Reply {
	switch r.Status {
	case "Completed":
		reply := replyOf(record.Completed, textOf(r.Output))
		// What the page has cut comes as a string. Other JSON is whole, however long its escapes make it.
		reply.Cut = reply.Cut && r.Output[0] == '"'
		return reply
	case "Canceled":
		return record.Reply{Status: record.Aborted}
	}
	if r.Exception != nil {
		return replyOf(record.Threw, r.Exception.message())
	}
	return replyOf(record.Threw, r.ErrorText)
}

// replyOf measures a text as the page scripts do when they cut it: in UTF-16 units.
func replyOf(status record.Status, text string) record.Reply {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return record.Reply{Status: status, Text: text, Cut: units >= OutputLimit}
}

// thrown is the part of a remote object that describes an exception.
type thrown struct {
	Description string          `json:"description"`
	Value       json.RawMessage `json:"value"`
	Preview     struct {
		Properties []struct{ Name, Value string } `json:"properties"`
	} `json:"preview"`
}

func (t *thrown) message() string {
	if len(t.Value) > 0 {
		return textOf(t.Value)
	}
	message, _, _ := strings.Cut(t.Description, "\n    at ")
	if message == "Object" {
		for _, property := range t.Preview.Properties {
			message += " " + property.Name + ": " + property.Value
		}
	}
	return message
}

// textOf returns a JSON string's contents, and any other value as it is written.
func textOf(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// remoteObject is the part of Runtime.RemoteObject that is used, with its value left as JSON.
type remoteObject struct {
	Type     string                      `json:"type"`
	ObjectID proto.RuntimeRemoteObjectID `json:"objectId"`
	Value    json.RawMessage             `json:"value"`
}

type exceptionDetails struct {
	Text       string  `json:"text"`
	URL        string  `json:"url"`
	Line       int     `json:"lineNumber"`
	Column     int     `json:"columnNumber"`
	Exception  *thrown `json:"exception"`
	StackTrace struct {
		CallFrames []proto.RuntimeCallFrame `json:"callFrames"`
	} `json:"stackTrace"`
}

func (d *exceptionDetails) pageError() record.PageError {
	failure := record.PageError{Message: d.Text}
	if d.Exception != nil {
		failure.Message = d.Exception.message()
	}
	for _, frame := range d.StackTrace.CallFrames {
		if frame.URL != "" {
			failure.Stack = append(failure.Stack, record.Position{URL: frame.URL, Line: frame.LineNumber + 1, Column: frame.ColumnNumber + 1})
		}
	}
	if failure.Stack == nil && d.URL != "" {
		failure.Stack = []record.Position{{URL: d.URL, Line: d.Line + 1, Column: d.Column + 1}}
	}
	return failure
}

type evaluation struct {
	Result           remoteObject      `json:"result"`
	ExceptionDetails *exceptionDetails `json:"exceptionDetails"`
}

// callFunctionOn takes its arguments as JSON or as handles.
type callFunctionOn struct {
	Function        string     `json:"functionDeclaration"`
	UniqueContextID string     `json:"uniqueContextId"`
	Arguments       []argument `json:"arguments"`
	ReturnByValue   bool       `json:"returnByValue"`
	AwaitPromise    bool       `json:"awaitPromise"`
	ObjectGroup     string     `json:"objectGroup,omitempty"`
}

func (callFunctionOn) ProtoReq() string { return "Runtime.callFunctionOn" }

type argument struct {
	Value    any                         `json:"value,omitempty"`
	ObjectID proto.RuntimeRemoteObjectID `json:"objectId,omitempty"`
}
