package site

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"
)

const (
	// portPoll paces the looks at a port. A connection held open would end with the server, and so be an event, but it
	// would also block a server that takes one request at a time, such as Python's HTTPServer.
	portPoll = 500 * time.Millisecond
	// restartGrace is how long a port may stay closed: development servers restart when a file changes.
	restartGrace = 2 * time.Second
	restartPoll  = 50 * time.Millisecond
	// knockPatience bounds one look. A server that is slow to accept is busy, not gone.
	knockPatience = time.Second
)

// Watch returns a context that is cancelled, with Alive's error as its cause, when the site is gone.
// A remote site's port is left alone: only Alive looks at it.
func (s *Site) Watch(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if s.server == nil {
		go func() {
			if err := s.watch(ctx); err != nil {
				cancel(err)
			}
		}()
	}
	return ctx, func() { cancel(nil) }
}

func (s *Site) watch(ctx context.Context) error {
	var looks <-chan time.Time
	if s.target().nearby() {
		looks = time.Tick(portPoll)
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-s.ended():
			return s.Alive(ctx)
		case <-looks:
			if err := s.Alive(ctx); err != nil {
				return err
			}
		}
	}
}

// Alive says, with the cause, that the started command has ended or that the site's port is closed. It sends no request.
// It answers at once, except that a closed port is given a moment to open again. After Close it has nothing to say.
func (s *Site) Alive(ctx context.Context) error {
	if s.server != nil {
		return nil
	}
	closed := staysClosed(ctx, s.target().refuses, s.ended())
	select {
	case <-s.ended():
		return s.command.died("during the run")
	default:
	}
	switch {
	case !closed:
		return nil
	case s.command != nil:
		return fmt.Errorf("the site at %s stopped accepting connections during the run, "+
			"though the start command still runs. %s", s.target(), s.command.output.quote())
	}
	return fmt.Errorf("the site at %s stopped accepting connections during the run: "+
		"see in the server's log why it ended, start it, and run again", s.target())
}

// ended is closed when the started command has ended. Without one it never is.
func (s *Site) ended() <-chan struct{} {
	if s.command == nil {
		return nil
	}
	return s.command.done
}

// staysClosed reports whether a port refuses every connection for restartGrace. It gives up when stop is closed.
func staysClosed(ctx context.Context, refuses func(context.Context) bool, stop <-chan struct{}) bool {
	for began := time.Now(); refuses(ctx); {
		if time.Since(began) >= restartGrace {
			return true
		}
		select {
		case <-ctx.Done():
			return false
		case <-stop:
			return false
		case <-time.After(restartPoll):
		}
	}
	return false
}

// refuses reports whether the target's machine says that nothing listens. Trouble on the way there proves nothing.
func (t target) refuses(ctx context.Context) bool {
	if t.proxy() != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, knockPatience)
	defer cancel()
	conn, err := t.dial(ctx)
	if err == nil {
		_ = conn.Close()
	}
	return errors.Is(err, syscall.ECONNREFUSED)
}
