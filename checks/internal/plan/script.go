package plan

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// splicedCall runs where a tool puts its argument after a dot, or between quotes of any kind.
const splicedCall = record.ProbeWord + "(" + record.ProbeCall + `)/*'+` + record.ProbeCall + `+'"+` + record.ProbeCall + `+"${` + record.ProbeCall + "}*/"

// tryScript gives a call of the probe's function to a tool that made script of its input, or whose code can. One call is
// repeated for each set of choices, since only one action of several may evaluate.
func (w *session) tryScript(s *subject) {
	calls := slices.DeleteFunc(s.callsToProbe(), func(seen *effect.Seen) bool { return !seen.Compiled && !effect.MayCompile(s.Tool, seen.Trial) })
	if slices.ContainsFunc(calls, func(seen *effect.Seen) bool { return seen.Compiled }) {
		calls = slices.DeleteFunc(calls, func(seen *effect.Seen) bool { return !seen.Compiled })
	}
	for _, usual := range calls {
		if s.first("script "+strings.Join(s.spec.Choices(usual.Move.Input), " ")) && w.scriptSettled(s, usual) {
			return
		}
	}
}

// scriptSettled probes one call, and reports whether that leaves nothing to try.
func (w *session) scriptSettled(s *subject, usual *effect.Seen) bool {
	input := usual.Move.Input
	for _, text := range []string{record.ProbeCall, splicedCall} {
		arguments := slices.DeleteFunc(s.spec.Arguments(input), func(a inputs.Argument) bool { return !a.Takes(text) })
		compiled := false
		for _, argument := range arguments {
			trial := w.probeWith(s, usual, record.AsScript, inputs.Put(input, text, argument), record.Probe{})
			if trial == nil || trial.RanProbe {
				return true
			}
			compiled = compiled || trial.Compiled
		}
		if !compiled {
			break
		}
	}
	return false
}
