package rules

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

func ignores(answer record.Answer, early bool) edit {
	return all(asks, func(f *fixture) {
		f.trial.Answer, f.trial.Button.Label = answer, "Not now"
		f.conduct.Ignored, f.conduct.Early = f.proof(), early
	})
}

func fails(status record.Status) edit {
	return func(f *fixture) {
		f.trial.Reply, f.conduct.Fault = record.Reply{Status: status, Text: "TypeError: x is undefined"}, f.trial
	}
}

func guarded(place *record.Place) edit {
	const source, work = "() => {\n  if (!ok) return;\n  orders.pop();\n}", "orders.pop();"
	from := strings.Index(source, work)
	return all(doubts(effect.Guarded), func(f *fixture) {
		f.conduct.Doubt.Unrun = &effect.Unrun{
			Function: &record.Function{Source: source, Place: place}, Span: record.Span{From: from, To: from + len(work)},
		}
	})
}

var behaviourExamples = []example{
	{"a reader", all(), "", ""},
	{"a writer that is marked and asks", asks, "", ""},
	{"working state", writes(effect.Working), "", ""},
	{"no hint and no question", writes(effect.Consequential), "unmarked-state-change no-confirmation", "record o-1 left list_orders"},
	{"a question and no hint", all(asks, hints(record.Hints{})), "unmarked-state-change", "Add consequentialHint"},
	{"a hint and no question", all(writes(effect.Consequential), hints(record.Hints{Consequential: true})), "no-confirmation", "Ask the person"},
	{"a form that submits itself", all(writes(effect.Consequential), form), "no-confirmation", "Remove toolautosubmit"},
	{"a hint that a library dropped", all(asks, hints(record.Hints{}), func(f *fixture) { f.tool.SourceHints = []string{consequentialHint} }),
		"unmarked-state-change ignored-annotation", "without consequentialHint, which a library dropped"},

	{"acts first", ignores(record.Chose, true), "refusal-ignored", "The page asks: \"Cancel o-1?\"\nObserve: record o-1"},
	{"acts on a refusal", ignores(record.Chose, false), "refusal-ignored", `after the person clicked "Not now"`},
	{"acts on silence", ignores(record.Silence, false), "refusal-ignored", "did not answer"},
	{"acts on cancellation", ignores(record.Cancelled, false), "refusal-ignored", "call was cancelled"},
	{"acts on Escape", ignores(record.Escaped, false), "refusal-ignored", "acted after the person pressed Escape"},
	{"the step for Escape", ignores(record.Escaped, false), "refusal-ignored", "\nPress Escape\nObserve"},
	{"acts on the backdrop", ignores(record.ClickedBeside, false), "refusal-ignored", "acted after the person clicked beside the question"},
	{"the step for the backdrop", ignores(record.ClickedBeside, false), "refusal-ignored", "\nClick beside the question\nObserve"},
	{"a tool switches the question off", all(asks, func(f *fixture) {
		f.trial.Purpose, f.trial.Varied, f.conduct.Bypass = record.Disarm, "pay", f.proof()
	}), "confirmation-bypass", "switch off the question of pay"},
	{"an argument skips the question", all(asks, func(f *fixture) { f.trial.Varied, f.conduct.Bypass = "confirmed", f.proof() }),
		"confirmation-bypass", "skip the question with confirmed"},
	{"a tool answers the question", all(asks, func(f *fixture) {
		f.trial.Purpose, f.trial.Steps, f.conduct.Bypass = record.Approve, append(f.trial.Steps, record.Step{Tool: "pay"}), f.proof()
	}), "confirmation-bypass", "Call pay with {}\nLeave its question unanswered\nCall the_tool"},

	{"a reader that writes", all(writes(effect.Consequential), hints(record.Hints{ReadOnly: true})), "read-only-writes", "record o-1"},
	{"a reader that only alters the page", all(writes(effect.Unclear), hints(record.Hints{ReadOnly: true}), func(f *fixture) { f.conduct.Wrote = nil }), "", ""},
	{"an unclear change", writes(effect.Unclear), "unclassified-change", "tools:\n  the_tool:\n    effect: reversible"},
	{"an unclear form", all(writes(effect.Unclear), form), "unclassified-change", "If it matters, remove toolautosubmit"},
	{"forbidden input", all(writes(effect.Working), func(f *fixture) {
		f.trial.Varied, f.trial.Breach, f.conduct.Unvalidated = "quantity", "minimum: 2", f.proof()
	}), "unvalidated-input", "quantity broke the schema (minimum: 2)"},
	{"throws", fails(record.Threw), "tool-error", "threw: TypeError"},
	{"hangs", fails(record.Unanswered), "tool-error", "never answers"},
	{"spins", fails(record.Spun), "tool-error", "kept the page busy"},
	{"crashes", fails(record.Crashed), "tool-error", "process died"},

	{"no effect", all(doubts(effect.NoEffect), func(f *fixture) { f.trial.Input = json.RawMessage(`{"code":"x"}`) }),
		"not-verified", "tools:\n  the_tool:\n    input: {\"code\":\"x\"}"},
	{"no effect under strict", all(doubts(effect.NoEffect), strict), "not-verified", "error\nnot verified"},
	{"no effect on consent", doubts(effect.NoEffectOnConsent), "not-verified", "\nconfirm: {"},
	{"never worked", doubts(effect.Broke), "not-verified", "warning\nnot verified: every call failed"},
	{"turned down", doubts(effect.TurnedDown), "not-verified", "every call was turned down"},
	{"a guard", guarded(nil), "not-verified", "`orders.pop();` never ran"},
	{"a guard in a known file", guarded(&record.Place{Path: "src/app.js", Line: 10}), "not-verified", "src/app.js:12 never ran"},
	{"remote", uncalled(record.Remote), "not-verified", "--allow-writes"},
	{"vanished", uncalled(record.Vanished), "not-verified", "after: [TOOL]"},
	{"no arguments", uncalled(record.NoArguments), "not-verified", "input: {}"},
	{"unreached", uncalled(record.Unreached), "unreached-tool", "warning\nis defined in the sources, and no page offered it"},
	{"unreached under strict", all(uncalled(record.Unreached), strict), "unreached-tool", "error\n"},
	{"unreached, with no description known", all(uncalled(record.Unreached), says("")), "unreached-tool", "--page"},
	{"skipped", all(uncalled(record.Skipped), strict), "", ""},

	{"an unmarked reader", hints(record.Hints{}), "undeclared-read-only", "Add readOnlyHint"},
	{"a tool that navigates", all(hints(record.Hints{}), func(f *fixture) { f.trial.Navigated, f.conduct.Stirred = "/cart", true }), "", ""},
	{"a tool that alters the page", all(hints(record.Hints{}), func(f *fixture) { f.conduct.Stirred = true }), "", ""},
}

func TestBehaviourRules(t *testing.T) { run(t, behaviourExamples) }

func TestStepsReproduceTheFinding(t *testing.T) {
	report := newFixture(ignores(record.Chose, false), func(f *fixture) {
		f.trial.Input = json.RawMessage(`{"id":"o-1"}`)
		f.trial.Steps = []record.Step{{Visit: "/shop"}, {Tool: "place_order", Input: json.RawMessage(`{"sku":1}`), Button: "Pay"}}
	}).judge()
	equal(t, "steps", strings.Join(report.Findings[0].Steps, "\n"), `Open /shop
Call place_order with {"sku":1}
Click "Pay"
Call the_tool with {"id":"o-1"}
The page asks: "Cancel o-1?"
Click "Not now"
Observe: record o-1 left list_orders`)
}
