package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

const (
	loadPatience = 30 * time.Second
	// redirectLimit is how many documents may follow one another before any is parsed.
	redirectLimit = 10
)

// Visit describes a load.
type Visit struct {
	URL  string
	Mode record.Mode
	// Onward keeps what the visitor has stored. Such a load may act on what tools did, so its writes are held.
	Onward bool
	// Live asks the servers, although they may have answered before.
	Live bool
	// Covered counts the blocks that run from the start of the load.
	Covered bool
	// Session is what the visitor starts with.
	Session *Session
	// Tainted are texts to which scripts and data append an inert element.
	Tainted []string
}

// uncached reports whether scripts must come anew: to be altered, or to be compiled with counters.
func (v *Visit) uncached() bool { return v.Tainted != nil || v.Covered }

func (v *Visit) phase() wire.Phase {
	if v.Onward {
		return wire.Idle
	}
	return wire.Arriving
}

// LoadError is a page that could not be loaded.
type LoadError struct {
	URL, Cause string
	// Status is that of the server's answer, if there was one.
	Status int
}

func (e *LoadError) Error() string { return e.URL + " did not load: " + e.Cause }

// ErrStale is returned by Load when the tab cannot be brought back to a first visit. A new one can.
var ErrStale = errors.New("the tab has left the site")

// retire silences every document and worker, so that none stores or sends anything while it is replaced. It
// reports whether the top document was of next's origin, and so could clear what only it can.
func (t *Tab) retire(ctx context.Context, next string) (cleared bool) {
	_ = each(t.allRealms(), func(_ int, r *realm) error {
		if r.frame == t.top {
			return t.ask(ctx, r, &cleared, "retire", next)
		}
		return t.ask(ctx, r, nil, "retire")
	})
	return cleared
}

// wipe makes the tab's visitor a new one.
func (t *Tab) wipe(ctx context.Context, visit Visit) error {
	if t.visit.URL != "" && !t.retire(ctx, visit.URL) {
		return ErrStale
	}
	var commands []proto.Request
	t.locked(func() {
		for _, window := range t.popups {
			// What it sends while it closes is nobody's, and so is held.
			t.detached(window.session)
			t.browser.post("", proto.TargetCloseTarget{TargetID: window.target})
		}
		for origin := range t.origins {
			commands = append(commands, proto.StorageClearDataForOrigin{Origin: origin, StorageTypes: "local_storage,indexeddb,cache_storage,service_workers,file_systems"})
		}
		if len(t.origins) > 0 {
			commands = append(commands, proto.NetworkClearBrowserCookies{})
		}
		t.popups = nil
		t.endServices()
		clear(t.origins)
	})
	if err := each(commands, func(_ int, command proto.Request) error { return t.send(ctx, t.main, command, nil) }); err != nil || visit.Session == nil || visit.Session.cookies == nil {
		return err
	}
	if err := t.browser.call(ctx, "", proto.StorageSetCookies{Cookies: visit.Session.cookies, BrowserContextID: t.context}, nil); err != nil {
		return fmt.Errorf("the browser refused the cookies of the storage state: %w", err)
	}
	return nil
}

// configure sets what the page scripts of the next documents start with.
func (t *Tab) configure(ctx context.Context, mode record.Mode, seed stored) error {
	if t.prelude != "" {
		t.browser.post(t.main, proto.PageRemoveScriptToEvaluateOnNewDocument{Identifier: t.prelude})
		t.prelude = ""
	}
	next := settings{Mode: mode, Items: seed.items, Databases: seed.databases}
	t.locked(func() { next.Addresses = slices.Clone(t.browser.endless) })
	if mode == record.Native && seed.isEmpty() && next.Addresses == nil {
		return nil
	}
	var added proto.PageAddScriptToEvaluateOnNewDocumentResult
	err := t.send(ctx, t.main, proto.PageAddScriptToEvaluateOnNewDocument{Source: configuration(next)}, &added)
	t.prelude = added.Identifier
	return err
}

