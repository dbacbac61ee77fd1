package main

import (
	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
)

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [SITE]",
		Short:   "List the tools with their hints, origin and place, without calling any",
		Example: "  webmcp-check list dist\n  webmcp-check list --page /account http://localhost:3000",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(cmd, args)
			if err != nil {
				return err
			}
			site, err := withProgress(cmd.Context(), s.Options, checks.List)
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			return render.List(out, site, rules.Language(site, &s.Options), render.StyleOf(out))
		},
	}
	addFlags(cmd, siteFlags()...)
	return cmd
}
