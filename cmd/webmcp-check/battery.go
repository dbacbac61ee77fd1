package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/org/webmcp-check/checks"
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

	opts := s.Options
	progress := render.StartProgress(os.Stderr, opts.Lang)
	opts.Progress = progress.Update
	report, err := checks.Run(ctx, opts)
	progress.Stop()
	if err != nil {
		return nil, err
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
