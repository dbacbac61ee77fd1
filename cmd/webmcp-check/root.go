package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/org/webmcp-check/cmd/internal/settings"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "webmcp-check [flags] [SITE]",
		Short: "Run a site's WebMCP tools and report what they really do",
		Long: `webmcp-check calls a site's WebMCP tools in headless Chromium, plays the person at the
screen, and reports what each tool did against what it declares.

SITE is a folder, an HTML file or a URL. Without it, the site is $PAGINA, the config's, or
the first of dist, build, out, public, kit/pagina, pagina and . that has an index.html.

Exit codes: 0 no failure, 1 a failure, 2 nothing was checked or the run broke off.`,
		Example: `  webmcp-check demo
  webmcp-check dist
  webmcp-check --tool cancel_order dist
  webmcp-check --sarif out.sarif --html report.html dist
  webmcp-check --start "npm run dev" http://localhost:5173`,
		Version:       productVersion(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(cmd, args)
			if err != nil {
				discardReports(&s)
				return err
			}
			report, err := runBattery(cmd.Context(), cmd.OutOrStdout(), &s)
			if err == nil && s.FailOn.Fails(report) {
				return errFailed
			}
			return err
		},
	}
	root.SetVersionTemplate("webmcp-check {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	addFlags(root)
	root.AddCommand(newDemoCommand(), newBaselineCommand(), newListCommand(), newCallCommand(), newExposureCommand(), newServeCommand(),
		newRulesCommand(), newInitCommand(), newBrowserCommand(), newActionCommand())
	return root
}

// addFlags gives a command the named settings as flags or, with no names, all of them.
func addFlags(cmd *cobra.Command, names ...string) {
	cmd.Flags().SortFlags = false
	settings.AddFlags(cmd.Flags(), names...)
	for _, row := range settings.Table() {
		if row.Choices != nil && cmd.Flags().Lookup(row.Name) != nil {
			completeWith(cmd, row.Name, row.Choices)
		}
	}
}

func completeWith(cmd *cobra.Command, flag string, choices []string) {
	// This fails only for a flag that is missing or already has completions.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// siteFlags are the settings of every command that opens the user's site.
func siteFlags(more ...string) []string {
	return append(more, "start", "base", "page", "offline", "lang", "timeout", "config", "browser")
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no argument; remove %q", cmd.Name(), args[0])
	}
	return nil
}

// flagSettings reads the flags of a command that opens no site of the user's.
func flagSettings(cmd *cobra.Command) (settings.Settings, error) {
	return settings.Check(settings.FromFlags(cmd.Flags()))
}

// loadSettings reads a command's flags, with the site as its only argument, and the variables and files.
func loadSettings(cmd *cobra.Command, site []string) (settings.Settings, error) {
	given := settings.FromFlags(cmd.Flags())
	given.Baseline = baselineUse(cmd)
	given.Set("site", site[:min(len(site), 1)]...)
	s, err := settings.Load(given, "", os.Getenv)
	if len(site) > 0 && !cmd.HasParent() {
		if err := mistypedCommand(cmd, site[0]); err != nil {
			return s, err
		}
	}
	if len(site) > 1 {
		return s, fmt.Errorf("expected one site, but got %q and %q; put quotes around a value with spaces, and write a switch's value as --strict=false", site[0], site[1])
	}
	return s, err
}

// mistypedCommand recognises a word that names no file and is close to a command.
func mistypedCommand(root *cobra.Command, word string) error {
	if _, err := os.Stat(word); err == nil || word == "" || strings.ContainsAny(word, "/.:") {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	// "dist" is one letter from "list", and is far more often a folder that has not been built yet.
	if nearest := settings.Nearest(word, append(names, "dist")); nearest != "" && nearest != "dist" {
		return fmt.Errorf("there is no command or folder %q; did you mean `webmcp-check %s`?", word, nearest)
	}
	return nil
}

// explainFlagError adds the remedy to pflag's message.
func explainFlagError(cmd *cobra.Command, err error) error {
	if !cmd.HasParent() {
		// Parsing stopped at the fault, and the reports' paths may stand after it.
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.SetOutput(io.Discard)
		flags.ParseErrorsAllowlist.UnknownFlags = true
		settings.AddFlags(flags)
		_ = flags.Parse(os.Args[1:])
		s, _ := settings.Check(settings.FromFlags(flags))
		discardReports(&s)
		if err := mistypedCommand(cmd, flags.Arg(0)); err != nil {
			return err
		}
	}
	if word, unknown := strings.CutPrefix(err.Error(), "unknown flag: --"); unknown {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest := settings.Nearest(word, names); nearest != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}
