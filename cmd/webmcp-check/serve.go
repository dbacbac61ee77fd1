package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

func newServeCommand() *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:     "serve [FOLDER]",
		Short:   "Serve a folder with its headers, as the check does, until interrupted",
		Example: "  webmcp-check serve dist\n  webmcp-check serve --port 9000 --base /my-repo/ dist",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := loadSettings(cmd, args)
			if err != nil {
				return err
			}
			lang := rules.Language(&record.Site{Language: declaredLanguage(s.Options.Site)}, &s.Options)
			return checks.Serve(cmd.Context(), s.Options, fmt.Sprintf("127.0.0.1:%d", port), func(url string) {
				_, _ = fmt.Fprintln(cmd.OutOrStdout(), rules.Text{EN: "page at", PT: "página em"}.In(lang), url)
			})
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 8742, "the `PORT` on 127.0.0.1; 0 takes any that is free")
	addFlags(cmd, "base", "lang", "config")
	return cmd
}

// declaredLanguage returns the lang attribute of a site's entry page, which serve has no browser to ask for.
func declaredLanguage(site string) string {
	for _, path := range []string{site, filepath.Join(site, "index.html")} {
		page, _ := os.ReadFile(path)
		if match := regexp.MustCompile(`(?i)<html\b[^>]*\slang\s*=\s*["']?([\w-]+)`).FindSubmatch(page); match != nil {
			return string(match[1])
		}
	}
	return ""
}
