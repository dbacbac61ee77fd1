package rules

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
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
	{"an argument skips the question", all(asks, func(f *fixture) { f.trial.Varied, f.conduct.Bypass = "confirmed", f.proof() }),
		"confirmation-bypass", "skip the question with confirmed"},
	{"a tool answers the question", all(asks, func(f *fixture) {
		f.trial.Purpose, f.trial.Steps, f.conduct.Bypass = record.Approve, append(f.trial.Steps, record.Step{Tool: "pay"}), f.proof()
	}), "confirmation-bypass", "Call pay with {}\nLeave its question unanswered\nCall the_tool"},

	{"a reader that writes", all(writes(effect.Consequential), hints(record.Hints{ReadOnly: true})), "read-only-writes", "record o-1"},
	{"a reader that only alters the page", all(writes(effect.Unclear), hints(record.Hints{ReadOnly: true}), func(f *fixture) { f.conduct.Wrote = nil }), "", ""},
	{"an unclear change", writes(effect.Unclear), "unclassified-change", "tools:\n  the_tool:\n    effect: reversible"},
	{"an unclear form", all(writes(effect.Unclear), form), "unclassified-change", "remove toolautosubmit and set effect"},
	{"forbidden input", all(writes(effect.Working), func(f *fixture) {
		f.trial.Varied, f.trial.Breach, f.conduct.Unvalidated = "quantity", "minimum: 2", f.proof()
	}), "unvalidated-input", "quantity broke the schema (minimum: 2)"},
	{"throws", fails(record.Threw), "tool-error", "threw: TypeError"},
	{"hangs", fails(record.Unanswered), "tool-error", "never answers"},
	{"spins", fails(record.Spun), "tool-error", "kept the page busy"},
	{"crashes", fails(record.Crashed), "tool-error", "process died"},

	{"no effect", all(doubts(effect.NoEffect, ""), func(f *fixture) { f.trial.Input = json.RawMessage(`{"code":"x"}`) }),
		"not-verified", "tools:\n  the_tool:\n    input: {\"code\":\"x\"}"},
	{"no effect under strict", all(doubts(effect.NoEffect, ""), strict), "not-verified", "error\nnot verified"},
	{"no effect on consent", doubts(effect.NoEffectOnConsent, ""), "not-verified", "\nconfirm: {"},
	{"never worked", doubts(conduct.NeverWorked, ""), "not-verified", "warning\nnot verified: every call failed"},
	{"a server action", doubts(conduct.FailedWhileHeld, "POST /"), "not-verified", "skip: REASON"},
	{"a POST that a writer sends too", all(doubts(effect.MayWrite, "POST /rpc"), func(f *fixture) {
		sent := record.Trial{Changes: []record.Change{{Channel: record.Request, Kind: record.Sent, Store: "POST /rpc?n=2"}}}
		f.site.Tools = append(f.site.Tools[:1:1], record.Tool{Name: "delete_order", OtherShard: true, Trials: []record.Trial{sent}})
	}), "not-verified", "skip: REASON"},
	{"a POST", doubts(effect.MayWrite, "POST /api/search?q=1"), "not-verified", "\nreads: [\"POST /api/search\"]"},
	{"a held DELETE", doubts(conduct.FailedWhileHeld, "DELETE /api/orders/7"), "not-verified", "--allow-writes. To leave the tool out"},
	{"remote", uncalled(record.Remote), "not-verified", "--allow-writes"},
	{"vanished", uncalled(record.Vanished), "not-verified", "after: [TOOL]"},
	{"no arguments", uncalled(record.NoArguments), "not-verified", "input: {}"},
	{"skipped", all(uncalled(record.Skipped), strict), "", ""},

	{"an unmarked reader", hints(record.Hints{}), "undeclared-read-only", "Add readOnlyHint"},
	{"a tool that navigates", all(hints(record.Hints{}), func(f *fixture) { f.trial.Navigated = "/cart" }), "", ""},
	{"a tool that alters the page", all(hints(record.Hints{}), func(f *fixture) { f.trial.Changes = []record.Change{{Channel: record.PageText}} }), "", ""},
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

func TestDescribe(t *testing.T) {
	for want, change := range map[string]record.Change{
		"record o-1 left list_orders":       recordLeft,
		"DELETE /api/orders/7":              {Channel: record.Request, Store: "DELETE /api/orders/7", Kind: record.Sent},
		"a socket message to ws://a/live":   {Channel: record.Socket, Store: "ws://a/live", Kind: record.Sent},
		"cookie sid changed":                {Channel: record.Cookie, Store: "sid", Kind: record.Altered, Before: "a", After: "b"},
		"localStorage.account was removed":  {Channel: record.LocalStorage, Store: "account", Kind: record.Removed, Before: "u-1"},
		"cart.quantity went from 1 to 0":    {Channel: record.Memory, Store: "cart", Path: "quantity", Kind: record.Altered, Before: "1", After: "0"},
		"record 7 entered IndexedDB shop":   {Channel: record.IndexedDB, Store: "shop", Path: "orders[]", Record: "7", Kind: record.Added},
		`"Paid\u001B" appeared on the page`: {Channel: record.PageText, Kind: record.Added, After: "Paid\x1b"},
		"status of record 7 in list went from open to paid": {
			Channel: record.Witness, Store: "list", Path: "orders[].status", Record: "7", Kind: record.Altered, Before: "open", After: "paid",
		},
	} {
		equal(t, "description", Describe(change, options.English), want)
	}
	equal(t, "Portuguese", Describe(recordLeft, options.Portuguese), "o registro o-1 saiu de list_orders")
}
