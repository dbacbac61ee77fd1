package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

const (
	// startLimit is how long a command may take to answer, unless the run has a timeout of its own.
	startLimit = 3 * time.Minute
	// startPoll is the pause between tries: no event tells that another process has begun to listen.
	startPoll = 20 * time.Millisecond
)

// command is a start command, running under a keeper.
type command struct {
	// lifeline is the keeper's input. It closes on stop, and also when this process is killed.
	lifeline io.Closer
	output   tail
	// ending is how the command ended, in the keeper's words. It may be read once done is closed.
	ending bytes.Buffer
	done   chan struct{}
}

// start runs opts.Start and returns once the target answers.
func start(ctx context.Context, opts *options.Options, to target) (*command, error) {
	if to.reach(ctx) == nil {
		return nil, fmt.Errorf("something already answers at %s, and would be checked in place of what start serves: "+
			"stop it, use another port, or drop start to check that server", to)
	}
	c, err := launch(opts)
	if err != nil {
		return nil, fmt.Errorf("cannot run the start command: %w", err)
	}
	limit := cmp.Or(opts.Timeout, startLimit)
	waiting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	go func() {
		<-c.done
		cancel()
	}()

	last := to.ready(waiting)
	for last != nil && waiting.Err() == nil {
		select {
		case <-waiting.Done():
		case <-time.After(startPoll):
			if err := to.ready(waiting); err == nil || waiting.Err() == nil {
				last = err
			}
		}
	}
	if last == nil {
		return c, nil
	}
	if err := c.died("before " + to.String() + " answered; it must keep running and serve that URL"); err != nil {
		return nil, err
	}
	c.stop()
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, context.Cause(ctx)
	}
	return nil, fmt.Errorf("the start command did not answer at %s within %s (%w): "+
		"check that it serves that host and port, or raise --timeout. %s", to, limit, last, c.output.quote())
}

func launch(opts *options.Options) (*command, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &command{output: tail{secrets: opts.Secrets}, done: make(chan struct{})}
	keeper := &exec.Cmd{
		Path: self, Args: []string{keeperName}, Env: []string{},
		Stdout: &c.ending, Stderr: &c.output,
		// In a session of its own the keeper outlives a signal to this process's group.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
		// A process that got away, as one can on macOS, would hold the output open for ever.
		WaitDelay: time.Second,
	}
	lifeline, err := keeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := keeper.Start(); err != nil {
		return nil, err
	}
	c.lifeline = lifeline
	go func() {
		if err := keeper.Wait(); err != nil && c.ending.Len() == 0 {
			fmt.Fprintf(&c.ending, "was lost (%v)", err)
		}
		close(c.done)
	}()

	order := job{Command: opts.Start, Dir: opts.Dir, Env: opts.Machine.StartEnv, User: opts.Machine.StartUser}
	if order.Env == nil {
		order.Env = os.Environ()
	}
	if err := json.NewEncoder(lifeline).Encode(order); err != nil {
		c.stop()
		return nil, err
	}
	return c, nil
}

// stop returns when the command's processes are gone.
func (c *command) stop() {
	_ = c.lifeline.Close()
	<-c.done
}

// died describes a command that ended by itself, and is nil for one that runs or was stopped.
func (c *command) died(when string) error {
	select {
	case <-c.done:
		if c.ending.Len() > 0 {
			return fmt.Errorf("the start command %s %s. %s", &c.ending, when, c.output.quote())
		}
	default:
	}
	return nil
}
