package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

const baselineFormat = "baseline"

func newBaselineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "baseline [SITE]",
		Short: "Record what the tools do today, so that later runs fail only for what is new or weaker",
		Long: `Run the battery and write ` + settings.BaselineName + ` beside the config, or else in the working
directory. Commit it. Later runs do not fail for the findings that it lists, and do fail for a tool that
lost a safeguard, or that is new and did not pass.

Use the settings that CI uses. Exits 0 when the file was written, whatever was found. A run that breaks
off leaves the file as it was.`,
		Example: "  webmcp-check baseline\n  webmcp-check baseline --start \"npm run dev\" http://localhost:5173",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(cmd, args)
			if err != nil {
				return err
			}
			file := reportFile{format: baselineFormat, path: s.Path(s.BaselineFile), write: writeBaseline}
			if err := file.probe(); err != nil {
				return file.explain(err)
			}
			out := cmd.OutOrStdout()
			if file.path == standardOutput {
				out = cmd.ErrOrStderr()
			}
			report, err := runBattery(cmd.Context(), out, &s)
			if err == nil {
				err = file.save(report)
			}
			if err != nil {
				return err
			}
			return render.BaselineWritten(out, report, s.BaselineFile, render.StyleOf(out))
		},
	}
	addFlags(cmd, siteFlags("canary", "strict", "allow-writes", "database", "reset", "shard", "baseline")...)
	return cmd
}

func writeBaseline(w io.Writer, report *rules.Report) error {
	return settings.WriteBaseline(w, &report.Baseline)
}

// baselineUse spares the commands that give no verdict from a broken baseline.
func baselineUse(cmd *cobra.Command) settings.BaselineUse {
	switch {
	case !cmd.HasParent():
		return settings.ReadsBaseline
	case cmd.Name() == "baseline":
		return settings.WritesBaseline
	}
	return settings.IgnoresBaseline
}
