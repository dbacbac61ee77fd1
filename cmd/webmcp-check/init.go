package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/cmd/internal/project"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

const nextSteps = `
Try it here:
  %s

Then record what the tools do today, and commit what is new:
  %s
From then on a pull request fails for what it adds or weakens, and not for what the baseline lists.
`

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Write a GitHub workflow and a config for this repository",
		Long: `Write .github/workflows/webmcp-check.yml and webmcp-check.yml for the site in this folder: a static,
Vite or Next.js one, or one with a Node server and a database. They use the project's package manager.
In a monorepo with several sites, run it in the folder of one.
A file that exists is left as it is.`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := settings.FindConfig(".")
			if err != nil {
				return err
			}
			if config == "" {
				config = settings.ConfigName
			}
			plan, err := project.Scaffold(".", config, settings.FindSite("."))
			if err != nil {
				return err
			}
			out := cmd.OutOrStdout()
			for _, file := range plan.Files {
				outcome := "wrote " + file.Path
				if err := createNew(file.Path, file.Text); errors.Is(err, fs.ErrExist) {
					outcome = "kept  " + file.Path + ", which exists"
				} else if err != nil {
					return fmt.Errorf("%w; run init in a folder that you can write to", err)
				}
				_, _ = fmt.Fprintln(out, outcome)
			}
			_, err = fmt.Fprintf(out, nextSteps, plan.Try, plan.Baseline)
			return err
		},
	}
}

// createNew writes a file that must not exist yet, and leaves no part of it after a failure.
func createNew(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
