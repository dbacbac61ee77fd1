package lab

import (
	"context"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// functionLimit is how many of the functions that a call ran are kept. A framework runs hundreds to draw the result.
const functionLimit = 30

// coverage returns the functions that the call ran, first those whose text may have given the reply.
func (b *Bench) coverage(ctx context.Context, call *browser.Call, trial *record.Trial) ([]record.Function, error) {
	// Where a question was put, only a button can lead on into the tool's code.
	if !trial.Cover || trial.Question != nil && (trial.Answer != record.Chose || trial.Purpose == record.Sample) || trial.Reply.Status != record.Completed || trial.Move.Press != "" {
		return nil, nil
	}
	const edge, texts = 6, 8
	var pieces []string
	for _, text := range diff.Leaves(trial.Reply.Text[:min(len(trial.Reply.Text), 2000)]) {
		if len(text) >= edge && len(pieces) < 2*texts {
			pieces = append(pieces, text[:edge], text[len(text)-edge:])
		}
	}
	telling := func(function *record.Function) bool {
		return function.IsExecute || slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(function.Source, piece) })
	}
	functions, err := call.Coverage(ctx, telling)
	if len(functions) <= functionLimit {
		return functions, err
	}
	var near, far []record.Function
	for _, function := range functions {
		if telling(&function) {
			near = append(near, function)
		} else {
			far = append(far, function)
		}
	}
	return slices.Concat(near, far)[:functionLimit], err
}