// Load opens a page and runs its time forward.
func (t *Tab) Load(ctx context.Context, visit Visit) error {
	if err := context.Cause(t.broken); err != nil {
		return ErrStale
	}
	t.locked(t.resetGate)
	t.uncover()
	var seed stored
	if !visit.Onward {
		if err := t.wipe(ctx, visit); err != nil {
			return err
		}
		if visit.Session != nil {
			seed = visit.Session.stored
		}
	}
	if err := t.configure(ctx, visit.Mode, seed); err != nil {
		return err
	}
	if visit.Covered {
		t.Cover(ctx)
		t.counted = true
	}
	if visit.uncached() != t.visit.uncached() {
		t.browser.post(t.main, proto.NetworkSetCacheDisabled{CacheDisabled: visit.uncached()})
	}
	t.locked(func() {
		t.visit, t.live = visit, visit.Live
		t.admitLocal(visit.URL)
		t.resetGate()
		t.browser.loads++
		t.gate.expected, t.gate.page, t.gate.load, t.gate.tainted = visit.URL, visit.URL, t.browser.loads, visit.Tainted
		t.document, t.agreements, t.loading = document{}, 0, true
		clear(t.scripts)
		clear(t.awaited)
		clear(t.gated)
		clear(t.frames)
		clear(t.replies)
		maps.DeleteFunc(t.browser.frames, func(frame proto.PageFrameID, owner *Tab) bool { return owner == t && frame != t.top && !visit.Onward })
	})
	defer t.locked(func() { t.loading, t.gate.expected, t.gate.phase = false, "", wire.Idle })
	if err := t.navigate(ctx, visit.URL); err != nil {
		return err
	}
	if err := t.arrive(ctx); err != nil || seed.isEmpty() {
		return err
	}
	if len(seed.databases) > 0 {
		if err := t.checkDatabases(ctx); err != nil {
			return err
		}
	}
	// A later document must find the storage as the page left it.
	return t.configure(ctx, visit.Mode, stored{})
}

func (t *Tab) navigate(ctx context.Context, address string) error {
	limited, cancel := context.WithTimeoutCause(ctx, loadPatience, &LoadError{URL: address, Cause: "no answer within " + loadPatience.String()})
	defer cancel()
	var before int
	t.locked(func() { before = t.documents })
	var result proto.PageNavigateResult
	if err := t.browser.call(limited, t.main, proto.PageNavigate{URL: address}, &result); err != nil {
		return err
	}
	if result.ErrorText != "" {
		unloaded := &LoadError{URL: address, Cause: result.ErrorText}
		// An error status with no body is told as a failure, and one that asks for a password as that.
		if t.locked(func() { unloaded.Status = t.document.status }); result.ErrorText == "net::ERR_INVALID_AUTH_CREDENTIALS" {
			unloaded.Status = http.StatusUnauthorized
		}
		return unloaded
	}
	var restless bool
	parsed := func() bool {
		// The document may at once give way to another. Without a loader, only the fragment changed.
		restless = t.documents > before+redirectLimit
		return restless || t.document.parsed && (t.document.loader == result.LoaderID || t.documents > before+1) || result.LoaderID == ""
	}
	for {
		done, err := t.await(limited, pulseInterval, parsed)
		if restless {
			t.breaks(ErrSpun)
			return &LoadError{URL: address, Cause: "it keeps loading itself again"}
		} else if done || err != nil {
			return err
		}
		// Any command tells a script that spins from a server that is slow.
		if err := unlessGone(gone(t.send(limited, t.main, proto.RuntimeEvaluate{Expression: "0"}, nil))); err != nil {
			return err
		}
	}
}

// arrive runs a page through a short visit, and then on to the horizon with all that it sends held.
func (t *Tab) arrive(ctx context.Context) error {
	stop, err := t.run(ctx, arriving)
	if t.Enter(wire.Idle); err == nil && stop.Timed {
		stop, err = t.run(ctx, loading)
	}
	if err != nil || !stop.Registering {
		return err
	}
	return t.linger(ctx, resourcePatience, func() bool { return false }, func() (bool, error) {
		stop, err := t.run(ctx, loading)
		return !stop.Registering, err
	})
}
