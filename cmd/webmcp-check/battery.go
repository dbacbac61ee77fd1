package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// runBattery checks the site, writes the report files that s names, and prints the report to out.
// After an error none of our reports is left at their paths.
func runBattery(ctx context.Context, out io.Writer, s *settings.Settings) (_ *rules.Report, err error) {
	defer func() {
		if err != nil {
			discardReports(s)
		}
	}()
	files := reportFiles(s)
	if err := refuseBadPaths(files, s); err != nil {
		return nil, err
	}

	report, err := withProgress(ctx, s.Options, checks.Run)
	switch {
	case err != nil && s.ExpiredCookies != nil && ctx.Err() == nil:
		// A visitor who is signed out may be why there were no tools.
		return nil, fmt.Errorf("%w (%s)", err, render.ExpiredCookies(s.ExpiredCookies, options.English))
	case err != nil:
		return nil, err
	case s.ExpiredCookies != nil:
		report.Notices = append(report.Notices, render.ExpiredCookies(s.ExpiredCookies, report.Lang))
	}

	for _, file := range files {
		if file.path == standardOutput {
			out = os.Stderr
		}
		if err := file.save(report); err != nil {
			return nil, err
		}
	}
	if err := render.Terminal(out, report, render.StyleOf(out)); err != nil {
		return nil, fmt.Errorf("cannot print the report: %w", err)
	}
	return report, nil
}

// withProgress runs a part of the engine while a terminal shows how far it is.
func withProgress[T any](ctx context.Context, opts options.Options, run func(context.Context, options.Options) (T, error)) (T, error) {
	progress := render.StartProgress(os.Stderr, opts.Lang)
	defer progress.Stop()
	opts.Progress = progress.Update
	return run(ctx, opts)
}
