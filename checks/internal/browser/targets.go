package browser

import (
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

// Every new target waits until it has the page scripts, so that nothing it sends gets out unseen.
var autoAttach = proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true}

type popup struct {
	target  proto.TargetTargetID
	session proto.TargetSessionID
}

type attachedToTarget struct {
	SessionID  proto.TargetSessionID `json:"sessionId"`
	TargetInfo struct {
		TargetID proto.TargetTargetID          `json:"targetId"`
		URL      string                        `json:"url"`
		Type     string                        `json:"type"`
		Context  proto.BrowserBrowserContextID `json:"browserContextId"`
	} `json:"targetInfo"`
}

func (b *Browser) attached(parent *Tab, event *attachedToTarget) {
	session, target := event.SessionID, event.TargetInfo
	defer b.post(session, proto.RuntimeRunIfWaitingForDebugger{})
	tab := parent
	if tab == nil {
		tab = b.contexts[target.Context]
	}
	// A full Chromium's own interface comes as targets too.
	if tab == nil || !slices.Contains([]string{"page", "iframe", "worker", "shared_worker", "service_worker"}, target.Type) {
		return
	}
	defer tab.signal()
	tab.activity++
	b.sessions[session] = tab
	b.frames[proto.PageFrameID(target.TargetID)] = tab

	none := 0
	b.post(session, autoAttach)
	b.post(session, proto.RuntimeEnable{})
	b.post(session, proto.RuntimeSetMaxCallStackSizeToCapture{Size: stackLimit})
	b.post(session, proto.RuntimeAddBinding{Name: sendBinding})
	b.post(session, proto.NetworkEnable{MaxTotalBufferSize: &none, MaxResourceBufferSize: &none, MaxPostDataSize: &none})
	if target.Type != "page" && target.Type != "iframe" {
		// A waiting worker has no timers or sockets yet, so the scripts go in at its first statement.
		tab.workers[session] = true
		if target.Type == "service_worker" {
			tab.services = append(tab.services, popup{target.TargetID, session})
		}
		b.post(session, proto.DebuggerEnable{})
		b.post(session, proto.EventBreakpointsSetInstrumentationBreakpoint{EventName: "scriptFirstStatement"})
		b.post(session, proto.DebuggerSetInstrumentationBreakpoint{Instrumentation: "beforeScriptExecution"})
		return
	}
	b.post(session, proto.PageEnable{})
	// Only the debugger tells which script has which address and text. Switching it off would end the coverage.
	noCache := 0.0
	b.post(session, proto.DebuggerEnable{MaxScriptsCacheSize: &noCache})
	b.post(session, proto.DebuggerSetSkipAllPauses{Skip: true})
	tab.frames[proto.PageFrameID(target.TargetID)] = target.URL
	if tab.main == "" {
		tab.main, tab.top = session, proto.PageFrameID(target.TargetID)
		b.post(session, proto.EmulationSetFocusEmulationEnabled{Enabled: true})
	} else {
		b.post(session, proto.PageAddScriptToEvaluateOnNewDocument{Source: tab.script, RunImmediately: true})
		if target.Type == "page" {
			tab.furnish(session)
			tab.popups = append(tab.popups, popup{target.TargetID, session})
			// Its first navigation began before there was anyone to tell.
			if target.URL != "about:blank" {
				tab.expect(navigationOf(proto.PageFrameID(target.TargetID)), announcePatience)
			}
			delete(tab.awaited, popupKey)
			return
		}
	}
	b.post(session, webMCPEnable{})
}

// furnish has a window laid out at a desktop's size. Drawing that would cost as much as all else, so only one pixel
// is drawn, unless for screenshots. Animations stand still, and so need no frames.
func (t *Tab) furnish(window proto.TargetSessionID) {
	width, height := 1280, 800
	t.browser.post(window, proto.EmulationSetDeviceMetricsOverride{
		Width: width, Height: height, ScreenWidth: &width, ScreenHeight: &height, DeviceScaleFactor: 1, DontSetVisibleSize: !t.pictured,
	})
	t.browser.post(window, proto.AnimationSetPlaybackRate{PlaybackRate: 0})
}

// endServices stops the last visitor's service workers, which would live for as long as DevTools is attached to them.
// The lock is held.
func (t *Tab) endServices() {
	for _, worker := range t.services {
		t.detached(worker.session)
		t.browser.post("", proto.TargetCloseTarget{TargetID: worker.target})
		// The browser and the page have each attached to it.
		for _, parent := range []proto.TargetSessionID{"", t.main} {
			t.browser.post(parent, proto.TargetDetachFromTarget{SessionID: worker.session})
		}
	}
	t.services = nil
}

func (t *Tab) detached(session proto.TargetSessionID) {
	delete(t.browser.sessions, session)
	delete(t.awaited, startOf(session))
	t.forget(func(r *realm) bool { return r.session == session })
	if session == t.main {
		t.breaks(ErrCrashed)
	}
}
