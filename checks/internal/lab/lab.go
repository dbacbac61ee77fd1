// Package lab runs experiments in the browser and returns their trials. It judges nothing.
//
// Work comes as jobs. Each job starts on a page on which nothing has been done, so what it sees depends on its own
// experiments alone: not on the tab that ran it, nor on the number of cores.
package lab

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/org/webmcp-check/checks/internal/backend"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const seatLimit = 8

// Config is what a Lab works with.
type Config struct {
	Browser *browser.Browser
	Policy  *wire.Policy
	// Backend is nil unless the config has a database or a reset.
	Backend *backend.Backend
	Options *options.Options
	Setup   browser.Setup
	// Routed reports whether the site's index shows an address, which then needs no load.
	Routed func(address string) bool
	// IsNew reports whether a definition is one that has not been seen.
	IsNew func(*record.Tool) bool
	// Progress is told of jobs that are done, and of more to do.
	Progress func(done, more int)
}

// Lab owns the tabs.
type Lab struct {
	Config
	seats seats
	entry entry
	// signIns counts those after the first, and admitted is set once a load has met no refusal since the last.
	signIns  int
	admitted bool

	mu      sync.Mutex
	secrets map[string]bool
	blocked map[string]bool
	// inquirers are the tools that have asked a server something of their own.
	inquirers map[string]bool
}

// New returns a lab, and sets the browser's hold on writes.
func New(config Config) *Lab {
	config.Browser.Guard(config.Policy)
	stored := browser.SessionOf(config.Options.StorageState)
	return &Lab{
		Config: config, entry: entry{stored: stored, session: stored},
		secrets: map[string]bool{}, blocked: map[string]bool{}, inquirers: map[string]bool{},
	}
}

// width returns how many jobs are to run at once.
func (l *Lab) width() int {
	switch {
	case l.Options.AllowWrites:
		// Trials would see each other's writes on the server.
		return 1
	case l.Policy.IsSlow():
		return seatLimit
	}
	return min(runtime.GOMAXPROCS(0), seatLimit)
}

// Each runs one job for each index below count, side by side.
func (l *Lab) Each(ctx context.Context, count int, job func(ctx context.Context, b *Bench, index int) error) error {
	if count == 0 {
		return nil
	}
	l.Progress(0, count)
	l.seats.open(l.width(), count)
	outer := ctx
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(l.seats.count)
	for index := 0; index < count && ctx.Err() == nil; index++ {
		group.Go(func() error {
			b := &Bench{Lab: l}
			err := job(ctx, b, index)
			l.seats.leave(b.seat)
			l.Progress(1, 0)
			return err
		})
	}
	return cmp.Or(group.Wait(), context.Cause(outer))
}

// Secrets returns the values that must stay out of reports.
func (l *Lab) Secrets() []string { return l.sorted(l.secrets) }

// Blocked returns the origins that --offline kept the pages from.
func (l *Lab) Blocked() []string { return l.sorted(l.blocked) }

func (l *Lab) sorted(set map[string]bool) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(maps.Keys(set))
}

func (l *Lab) note(set map[string]bool, values ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, value := range values {
		set[value] = true
	}
}
