package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/cmd/internal/render"
)

func newExposureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exposure",
		Short: "Measure who can see a frame's tools in this browser, in seven cases",
		Long: `Serve a top page and a frame on two origins, try seven combinations of allow="tools", exposedTo,
fromOrigins and Permissions-Policy, and compare what the browser does with the spec.
Exits 1 when any case differs.`,
		Example: "  webmcp-check exposure\n  webmcp-check exposure --lang pt --browser /usr/bin/chromium",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := flagSettings(cmd)
			if err != nil {
				return err
			}
			cases, browser, err := checks.Exposure(cmd.Context(), s.Options)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			if err := render.Exposure(out, cases, browser, s.Options.Lang, render.StyleOf(out)); err != nil {
				return err
			}
			if slices.ContainsFunc(cases, func(c checks.ExposureCase) bool { return c.Seen != c.Expected }) {
				return errFailed
			}
			return nil
		},
	}
	addFlags(cmd, "lang", "timeout", "browser")
	return cmd
}
