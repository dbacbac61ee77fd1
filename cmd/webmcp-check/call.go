package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// callFlags are the flags of call that are not settings.
type callFlags struct {
	confirm, decline bool
	spotlight        string
}

func newCallCommand() *cobra.Command {
	var own callFlags
	cmd := &cobra.Command{
		Use:   "call TOOL [JSON]",
		Short: "Call one tool, answer its question, and show the result and what changed",
		Long: `Call one tool as an agent would, on a fresh page. JSON is the object of arguments; without it
they come from the config or exemplos.json. If the page asks the person, the call is refused
unless --confirm is given.

Exit codes: 0 the tool answered or was refused, 1 it threw or hung (or, with --spotlight, has no
untrustedContentHint), 2 it could not be called.`,
		Example: `  webmcp-check call search_products '{"query":"lamp"}'
  webmcp-check call --site dist --confirm cancel_order '{"id":"o-1"}'
  webmcp-check call --spotlight datamark read_reviews`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              own.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&own.confirm, "confirm", false, "agree when the page asks (also --confirmar)")
	flags.BoolVar(&own.decline, "decline", false, "refuse when the page asks, which is the default (also --recusar)")
	flags.StringVar(&own.spotlight, "spotlight", "", "show untrusted output as a client may pass it on; `METHOD` is delimit, datamark or base64")
	flags.SetNormalizeFunc(courseFlagName)
	completeWith(cmd, "spotlight", render.Spotlights())
	addFlags(cmd, siteFlags("site", "allow-writes")...)
	return cmd
}

func courseFlagName(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	switch name {
	case "confirmar":
		return "confirm"
	case "recusar":
		return "decline"
	}
	return pflag.NormalizedName(name)
}

func (f *callFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return errors.New("call needs a tool's name; `webmcp-check list` shows them")
	case len(args) > 2:
		return errors.New("call takes a tool's name and one JSON object; put the JSON in single quotes, and name the site with --site")
	case f.confirm && f.decline:
		return errors.New("--confirm and --decline contradict each other; give one of them")
	case f.spotlight != "" && !slices.Contains(render.Spotlights(), f.spotlight):
		return fmt.Errorf("--spotlight: unknown value %q; %s", f.spotlight, settings.Suggest(f.spotlight, render.Spotlights()))
	}
	s, err := loadSettings(cmd, nil)
	if err != nil {
		return err
	}
	name := args[0]
	input, err := callInput(args[1:], s.Options.Tools[name].Input)
	if err != nil {
		return err
	}
	var changes []record.Change
	site, err := withProgress(cmd.Context(), s.Options, func(ctx context.Context, opts options.Options) (site *record.Site, err error) {
		site, changes, err = checks.Call(ctx, opts, name, input, f.confirm)
		return site, err
	})
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if err := render.Call(out, site, changes, render.Spotlight(f.spotlight), rules.Language(site, &s.Options), render.StyleOf(out)); err != nil {
		return err
	}
	tool := &site.Tools[0]
	trial := &tool.Trials[0]
	// A form or a dialog that is refused often ends without a result, and that is no fault.
	refused := trial.Question != nil && !f.confirm
	if (trial.Reply.Status != record.Completed && !refused) || (f.spotlight != "" && !tool.Hints.UntrustedContent) {
		return errFailed
	}
	return nil
}

// callInput returns the arguments that were typed, else the configured ones, else none.
func callInput(typed []string, configured json.RawMessage) (json.RawMessage, error) {
	text := "{}"
	if len(typed) > 0 {
		text = typed[0]
	} else if configured != nil {
		return configured, nil
	}
	const remedy = `write an object in single quotes, as '{"id":"a-1"}'`
	var input bytes.Buffer
	if err := json.Compact(&input, []byte(text)); err != nil {
		return nil, fmt.Errorf("the arguments are not valid JSON: %w; %s", err, remedy)
	}
	if !strings.HasPrefix(input.String(), "{") {
		return nil, errors.New("the arguments are not a JSON object; " + remedy)
	}
	return input.Bytes(), nil
}
