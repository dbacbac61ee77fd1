package settings

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// Kind is the shape of a setting's value.
type Kind string

// The kinds of setting.
const (
	// Text is one value.
	Text Kind = "text"
	// List is a repeatable flag, an input with one item per line, or a list in the config.
	List Kind = "list"
	// Switch is true or false.
	Switch Kind = "switch"
)

// Setting is one row of the table from which flags, action inputs and config keys are made.
type Setting struct {
	Name string
	Kind Kind
	// Help describes the flag, and Placeholder stands for its value there, as FILE. action.yml describes the inputs.
	Help, Placeholder string
	// Choices, if any, are all the values there are.
	Choices []string
	// Flag, Input and Key say whether it is a flag, an input of the action, and a key of the config file.
	// The site is none of the flags: it is the command's argument.
	Flag, Input, Key bool
	// Variable is the environment variable that also sets it, if one does.
	Variable string

	// set stores one value, or one item of a list.
	set func(s *Settings, value string) error
}

// Table returns every setting, in the order of the docs.
func Table() []Setting {
	return slices.Concat(siteSettings(), checkSettings(), backendSettings(), runSettings(), outputSettings())
}

func siteSettings() []Setting {
	return []Setting{
		{
			Name: "site", Kind: Text, Placeholder: "SITE", Input: true, Key: true, Variable: "PAGINA",
			Help: "the folder, HTML file or URL to check; found by itself when unset",
			set:  setSite,
		},
		{
			Name: "start", Kind: Text, Placeholder: "COMMAND", Flag: true, Input: true, Key: true,
			Help: "a shell command that serves the site's URL; it is ended after the run",
			set:  text(func(s *Settings) *string { return &s.Options.Start }),
		},
		{
			Name: "base", Kind: Text, Placeholder: "PATH", Flag: true, Input: true, Key: true,
			Help: "the path under which a folder is served, as /my-repo/",
			set:  setBase,
		},
		{
			Name: "page", Kind: List, Placeholder: "PATH", Flag: true, Input: true, Key: true,
			Help: "a page to check; naming any turns discovery off",
			set:  item(func(s *Settings) *[]string { return &s.Options.Pages }),
		},
	}
}

func checkSettings() []Setting {
	return []Setting{
		{
			Name: "canary", Kind: List, Placeholder: "TEXT", Flag: true, Input: true, Key: true, Variable: "CANARIO",
			Help: "text that marks what a third party wrote (default " + options.DefaultCanary + ")",
			set:  item(func(s *Settings) *[]string { return &s.Options.Canaries }),
		},
		{
			Name: "strict", Kind: Switch, Flag: true, Input: true, Key: true,
			Help: "take every change as consequential, and fail a tool that gets no verdict",
			set:  toggle(func(s *Settings) *bool { return &s.Options.Strict }),
		},
		{
			Name: "pedantic", Kind: Switch, Flag: true, Input: true, Key: true,
			Help: "also report notes on schemas, descriptions and missing readOnlyHint",
			set:  toggle(func(s *Settings) *bool { return &s.Options.Pedantic }),
		},
		{
			Name: "allow-writes", Kind: Switch, Flag: true, Input: true, Key: true,
			Help: "let the tools' writes reach the server; only for a disposable backend",
			set:  toggle(func(s *Settings) *bool { return &s.Options.AllowWrites }),
		},
		{
			Name: "offline", Kind: Switch, Flag: true, Input: true, Key: true,
			Help: "block every origin but the site's own and trusted-origins",
			set:  toggle(func(s *Settings) *bool { return &s.Options.Offline }),
		},
	}
}

func backendSettings() []Setting {
	return []Setting{
		{
			Name: "database", Kind: Text, Placeholder: "FILE|URL", Flag: true, Input: true, Key: true,
			Help: "the site's SQLite file or postgres:// URL, whose rows are compared and put back; needs allow-writes",
			set:  text(func(s *Settings) *string { return &s.Options.Database }),
		},
		{
			Name: "reset", Kind: Text, Placeholder: "COMMAND", Flag: true, Input: true, Key: true,
			Help: "a shell command that puts the backend back after a trial that wrote; needs allow-writes",
			set:  text(func(s *Settings) *string { return &s.Options.Reset }),
		},
	}
}

