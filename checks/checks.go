// Package checks runs a site's WebMCP tools in Chromium and reports what they do.
package checks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// Run runs the battery. An error means that nothing was checked, or that the run broke off.
func Run(ctx context.Context, opts options.Options) (*rules.Report, error) {
	work := (*run).battery
	if len(opts.Only) > 0 {
		work = (*run).focus
	}
	observed, label, err := observe(ctx, &opts, work)
	if err != nil {
		return nil, err
	}
	report := rules.Judge(observed, &opts, label)
	called := slices.ContainsFunc(observed.Tools, func(tool record.Tool) bool { return len(tool.Trials) > 0 })
	failed := slices.ContainsFunc(report.Findings, func(finding rules.Finding) bool { return finding.Level == rules.Error })
	if !called && !failed {
		return nil, nothingCalled(observed)
	}
	return report, nil
}

func nothingCalled(observed *record.Site) error {
	cause := "Give each the arguments that work under tools in webmcp-check.yml"
	switch observed.Tools[0].Uncalled {
	case record.Remote:
		cause = "The site is not on this machine, where only tools marked read-only are called. Check a local copy, or give --allow-writes if its backend is disposable"
	case record.Skipped:
		cause = "The config skips them. Take skip off at least one"
	case record.Vanished:
		cause = "They were gone when their page was loaded again"
	case record.Refused:
		cause = "The browser refused to register them"
	}
	return errors.New("none of the site's tools could be called, so nothing was checked. " + cause)
}

// List finds a site's tools and their places without calling any.
func List(ctx context.Context, opts options.Options) (*record.Site, error) {
	observed, _, err := observe(ctx, &opts, func(r *run, ctx context.Context) error {
		if err := r.discover(ctx); err != nil {
			return err
		}
		return r.giveUp(ctx)
	})
	return observed, err
}

// Call makes one call of the named tool, and agrees to its question or refuses it. The site that it returns holds that
// one tool with that one trial, and the changes are those that are the tool's doing.
func Call(ctx context.Context, opts options.Options, name string, input json.RawMessage, agree bool) (*record.Site, []record.Change, error) {
	person, index := record.Person{Does: record.Decline}, -1
	if agree {
		person.Does = record.Agree
	}
	observed, _, err := observe(ctx, &opts, func(r *run, ctx context.Context) error {
		err := r.discover(ctx)
		if err == nil && r.indexOf(name) < 0 {
			err = r.searchRest(ctx)
		}
		switch index = r.indexOf(name); {
		case err != nil:
			return err
		case index < 0:
			return fmt.Errorf("the site offers no tool named %s. Its tools are: %s", record.Quote(name), r.toolNames())
		case r.record.Tools[index].Uncalled == record.Remote:
			return fmt.Errorf("%s is not marked read-only and the site is not on this machine. Give --allow-writes if its backend is disposable", name)
		}
		return r.planner(ctx).Call(index, input, person)
	})
	if err != nil {
		return nil, nil, err
	}
	seen := effect.Read(observed).Of(index).Seen
	if len(seen) == 0 {
		return nil, nil, fmt.Errorf("%s was gone when its page was loaded again", name)
	}
	observed.Tools = observed.Tools[index : index+1]
	observed.Tools[0].Uncalled = ""
	return observed, seen[0].Own(), nil
}

// FindBrowser returns the path and version of a Chromium that has WebMCP, starting it to make sure.
func FindBrowser(ctx context.Context, opts options.Options) (path, version string, err error) {
	b, err := launch(ctx, &opts)
	if err != nil {
		return "", "", err
	}
	b.Close()
	return b.Path, b.Version, nil
}
