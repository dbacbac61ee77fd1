package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
	"github.com/org/webmcp-check/kit"
)

// demoSolution takes the place of the kit's tools and leaves no failure.
const demoSolution = "solucao/aula3/ferramentas.mjs"

func newDemoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Check the built-in sample site, first with its planted faults and then fixed",
		Long: `Check the built-in sample site twice: with its planted faults, which give three failures, and
with its solution in place, which gives none. Exits 0 when both are as expected.
The sample is in Portuguese, and so is its report unless --lang en is given.`,
		Example: "  webmcp-check demo\n  webmcp-check demo --lang en",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := flagSettings(cmd)
			if err != nil {
				return err
			}
			dir, err := os.MkdirTemp("", "webmcp-check-demo-")
			if err == nil {
				defer func() { _ = os.RemoveAll(dir) }()
				err = os.CopyFS(filepath.Join(dir, "kit"), kit.Files)
			}
			if err != nil {
				return fmt.Errorf("cannot unpack the sample site: %w; point TMPDIR at a folder that you can write to", err)
			}
			s.Options.Dir, s.Options.Site, s.Options.Strict = dir, "kit/pagina", true
			return runDemo(cmd.Context(), cmd.OutOrStdout(), &s)
		},
	}
	addFlags(cmd, "lang", "timeout", "browser")
	return cmd
}

func runDemo(ctx context.Context, out io.Writer, s *settings.Settings) error {
	say := func(en, pt string) {
		if s.Options.Lang != options.English {
			en = pt
		}
		_, _ = fmt.Fprintln(out, en)
	}
	say("# 1/2 kit/pagina, with its planted faults", "# 1/2 kit/pagina, com as falhas plantadas (in English: --lang en)")
	broken, err := runBattery(ctx, out, s)
	if err != nil {
		return err
	}
	if err := os.Rename(s.Path("kit/"+demoSolution), s.Path("kit/pagina/ferramentas.mjs")); err != nil {
		return err
	}
	say("\n# 2/2 the same page with kit/"+demoSolution, "\n# 2/2 a mesma página com kit/"+demoSolution)
	fixed, err := runBattery(ctx, out, s)
	if err != nil {
		return err
	}
	if broken.Count(rules.Error) != 3 || fixed.Count(rules.Error) != 0 {
		say("\nExpected 3 failures and then none. Try another Chromium with --browser.",
			"\nEram esperadas 3 falhas e depois nenhuma. Tente outro Chromium com --browser.")
		return errFailed
	}
	say("\nAs expected. Now check your own site: webmcp-check FOLDER_OR_URL", "\nComo esperado. Agora verifique o seu site: webmcp-check PASTA_OU_URL")
	return nil
}
