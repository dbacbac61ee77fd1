package browser

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// How long to wait for things that have been announced.
const (
	navigationPatience = 10 * time.Second
	resourcePatience   = 10 * time.Second
	announcePatience   = time.Second
)

const (
	popupKey    = "popup"
	errorLimit  = 20
	dialogLimit = 20
)

func navigationOf(frame proto.PageFrameID) string { return "navigation " + string(frame) }

func startOf(worker proto.TargetSessionID) string { return "start " + string(worker) }

// on decodes an event for its handler.
func on[T any](event *cdp.Event, handler func(*T)) {
	var params T
	if json.Unmarshal(event.Params, &params) == nil {
		handler(&params)
	}
}

// handle runs with the lock held, and so never waits for the browser.
func (b *Browser) handle(event *cdp.Event) {
	session := proto.TargetSessionID(event.SessionID)
	tab := b.sessions[session]
	switch event.Method {
	case "Fetch.requestPaused":
		on(event, b.paused)
	case "Target.attachedToTarget":
		on(event, func(e *attachedToTarget) { b.attached(tab, e) })
	case "Target.detachedFromTarget":
		on(event, func(e *proto.TargetDetachedFromTarget) {
			if owner := b.sessions[e.SessionID]; owner != nil {
				owner.detached(e.SessionID)
			}
		})
	default:
		if tab == nil {
			return
		}
		domain, _, _ := strings.Cut(event.Method, ".")
		switch domain {
		case "Page":
			tab.pageEvent(session, event)
		case "Network":
			tab.networkEvent(event)
		case "WebMCP":
			tab.toolEvent(session, event)
		default:
			tab.runtimeEvent(session, event)
		}
		tab.signal()
	}
}

func (t *Tab) expect(key string, patience time.Duration) {
	t.awaited[key] = time.Now().Add(patience)
	t.activity++
}

type frameEvent struct {
	FrameID     proto.PageFrameID `json:"frameId"`
	Reason      string            `json:"reason"`
	URL         string            `json:"url"`
	Disposition string            `json:"disposition"`
	Frame       struct {
		ID     proto.PageFrameID     `json:"id"`
		URL    string                `json:"url"`
		Loader proto.NetworkLoaderID `json:"loaderId"`
	} `json:"frame"`
}

func (t *Tab) pageEvent(session proto.TargetSessionID, event *cdp.Event) {
	switch event.Method {
	case "Page.frameAttached":
		on(event, func(e *frameEvent) { t.browser.frames[e.FrameID] = t })
	case "Page.frameRequestedNavigation":
		on(event, func(e *frameEvent) {
			t.gate.noteNavigation(e.URL, e.Reason == "formSubmissionGet")
			if e.Reason == "reload" && t.document.connected {
				t.browser.forgetCode()
			}
			if _, started := t.awaited[navigationOf(e.FrameID)]; !started && e.Disposition == "currentTab" {
				t.expect(navigationOf(e.FrameID), announcePatience)
			}
		})
	case "Page.frameStartedLoading":
		on(event, func(e *frameEvent) {
			t.expect(navigationOf(e.FrameID), navigationPatience)
			t.document.leaving = t.document.leaving || e.FrameID == t.top
		})
	case "Page.frameStoppedLoading", "Page.frameDetached":
		on(event, func(e *frameEvent) {
			delete(t.awaited, navigationOf(e.FrameID))
			t.document.leaving = t.document.leaving && e.FrameID != t.top
		})
	case "Page.frameNavigated":
		on(event, func(e *frameEvent) {
			if t.frames[e.Frame.ID] = e.Frame.URL; e.Frame.ID == t.top {
				t.documents++
				t.document.loader, t.document.parsed, t.document.leaving = e.Frame.Loader, false, false
			}
		})
	case "Page.domContentEventFired":
		t.document.parsed = t.document.parsed || session == t.main
	case "Page.windowOpen":
		on(event, func(e *frameEvent) { t.gate.noteNavigation(e.URL, t.gate.submitted) })
		t.expect(popupKey, announcePatience)
	case "Page.javascriptDialogOpening":
		on(event, func(e *proto.PageJavascriptDialogOpening) { t.answerDialog(session, e) })
	}
}

