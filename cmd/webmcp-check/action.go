package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/action"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

func newActionCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "action",
		Short:  "Run as a step of a GitHub workflow; this is the image's entry point",
		Hidden: true,
		Args:   cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			out := cmd.OutOrStdout()
			battery := action.Battery{
				Run: func(ctx context.Context, s *settings.Settings) (*rules.Report, error) {
					return runBattery(ctx, out, s)
				},
				Discard: discardReports,
			}
			// The step has reported any error as an annotation, so main must not print it again.
			os.Exit(action.New(os.Environ(), out).Run(cmd.Context(), battery))
		},
	}
}
