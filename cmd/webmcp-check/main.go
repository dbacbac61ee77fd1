// Command webmcp-check runs a site's WebMCP tools in headless Chromium and reports what they really do.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/org/webmcp-check/cmd/internal/render"
)

// errFailed ends a command with exit code 1 and no message: its output has said what failed.
// Any other error is printed, and ends it with exit code 2.
var errFailed = errors.New("the check failed")

func main() {
	// The heap is small, and the browser needs the cores.
	debug.SetGCPercent(200)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := newRootCommand().ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted before the check ended")
	}
	stop()
	switch {
	case err == nil:
	case errors.Is(err, errFailed):
		os.Exit(1)
	default:
		_ = render.Failure(os.Stderr, err, render.StyleOf(os.Stderr))
		os.Exit(2)
	}
}