type requestEvent struct {
	RequestID proto.NetworkRequestID `json:"requestId"`
	FrameID   proto.PageFrameID      `json:"frameId"`
	Type      string                 `json:"type"`
	ErrorText string                 `json:"errorText"`
	Canceled  bool                   `json:"canceled"`
	// URL is a socket's.
	URL     string `json:"url"`
	Request struct {
		URL string `json:"url"`
	} `json:"request"`
	Response struct {
		URL      string            `json:"url"`
		Server   string            `json:"remoteIPAddress"`
		Status   int               `json:"status"`
		MimeType string            `json:"mimeType"`
		Headers  map[string]string `json:"headers"`
	} `json:"response"`
}

// loadsCode reports whether a page cannot go on without a resource of this type. Other requests are awaited only
// until the gate has seen them: the page scripts know whether anything waits for their answers.
func loadsCode(resource string) bool {
	return resource == "Script" || resource == "Stylesheet"
}

func (t *Tab) networkEvent(event *cdp.Event) {
	switch event.Method {
	case "Network.requestWillBeSent":
		on(event, func(e *requestEvent) {
			if !strings.HasPrefix(e.Request.URL, "http") {
				return
			}
			t.document.open = append(t.document.open, e.RequestID)
			if e.Type == "Script" && !slices.Contains(t.document.scripts, e.Request.URL) {
				t.document.scripts = append(t.document.scripts, e.Request.URL)
			}
			if loadsCode(e.Type) {
				t.expect(string(e.RequestID), resourcePatience)
			} else if !t.gated[e.RequestID] {
				t.expect(string(e.RequestID), announcePatience)
			}
		})
	case "Network.webSocketCreated":
		on(event, func(e *requestEvent) {
			t.document.open, t.document.connected = append(t.document.open, e.RequestID), true
			// A development server's own socket is none of the site's.
			if address := record.PathOf(e.URL); t.browser.policy != nil && !strings.Contains(address, "hmr") {
				t.browser.policy.Connects(address)
			}
		})
	case "Network.responseReceivedExtraInfo":
		if len(t.gate.recorders) > 0 {
			on(event, t.gate.noteHeaders)
		}
	case "Network.responseReceived":
		on(event, func(e *requestEvent) {
			if e.Type == "Document" {
				t.browser.noteServer(e.Response.URL, e.Response.Server)
			}
			if e.Type == "Document" && e.FrameID == t.top {
				t.document.status, t.document.headers = e.Response.Status, e.Response.Headers
			}
			if e.Type == "Script" && e.Response.Status == http.StatusGatewayTimeout {
				t.browser.forgetCode()
			}
			t.gate.noteStatus(e.RequestID, e.Response.Status, e.Response.MimeType)
			if !loadsCode(e.Type) {
				delete(t.awaited, string(e.RequestID))
			}
		})
	case "Network.loadingFinished", "Network.loadingFailed", "Network.webSocketClosed":
		on(event, func(e *requestEvent) {
			t.document.open = slices.DeleteFunc(t.document.open, func(id proto.NetworkRequestID) bool { return id == e.RequestID })
			delete(t.awaited, string(e.RequestID))
			t.gate.abandon(e.RequestID)
			if e.ErrorText != "" && !e.Canceled {
				t.gate.noteStatus(e.RequestID, record.Unreachable, "")
			}
			if e.ErrorText != "" && !e.Canceled && (e.Type == "Script" || e.Type == "XHR" || e.Type == "Fetch") {
				t.document.deprived = true
			}
		})
	}
}

func (t *Tab) toolEvent(session proto.TargetSessionID, event *cdp.Event) {
	type toolList struct {
		Tools []listedTool `json:"tools"`
	}
	remove := func(listed *listedTool) {
		t.tools = slices.DeleteFunc(t.tools, func(tool *registration) bool { return tool.is(listed) })
	}
	switch event.Method {
	case "WebMCP.toolsAdded":
		on(event, func(e *toolList) {
			for _, listed := range e.Tools {
				remove(&listed)
				t.register(listed, session)
			}
		})
	case "WebMCP.toolsRemoved":
		on(event, func(e *toolList) {
			for _, listed := range e.Tools {
				remove(&listed)
			}
		})
	case "WebMCP.toolResponded":
		on(event, func(e *toolResponded) {
			if _, answered := t.replies[e.InvocationID]; !answered {
				t.replies[e.InvocationID] = e.reply()
			}
		})
	}
}

