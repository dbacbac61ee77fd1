// Package browser drives headless Chromium: it loads pages, calls their tools, plays the person, holds what would
// write to a server, and takes snapshots of a page's state. The scripts in page/ are its half inside the page.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

const startPatience = 30 * time.Second

// ErrDied is returned by everything once the browser's process has ended.
var ErrDied = errors.New("the browser died during the run. Check the machine's free memory and disk, and run again")

// Config says which browser to start, and what it may reach.
type Config struct {
	// Path is the executable. Empty searches for one.
	Path      string
	NeverRoot bool
	// Resolve maps host names to addresses. OnlyHosts, if not nil, are the only hosts that resolve at all.
	Resolve   map[string]string
	OnlyHosts []string
}

// Browser is a running Chromium that has WebMCP.
type Browser struct {
	Path, Version string

	process *process
	client  *cdp.Client
	barrier chan struct{}
	dead    chan struct{}
	closing sync.Once
	posted  atomic.Int32
	// sources holds each script's *source by its hash.
	sources sync.Map

	// mu guards these and the state of every Tab. Events are handled with it held.
	mu       sync.Mutex
	policy   *wire.Policy
	contexts map[proto.BrowserBrowserContextID]*Tab
	sessions map[proto.TargetSessionID]*Tab
	frames   map[proto.PageFrameID]*Tab
	// public holds the origins whose servers have a public address.
	public  map[string]bool
	endless []string
	loads   int
	// spare is the tab in which WebMCP was first looked for.
	spare *Tab
}

// Launch starts the first browser found that has WebMCP and is recent enough.
func Launch(ctx context.Context, config Config) (*Browser, error) {
	paths, err := candidates(config.Path)
	if err != nil {
		return nil, err
	}
	return launchFirst(ctx, paths, config)
}

func launchFirst(ctx context.Context, paths []string, config Config) (*Browser, error) {
	var first error
	for _, path := range paths {
		b, err := launch(ctx, path, config)
		if err == nil || ctx.Err() != nil || errors.Is(err, errTempFolder) {
			return b, err
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}

func launch(ctx context.Context, path string, config Config) (*Browser, error) {
	var cause string
	ways := manners(config)
	for i, way := range ways {
		process, err := startProcess(path, config, way)
		if errors.Is(err, errTempFolder) && i == len(ways)-1 {
			return nil, err
		}
		if err != nil {
			cause = err.Error()
			continue
		}
		b := connect(path, process)
		err = b.prepare(ctx)
		if err == nil {
			return b, nil
		}
		cause = record.Quote(process.lastWords())
		b.Close()
		var refusal *cdp.Error
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case errors.Is(err, errTooOld):
			return nil, fmt.Errorf("the browser %s (version %s) %w. %s", path, b.Version, err, Remedy)
		case errors.As(err, &refusal):
			return nil, fmt.Errorf("the browser %s (version %s) has no WebMCP. %s", path, b.Version, Remedy)
		case errors.Is(err, context.DeadlineExceeded):
			return nil, fmt.Errorf("the browser %s did not answer within %s. %s", path, startPatience, Remedy)
		}
	}
	if cause == "" {
		cause = "it ended without a word"
	}
	return nil, fmt.Errorf("the browser %s did not start: %s. %s", path, cause, Remedy)
}

func connect(path string, process *process) *Browser {
	b := &Browser{
		Path: path, process: process, client: cdp.New().Start(process.pipe),
		barrier: make(chan struct{}), dead: make(chan struct{}),
		contexts: map[proto.BrowserBrowserContextID]*Tab{},
		sessions: map[proto.TargetSessionID]*Tab{},
		frames:   map[proto.PageFrameID]*Tab{},
		public:   map[string]bool{},
	}
	go b.listen()
	return b
}

func (b *Browser) prepare(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	// Only the browser's own session sees the requests of workers and popups.
	b.post("", proto.FetchEnable{})
	b.post("", autoAttach)
	var version proto.BrowserGetVersionResult
	if err := b.call(ctx, "", proto.BrowserGetVersion{}, &version); err != nil {
		return err
	}
	_, b.Version, _ = strings.Cut(version.Product, "/")
	if tooOld(b.Version) {
		return errTooOld
	}
	tab, err := b.openTab(ctx)
	if err != nil {
		return err
	}
	b.spare = tab
	return b.call(ctx, tab.main, webMCPEnable{}, nil)
}

// Guard sets the policy on what may leave the browser. Until then nothing does.
func (b *Browser) Guard(policy *wire.Policy) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.policy = policy
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() {
	b.closing.Do(b.process.kill)
}

func (b *Browser) listen() {
	defer close(b.dead)
	for {
		select {
		case <-b.barrier:
		case event, open := <-b.client.Event():
			if !open {
				return
			}
			b.mu.Lock()
			b.handle(event)
			b.mu.Unlock()
		}
	}
}

// call sends a command and waits for its result, and for the events that came before it to be handled.
func (b *Browser) call(ctx context.Context, session proto.TargetSessionID, command proto.Request, result any) error {
	data, err := b.client.Call(ctx, string(session), command.ProtoReq(), command)
	var refusal *cdp.Error
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil && !errors.As(err, &refusal) {
		return ErrDied
	}
	select {
	case b.barrier <- struct{}{}:
	case <-b.dead:
		return ErrDied
	}
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(data, result)
}

// post sends a command whose result nobody needs. Commands are carried out in the order in which they are sent.
func (b *Browser) post(session proto.TargetSessionID, command proto.Request) {
	// The client counts its ids up from 1, and drops replies to others.
	id := math.MaxInt32 - int(b.posted.Add(1))
	message, err := json.Marshal(cdp.Request{ID: id, SessionID: string(session), Method: command.ProtoReq(), Params: command})
	if err == nil {
		_ = b.process.pipe.Send(message)
	}
}
