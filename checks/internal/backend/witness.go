package backend

import (
	"context"
	"fmt"
	"time"
)

// database is what differs between SQLite and PostgreSQL.
type database interface {
	// String names it in messages, without a password.
	String() string
	// version is cheap, and differs from all earlier ones when another connection may have changed something.
	version(ctx context.Context) (string, error)
	read(ctx context.Context) (*snapshot, error)
	// save is read for a snapshot that restore accepts.
	save(ctx context.Context) (*snapshot, error)
	// restore changes everything or nothing.
	restore(ctx context.Context, saved *snapshot) error
	references(ctx context.Context) ([]reference, error)
	// update runs "update", the table and change, and counts the rows. It may leave version as it was.
	update(ctx context.Context, id, change string) (int64, error)
	close()
}

// witness keeps the states of a database that a run returns to, and reads it only when its version has moved.
type witness struct {
	db database
	// found is the state at the start, kept the one that trials start from, and mark the one last looked at.
	found, kept, mark *snapshot
	// markVersion is a version from before mark was read or restored, so a write that raced with that is not missed.
	markVersion string
}

// watch closes the database if it fails.
func watch(ctx context.Context, db database) (*witness, error) {
	w := &witness{db: db}
	if err := w.keep(ctx); err != nil {
		db.close()
		return nil, err
	}
	w.found = w.kept
	return w, nil
}

func (w *witness) keep(ctx context.Context) error {
	if _, _, err := w.look(ctx, w.db.save, w.mark != w.kept); err != nil {
		return err
	}
	w.kept = w.mark
	return nil
}

// advance moves the mark to the present.
func (w *witness) advance(ctx context.Context) (before, after *snapshot, err error) {
	return w.look(ctx, w.db.read, false)
}

type reader func(context.Context) (*snapshot, error)

func (w *witness) look(ctx context.Context, read reader, always bool) (before, after *snapshot, err error) {
	before, after = w.mark, w.mark
	version, err := w.db.version(ctx)
	if err == nil && (always || version != w.markVersion) {
		after, err = read(ctx)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the database %s: %w", w.db, err)
	}
	w.mark, w.markVersion = after, version
	return before, after, nil
}

// returnTo puts a saved state back, and reports whether the database may have left it.
func (w *witness) returnTo(ctx context.Context, saved *snapshot) (moved bool, err error) {
	version, err := w.db.version(ctx)
	if err == nil && version == w.markVersion && w.mark == saved {
		return false, nil
	}
	if err == nil {
		err = w.db.restore(ctx, saved)
	}
	if err != nil {
		w.markVersion = ""
		return true, fmt.Errorf("cannot put back the rows of %s: %w", w.db, err)
	}
	w.mark, w.markVersion = saved, version
	return true, nil
}

// close returns to the state that was found.
func (w *witness) close() error {
	defer w.db.close()
	ctx, cancel := context.WithTimeout(context.Background(), restoreLimit)
	defer cancel()
	for round := range lateWriteRounds + 1 {
		if round > 0 {
			time.Sleep(lateWritePause)
		}
		moved, err := w.returnTo(ctx, w.found)
		if err != nil {
			return fmt.Errorf("%w. %s", err, w.leftovers(ctx))
		}
		if round > 0 && !moved {
			break
		}
	}
	return nil
}

// leftovers says what state a failed restore has left.
func (w *witness) leftovers(ctx context.Context) string {
	if now, err := w.db.read(ctx); err == nil {
		if names := differing(w.found, now); names != "" {
			return "These tables still differ from before the run: " + names + ". Seed the database again"
		}
	}
	return "It may still hold what the run wrote. Seed it again"
}
