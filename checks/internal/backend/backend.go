// Package backend watches a disposable backend and puts it back: the rows of an SQLite or PostgreSQL database, and
// any other store through the user's reset command.
package backend

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// resetLimit and restoreLimit bound the two parts of Close.
	resetLimit   = 2 * time.Minute
	restoreLimit = time.Minute
	// A request that was on its way when the run broke off may commit after the rows are back. Close therefore looks
	// again after lateWritePause, up to lateWriteRounds times.
	lateWritePause  = 50 * time.Millisecond
	lateWriteRounds = 3
)

// Backend is the site's database, its reset command, or both. A nil Backend has neither, and its methods do nothing.
// It is safe for concurrent use, but a database has one state: trials that write must take turns.
type Backend struct {
	opts *options.Options

	mutex sync.Mutex
	// rows is nil without a database.
	rows           *witness
	soiled, closed bool
}

// Open takes the database's rows as they are now, so the site must be up. It adds the database's password to
// opts.Secrets. It returns nil when opts has neither Database nor Reset.
func Open(ctx context.Context, opts *options.Options) (*Backend, error) {
	if opts.Database == "" && opts.Reset == "" {
		return nil, nil
	}
	if !opts.AllowWrites {
		return nil, errors.New("database and reset need allow-writes, since they let the check change the backend; " +
			"set it if the backend is disposable")
	}
	b := &Backend{opts: opts}
	if opts.Database == "" {
		return b, nil
	}
	db, err := openDatabase(ctx, opts)
	if err == nil {
		b.rows, err = watch(ctx, db)
	}
	if err != nil {
		return nil, b.redact(err)
	}
	return b, nil
}

func openDatabase(ctx context.Context, opts *options.Options) (database, error) {
	address, err := opts.DatabaseURL()
	switch {
	case err != nil:
		return nil, err
	case address == nil:
		return openSQLite(opts)
	}
	return openPostgres(ctx, address, opts)
}

// Witnesses reports whether there is a database, without which Changes sees nothing.
func (b *Backend) Witnesses() bool { return b != nil && b.rows != nil }

// Changes returns how the rows differ from those at the last call of Changes, Keep or Restore.
func (b *Backend) Changes(ctx context.Context) ([]record.Change, error) {
	if !b.Witnesses() {
		return nil, nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	before, after, err := b.rows.advance(ctx)
	if err != nil {
		return nil, b.redact(err)
	}
	return compare(before, after, b.opts.Secrets), nil
}

// Keep takes the present rows as what Restore puts back, as after signing in. Close still returns to those of Open.
func (b *Backend) Keep(ctx context.Context) error {
	if !b.Witnesses() {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.redact(b.rows.keep(ctx))
}

// Soil says that a write went through, so that the next Restore, or else Close, runs the reset command.
func (b *Backend) Soil() {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.soiled = true
}

// Restore runs the reset command if Soil was called since it last ran. Then it puts back the rows and sequences of
// the last Keep, or else of Open.
func (b *Backend) Restore(ctx context.Context) error {
	if b == nil {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err := b.reset(ctx); err != nil || b.rows == nil {
		return b.redact(err)
	}
	_, err := b.rows.returnTo(ctx, b.rows.kept)
	return b.redact(err)
}

// Close puts back what Open found, however the run ended. Call it once the browser is closed and before the site is,
// since the start command may be what runs the database. Its error says what state the backend is left in.
// Later calls do nothing.
func (b *Backend) Close() error {
	if b == nil {
		return nil
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.closed {
		return nil
	}
	b.closed = true

	ctx, cancel := context.WithTimeoutCause(context.Background(), resetLimit, fmt.Errorf("it took over %s", resetLimit))
	defer cancel()
	err := b.reset(ctx)
	if err != nil {
		err = fmt.Errorf("the backend may still hold what the tools wrote: %w", err)
	}
	if b.rows != nil {
		err = errors.Join(err, b.rows.close())
	}
	return b.redact(err)
}

func (b *Backend) reset(ctx context.Context) error {
	if !b.soiled || b.opts.Reset == "" {
		return nil
	}
	err := runReset(ctx, b.opts)
	b.soiled = err != nil
	return err
}

// redact drops the chain of causes with the secrets, since a driver's error holds its whole configuration.
func (b *Backend) redact(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(secrets.RedactText(err.Error(), b.opts.Secrets))
}

func addSecret(opts *options.Options, secret string) {
	if secret != "" && !slices.Contains(opts.Secrets, secret) {
		opts.Secrets = append(slices.Clip(opts.Secrets), secret)
	}
}
