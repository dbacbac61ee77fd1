package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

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
	if lost := stateNotices(s, options.English); err != nil && lost != nil && ctx.Err() == nil {
		// A visitor who is signed out may be why there were no tools.
		return nil, fmt.Errorf("%w (%s)", err, strings.Join(lost, " "))
	} else if err != nil {
		return nil, err
	}
	report.Notices = append(report.Notices, stateNotices(s, report.Lang)...)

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

// stateNotices say what of the storage state the site does not get.
func stateNotices(s *settings.Settings, lang options.Lang) (notices []string) {
	if s.ExpiredCookies != nil {
		notices = append(notices, render.ExpiredCookies(s.ExpiredCookies, lang))
	}
	if s.UnloadedState != nil {
		notices = append(notices, render.UnloadedState(s.UnloadedState, lang))
	}
	return notices
}

// withProgress runs a part of the engine while a terminal shows how far it is.
func withProgress[T any](ctx context.Context, opts options.Options, run func(context.Context, options.Options) (T, error)) (T, error) {
	progress := render.StartProgress(os.Stderr, opts.Lang)
	defer progress.Stop()
	opts.Progress = progress.Update
	return run(ctx, opts)
}
