package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules [RULE]",
		Short:   "List the rules, or explain one",
		Example: "  webmcp-check rules\n  webmcp-check rules no-confirmation --lang pt",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return settings.RuleIDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flagSettings(cmd)
			out := cmd.OutOrStdout()
			switch {
			case err != nil:
				return err
			case len(args) == 0:
				return render.Rules(out, s.Options.Lang, render.StyleOf(out))
			case len(args) > 1:
				return errors.New("rules explains one rule at a time; name only one")
			}
			id, err := settings.ParseRule(args[0])
			if err != nil {
				return err
			}
			return render.Rule(out, rules.Get(id), s.Options.Lang, render.StyleOf(out))
		},
	}
	addFlags(cmd, "lang")
	return cmd
}
