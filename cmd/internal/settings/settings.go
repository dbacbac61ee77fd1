// Package settings turns flags, action inputs, variables and the config file into the settings of one run.
// A flag or input wins over a variable, and a variable over the file.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

const (
	// ConfigName is the config file's usual name.
	ConfigName = "webmcp-check.yml"
	// ActionSARIF is where the action writes SARIF unless told otherwise.
	ActionSARIF = "webmcp-check.sarif"
)

// Settings say what to check and what to do with the report.
type Settings struct {
	Options options.Options
	FailOn  FailOn
	// SARIF, JSON and HTML are the paths of the reports to write, as given. Each may be empty.
	SARIF, JSON, HTML string
	// BaselineFile is where the baseline is, or would be. Options.Baseline is nil when there is none.
	BaselineFile string
	// ExpiredCookies name the cookies of the storage state that the browser will drop.
	ExpiredCookies []string
	// UnloadedState names the parts of the storage state's file that the browser does not get.
	UnloadedState []string

	// Upload, Token and Category are the action's.
	Upload          bool
	Token, Category string
}

// FailOn says which findings fail a run.
type FailOn string

// The values of fail-on.
const (
	OnError   FailOn = "error"
	OnWarning FailOn = "warning"
	Never     FailOn = "never"
)

// Fails reports whether the report's findings fail the run.
func (f FailOn) Fails(report *rules.Report) bool {
	if f == Never {
		return false
	}
	return report.Count(rules.Error) > 0 || (f == OnWarning && report.Count(rules.Warning) > 0)
}

// Path returns where a path of the settings is, seen from the process's working directory.
func (s *Settings) Path(path string) string { return within(s.Options.Dir, path) }

func within(dir, path string) string {
	if path == "" || dir == "" || dir == "." || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// source is where a setting's value came from. A later one wins.
type source int

const (
	unset source = iota
	fromFile
	fromVariable
	fromUser
)

// loader gathers the settings of one run.
type loader struct {
	Settings
	given   Given
	getenv  func(string) string
	sources map[string]source
}

// Load checks what was given, completes it from the variables and files, and finds the site if none is named.
// Relative paths start at dir, or at the process's working directory when dir is empty.
// With an error the result still holds the paths of the reports, so that stale ones can be removed.
func Load(given Given, dir string, getenv func(string) string) (Settings, error) {
	l := newLoader(given, dir, getenv)
	for _, step := range []func() error{l.readGiven, l.readConfig, l.settleSite, l.settleBackend, l.readExamples, l.settleOnly, l.readBaseline} {
		if err := step(); err != nil {
			return l.Settings, err
		}
	}
	return l.Settings, nil
}

// Check is Load for a command that brings its own site: it reads no variable and no file.
func Check(given Given) (Settings, error) {
	l := newLoader(given, "", func(string) string { return "" })
	err := l.readGiven()
	return l.Settings, err
}

func newLoader(given Given, dir string, getenv func(string) string) *loader {
	l := &loader{given: given, getenv: getenv, sources: map[string]source{}}
	l.Options.Dir, l.FailOn = dir, OnError
	if given.Action {
		l.SARIF, l.Upload = ActionSARIF, true
	}
	return l
}

// readGiven stores the flags or inputs, and the variables. It goes on after an error, to learn the reports' paths.
func (l *loader) readGiven() error {
	var first error
	for _, row := range Table() {
		values, from := l.given.Values[row.Name], fromUser
		if len(values) == 0 && row.Variable != "" {
			values, from = nonBlank([]string{l.getenv(row.Variable)}), fromVariable
		}
		if len(values) == 0 {
			continue
		}
		l.sources[row.Name] = from
		if err := row.apply(&l.Settings, values); err != nil {
			first = cmp.Or(first, fmt.Errorf("%s: %w", l.given.label(row.Name), err))
		}
	}
	l.Options.Confirm.Dialog = strings.TrimSpace(l.getenv("CONFIRMAR"))
	l.Options.Screenshots = l.HTML != ""
	if l.Token != "" {
		l.Options.Secrets = append(l.Options.Secrets, l.Token)
	}
	return first
}

// settleSite finds the site if none is named, and checks that it goes with start.
func (l *loader) settleSite() error {
	o := &l.Options
	if o.Site != "" && !isURL(o.Site) && l.sources["start"] == fromFile && l.sources["site"] > fromFile {
		// The config's command serves the config's URL, which the user has replaced with a folder.
		o.Start = ""
	}
	if o.Start != "" && !isURL(o.Site) {
		return errors.New("start needs the URL that its command serves: " + l.howToNameSite("http://localhost:3000"))
	}
	if o.Site != "" {
		return nil
	}
	if o.Site = FindSite(o.Dir); o.Site == "" {
		return l.noSite()
	}
	return nil
}

// settleOnly keeps a run for some tools from passing for a whole one.
func (l *loader) settleOnly() error {
	switch {
	case len(l.Options.Only) == 0:
		return nil
	case l.SARIF != "":
		return errors.New("--tool writes no SARIF, since uploading it would close the alerts of every other tool; use --json or --html")
	case l.sources["shard"] == fromUser:
		return errors.New("--tool and --shard both choose the tools to check; give one of them")
	}
	l.Options.Shard = options.Shard{}
	return nil
}

func (l *loader) howToNameSite(example string) string {
	if l.given.Action {
		return "set the input `site: " + example + "`"
	}
	return "name it, as in `webmcp-check " + example + "`, or set `site` in " + ConfigName
}