func runSettings() []Setting {
	return []Setting{
		{
			Name: "fail-on", Kind: Text, Placeholder: "LEVEL", Flag: true, Input: true, Key: true,
			Choices: []string{string(OnError), string(OnWarning), string(Never)},
			Help:    "the findings that fail the run: error (the default), warning or never",
			set:     text(func(s *Settings) *FailOn { return &s.FailOn }),
		},
		{
			Name: "shard", Kind: Text, Placeholder: "I/N", Flag: true, Input: true, Key: true,
			Help: "check only part I of N, as 2/4",
			set:  setShard,
		},
		{
			Name: "tool", Kind: List, Placeholder: "NAME", Flag: true,
			Help: "check only this tool, and call others only as far as it needs them",
			set:  item(func(s *Settings) *[]string { return &s.Options.Only }),
		},
		{
			Name: "lang", Kind: Text, Placeholder: "LANG", Flag: true, Input: true, Key: true,
			Choices: []string{string(options.English), string(options.Portuguese)},
			Help:    "the language of reports, en or pt; follows the page when unset",
			set:     text(func(s *Settings) *options.Lang { return &s.Options.Lang }),
		},
		{
			Name: "timeout", Kind: Text, Placeholder: "DURATION", Flag: true, Input: true, Key: true,
			Help: "the longest that the whole run may take, as 90s (default 10m)",
			set:  setTimeout,
		},
		{
			Name: "config", Kind: Text, Placeholder: "FILE", Flag: true, Input: true,
			Help: "the config file (default " + ConfigName + ", if there is one)",
			set:  text(func(s *Settings) *string { return &s.Options.ConfigFile }),
		},
		{
			Name: "baseline", Kind: Text, Placeholder: "FILE", Flag: true, Input: true,
			Help: "the baseline (default " + BaselineName + " beside the config, if there is one)",
			set:  text(func(s *Settings) *string { return &s.BaselineFile }),
		},
		{
			Name: "browser", Kind: Text, Placeholder: "PATH", Flag: true, Input: true,
			Help: "the Chromium to run; searched for when unset",
			set:  text(func(s *Settings) *string { return &s.Options.Browser }),
		},
	}
}

func outputSettings() []Setting {
	sarifPath := text(func(s *Settings) *string { return &s.SARIF })
	return []Setting{
		{
			Name: "sarif", Kind: Text, Placeholder: "FILE", Flag: true,
			Help: "write the findings as SARIF 2.1.0",
			set:  sarifPath,
		},
		{Name: "sarif-file", Kind: Text, Input: true, set: sarifPath},
		{
			Name: "json", Kind: Text, Placeholder: "FILE", Flag: true, Input: true,
			Help: "write the report as JSON",
			set:  text(func(s *Settings) *string { return &s.JSON }),
		},
		{
			Name: "html", Kind: Text, Placeholder: "FILE", Flag: true, Input: true,
			Help: "write the report as one HTML page, with screenshots",
			set:  text(func(s *Settings) *string { return &s.HTML }),
		},
		{Name: "upload", Kind: Switch, Input: true, set: toggle(func(s *Settings) *bool { return &s.Upload })},
		{Name: "token", Kind: Text, Input: true, set: text(func(s *Settings) *string { return &s.Token })},
		{Name: "category", Kind: Text, Input: true, set: text(func(s *Settings) *string { return &s.Category })},
	}
}

// apply checks the values of the setting and stores them.
func (row Setting) apply(s *Settings, values []string) error {
	for _, value := range values {
		if row.Choices != nil {
			var err error
			if value, err = choose(value, row.Choices); err != nil {
				return err
			}
		}
		if err := row.set(s, strings.TrimSpace(value)); err != nil {
			return err
		}
	}
	return nil
}
