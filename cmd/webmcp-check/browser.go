package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks"
)

// newBrowserCommand lets the Makefile ask whether a Chromium must be installed.
func newBrowserCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:    "browser",
		Short:  "Print the path and version of the Chromium that would be used",
		Hidden: true,
		Args:   noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := flagSettings(cmd)
			if err != nil {
				return err
			}
			path, version, err := checks.FindBrowser(cmd.Context(), s.Options)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), path, version)
			return err
		},
	}
	addFlags(cmd, "browser")
	return cmd
}