type contextCreated struct {
	Context struct {
		ID       proto.RuntimeExecutionContextID `json:"id"`
		UniqueID string                          `json:"uniqueId"`
		Origin   string                          `json:"origin"`
		AuxData  struct {
			IsDefault bool              `json:"isDefault"`
			FrameID   proto.PageFrameID `json:"frameId"`
		} `json:"auxData"`
	} `json:"context"`
}

func (t *Tab) runtimeEvent(session proto.TargetSessionID, event *cdp.Event) {
	switch event.Method {
	case "Runtime.executionContextCreated":
		on(event, func(e *contextCreated) {
			if c := e.Context; c.AuxData.IsDefault || c.AuxData.FrameID == "" {
				r := &realm{session: session, id: c.ID, uniqueID: c.UniqueID, frame: c.AuxData.FrameID, origin: c.Origin, starting: t.workers[session]}
				t.realms = append(t.realms, r)
				t.activity++
				if r.starting {
					t.expect(startOf(session), announcePatience)
				} else if t.stayed > 0 {
					t.tell([]*realm{r}, "join", t.stayed)
				}
				if c.AuxData.FrameID != "" && strings.HasPrefix(c.Origin, "http") {
					t.origins[c.Origin] = true
				}
			}
		})
	case "Runtime.executionContextDestroyed":
		on(event, func(e *proto.RuntimeExecutionContextDestroyed) {
			t.forget(func(r *realm) bool { return r.uniqueID == e.ExecutionContextUniqueID })
		})
	case "Runtime.executionContextsCleared":
		t.forget(func(r *realm) bool { return r.session == session })
	case "Runtime.bindingCalled":
		on(event, func(e *proto.RuntimeBindingCalled) { t.told(session, e) })
	case "Runtime.exceptionThrown":
		on(event, func(e *struct{ ExceptionDetails exceptionDetails }) {
			if session == t.main && len(t.document.errors) < errorLimit {
				failure := e.ExceptionDetails.pageError()
				failure.Message = failure.Message[:min(len(failure.Message), 1000)]
				t.document.errors = append(t.document.errors, failure)
			}
		})
	case "Debugger.paused":
		on(event, func(e *struct{ HitBreakpoints []string }) { t.halted(session, len(e.HitBreakpoints) > 0) })
	case "Debugger.scriptParsed":
		on(event, func(e *scriptParsed) {
			if t.noteCompiled(session, e); e.URL != "" && !t.workers[session] {
				t.scripts[scriptKey{session, e.ScriptID}] = e
			}
		})
	case "Debugger.scriptFailedToParse":
		on(event, func(e *scriptParsed) { t.noteCompiled(session, e) })
	case "Audits.issueAdded":
		on(event, t.noteIssue)
	case "Inspector.targetCrashed":
		t.detached(session)
	}
}

// halted lets a realm go on: a worker at its first statement with the page scripts, and a function that was started
// only to see its this without running any of it.
func (t *Tab) halted(session proto.TargetSessionID, atBreakpoint bool) {
	if !t.workers[session] {
		t.browser.post(session, proto.DebuggerResume{TerminateOnResume: atBreakpoint})
		return
	}
	t.browser.post(session, proto.RuntimeEvaluate{Expression: workerScript() + configuration(settings{Addresses: t.browser.endless, Stayed: t.stayed})})
	t.browser.post(session, proto.EventBreakpointsDisable{})
	t.browser.post(session, proto.DebuggerDisable{})
	for _, r := range t.realms {
		r.starting = r.starting && r.session != session
	}
	delete(t.awaited, startOf(session))
	t.activity++
}

// Errors returns the uncaught exceptions since the page was loaded.
func (t *Tab) Errors() (errors []record.PageError) {
	t.locked(func() { errors = slices.Clone(t.document.errors) })
	return errors
}
