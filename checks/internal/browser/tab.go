package browser

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// What can become of a page. After either, the Tab is of no more use.
var (
	ErrSpun    = errors.New("the page's script did not yield")
	ErrCrashed = errors.New("the page's process crashed")
)

// Tab is one visitor: a page with cookies and storage of its own, and all the frames, popups and workers it starts.
// Its methods must not be called at the same time.
type Tab struct {
	browser  *Browser
	context  proto.BrowserBrowserContextID
	main     proto.TargetSessionID
	top      proto.PageFrameID
	script   string
	pictured bool
	// broken ends every wait on a page that has spun or crashed.
	broken context.Context
	breaks context.CancelCauseFunc

	visit    Visit
	prelude  proto.PageScriptIdentifier
	followed followed
	// covered are the sessions whose blocks are counted, and counted is set once anything may have run in them.
	covered []proto.TargetSessionID
	counted bool
	// swept is the count of documents at the last collection.
	swept int

	// The rest is written by events, under the browser's lock.
	changed chan struct{}
	loading bool
	// live is set while data must come from the servers.
	live bool
	// admitted is the origin that may reach this machine from a document that the checker gave.
	admitted string
	// stayed is how far a short visit that is under way has come, in milliseconds of page time.
	stayed int64
	// activity counts the events after which the page may have more to do.
	activity int
	// awaited holds what is on its way (a navigation, a script), with the time at which to stop waiting for it.
	awaited    map[string]time.Time
	gated      map[proto.NetworkRequestID]bool
	frames     map[proto.PageFrameID]string
	realms     []*realm
	popups     []popup
	origins    map[string]bool
	tools      []*registration
	replies    map[string]record.Reply
	document   document
	gate       gate
	agreements int
	dialogs    []Dialog
	scripting  scripting
	documents  int
	scripts    map[scriptKey]*scriptParsed
	// workers are the sessions that wait for the page scripts.
	workers map[proto.TargetSessionID]bool
	// services are the service workers.
	services []popup
}

// document is what events have told of the top document.
type document struct {
	// leaving is set while the next document has been asked for and has not come.
	leaving  bool
	loader   proto.NetworkLoaderID
	parsed   bool
	deprived bool
	status   int
	headers  map[string]string
	scripts  []string
	errors   []record.PageError
	issues   []formIssue
	// open holds the requests and sockets that have not ended, and connected is set once there has been a socket.
	connected bool
	open      []proto.NetworkRequestID
}

// NewTab opens a blank tab for a visitor who has never been to any site.
func (b *Browser) NewTab(ctx context.Context, setup Setup) (*Tab, error) {
	b.mu.Lock()
	tab := b.spare
	b.spare = nil
	b.mu.Unlock()
	if tab == nil {
		var err error
		if tab, err = b.openTab(ctx); err != nil {
			return nil, err
		}
	}
	tab.locked(func() { tab.script, tab.pictured = windowScript(setup), setup.Pictured })
	tab.furnish(tab.main)
	// A navigation that overtook this command would bring a document without the scripts.
	return tab, b.call(ctx, tab.main, proto.PageAddScriptToEvaluateOnNewDocument{Source: tab.script}, nil)
}

func (b *Browser) openTab(ctx context.Context) (*Tab, error) {
	var created proto.TargetCreateBrowserContextResult
	if err := b.call(ctx, "", b.process.newContext(), &created); err != nil {
		return nil, err
	}
	tab := &Tab{
		browser: b, context: created.BrowserContextID, changed: make(chan struct{}),
		awaited: map[string]time.Time{}, gated: map[proto.NetworkRequestID]bool{},
		frames: map[proto.PageFrameID]string{}, origins: map[string]bool{}, replies: map[string]record.Reply{},
		gate: newGate(), scripts: map[scriptKey]*scriptParsed{}, workers: map[proto.TargetSessionID]bool{},
	}
	tab.broken, tab.breaks = context.WithCancelCause(context.Background())
	tab.locked(func() { b.contexts[tab.context] = tab })
	b.post("", proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: tab.context})
	if err := b.call(ctx, "", proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: tab.context}, nil); err != nil {
		return nil, err
	}
	attached, err := tab.await(ctx, startPatience, func() bool { return tab.main != "" })
	if err == nil && !attached {
		err = ErrDied
	}
	return tab, err
}

// Close discards the tab with all that its visitor stored.
func (t *Tab) Close(ctx context.Context) {
	t.locked(t.resetGate)
	if t.broken.Err() == nil {
		t.retire(ctx, "")
	} else {
		t.browser.post(t.main, proto.RuntimeTerminateExecution{})
	}
	t.breaks(ErrCrashed)
	t.browser.post("", proto.TargetDisposeBrowserContext{BrowserContextID: t.context})
	t.locked(func() {
		delete(t.browser.contexts, t.context)
		maps.DeleteFunc(t.browser.sessions, func(_ proto.TargetSessionID, owner *Tab) bool { return owner == t })
		maps.DeleteFunc(t.browser.frames, func(_ proto.PageFrameID, owner *Tab) bool { return owner == t })
	})
}

// resetGate ends whatever let the page send. The lock is held.
func (t *Tab) resetGate() {
	for id := range t.gate.recorders {
		t.gate.abandon(id)
	}
	t.gate = newGate()
}

func (t *Tab) locked(work func()) {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	work()
}

// signal wakes whoever awaits a change. The lock is held.
func (t *Tab) signal() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// await waits for events until done, which runs under the lock, is true. It reports whether it became so in time.
func (t *Tab) await(ctx context.Context, patience time.Duration, done func() bool) (bool, error) {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		var finished bool
		var changed chan struct{}
		t.locked(func() { finished, changed = done(), t.changed })
		if finished {
			return true, nil
		}
		select {
		case <-changed:
		case <-timer.C:
			return false, nil
		case <-t.broken.Done():
			return false, context.Cause(t.broken)
		case <-t.browser.dead:
			return false, ErrDied
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}

// send is Browser.call for commands that the page's own thread carries out, and so may never finish.
func (t *Tab) send(ctx context.Context, session proto.TargetSessionID, command proto.Request, result any) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.broken, func() { cancel(context.Cause(t.broken)) })()
	watchdog := time.AfterFunc(pulseInterval, func() { t.watchPulse(ctx, cancel, session) })
	defer watchdog.Stop()
	return t.browser.call(ctx, session, command, result)
}

const (
	pulseInterval = time.Second
	// SpinLimit is how long a script may keep the page busy. While the page loads, it may take twice that.
	SpinLimit = 5 * time.Second
	// commandLimit ends a command that is never answered by a page that is otherwise alive.
	commandLimit = time.Minute
)

// watchPulse tells a command that waits from a thread that spins, by whether anything else gets through.
func (t *Tab) watchPulse(ctx context.Context, abandon context.CancelCauseFunc, session proto.TargetSessionID) {
	for started := time.Now(); time.Since(started) < commandLimit && (session == t.main || time.Since(started) < SpinLimit); {
		patience := SpinLimit - pulseInterval
		t.locked(func() {
			if t.document.leaving {
				// Commands wait while a navigation is on its way.
				patience = loadPatience
			} else if t.loading {
				patience += SpinLimit
			}
		})
		pulse, cancel := context.WithTimeout(ctx, patience)
		err := t.browser.call(pulse, session, proto.RuntimeEvaluate{Expression: "0"}, nil)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			break
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pulseInterval):
		}
	}
	if ctx.Err() == nil && session == t.main {
		t.breaks(ErrSpun)
	}
	abandon(ErrSpun)
}
