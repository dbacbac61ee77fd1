// Package action runs the battery as a step of a GitHub workflow: it reads the inputs, fits the run to the container,
// and gives the report to GitHub as outputs, a job summary, code scanning alerts and annotations.
package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sethvargo/go-githubactions"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// The exit codes, which are the command line's.
const (
	passed   = 0
	failed   = 1
	brokeOff = 2
)

// Battery is what the action shares with the command line.
type Battery struct {
	// Run checks the site, prints the report and writes its files. With an error it writes none.
	Run func(context.Context, *settings.Settings) (*rules.Report, error)
	// Discard removes the reports that an earlier run left at the paths of this one.
	Discard func(*settings.Settings)
}

// Step is one run of the action.
type Step struct {
	environ []string
	github  *githubactions.Action
	// firstPause is the unit of all waiting for servers, and patience bounds the tries of one request to GitHub.
	firstPause, patience time.Duration
}

// New returns the step that environ describes, in the form of os.Environ. It writes to the workflow's log through out.
func New(environ []string, out io.Writer) *Step {
	step := &Step{environ: environ, firstPause: time.Second, patience: 2 * time.Minute}
	step.github = githubactions.New(githubactions.WithWriter(out), githubactions.WithGetenv(step.getenv))
	return step
}

// Run does the step's work and returns its exit code. It reports every error itself.
func (s *Step) Run(ctx context.Context, battery Battery) int {
	code, err := s.run(ctx, battery)
	if err != nil {
		if ctx.Err() != nil {
			err = errors.New("the step was cancelled before it ended")
		}
		s.annotate(&annotation{level: rules.Error, title: "webmcp-check", text: err.Error()})
		return brokeOff
	}
	return code
}

func (s *Step) run(ctx context.Context, battery Battery) (int, error) {
	space, err := openWorkspace(s.getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return 0, err
	}
	chosen, err := settings.Load(settings.FromInputs(s.github.GetInput), space.dir, s.getenv)
	if err == nil {
		err = s.fitToContainer(ctx, space, &chosen)
	}
	if err != nil {
		battery.Discard(&chosen)
		return 0, err
	}

	// Read before the run, which a start command could otherwise move.
	commit := s.checkedOut(ctx, siteFolder(&chosen))
	edit := s.baselineEdit(ctx, &chosen)
	report, err := battery.Run(ctx, &chosen)
	for _, file := range []string{chosen.SARIF, chosen.JSON, chosen.HTML} {
		err = errors.Join(err, space.handOver(filepath.Clean(file)))
	}
	if err != nil {
		return 0, err
	}

	if err := s.publish(report, edit, chosen.SARIF, commit); err != nil {
		battery.Discard(&chosen)
		return 0, err
	}
	var trouble *annotation
	if chosen.Upload {
		log, err := os.ReadFile(chosen.Path(chosen.SARIF))
		if err != nil {
			return 0, fmt.Errorf("cannot read the SARIF file back: %w", err)
		}
		trouble = s.upload(ctx, commit, log)
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	s.annotateAll(report.Findings, trouble)

	if chosen.FailOn.Fails(report) || (trouble != nil && trouble.level == rules.Error) {
		return failed, nil
	}
	return passed, nil
}

func (s *Step) fitToContainer(ctx context.Context, space workspace, chosen *settings.Settings) error {
	for _, file := range []*string{&chosen.SARIF, &chosen.JSON, &chosen.HTML} {
		if *file == "" {
			continue
		}
		local, err := space.local(*file)
		if err != nil {
			return err
		}
		*file = local
	}
	machine := &chosen.Options.Machine
	machine.NeverRoot, machine.StartUser, machine.StartEnv = true, space.owner, s.stepEnv()
	if err := s.reach(ctx, &chosen.Options); err != nil {
		return err
	}
	return s.reachDatabase(ctx, &chosen.Options)
}

// siteFolder is where the site's repository is looked for, since actions/checkout may have put it below the workspace.
func siteFolder(chosen *settings.Settings) string {
	site := chosen.Path(chosen.Options.Site)
	info, err := os.Stat(site)
	switch {
	case err != nil:
		return chosen.Options.Dir
	case info.IsDir():
		return site
	}
	return filepath.Dir(site)
}

func (s *Step) getenv(name string) string {
	for _, entry := range slices.Backward(s.environ) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

func (s *Step) token() string { return s.github.GetInput("token") }

// stepEnv is the step's own env: none of the runner's variables, and no copy of the token under another name.
// It is never nil, which to os/exec would mean this process's whole environment.
func (s *Step) stepEnv() []string {
	kept := []string{}
	for _, entry := range s.environ {
		name, value, _ := strings.Cut(entry, "=")
		runners := strings.HasPrefix(name, "INPUT_") || strings.HasPrefix(name, "ACTIONS_") || strings.HasPrefix(name, "GITHUB_")
		if !runners && (value == "" || value != s.token()) {
			kept = append(kept, entry)
		}
	}
	return kept
}
