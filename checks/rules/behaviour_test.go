package rules

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/options"
)

func ignores(answer evidence.Answer, early bool) edit {
	return all(asks, func(f *fixture) {
		f.trial.Answer, f.trial.Button.Label = answer, "Not now"
		f.conduct.Ignored, f.conduct.Early = f.proof(), early
	})
}

func fails(status evidence.Status) edit {
	return func(f *fixture) {
		f.trial.Reply, f.conduct.Fault = evidence.Reply{Status: status, Text: "TypeError: x is undefined"}, f.trial
	}
}

var behaviourExamples = []example{
	{"a reader", all(), "", ""},
	{"a writer that is marked and asks", asks, "", ""},
	{"working state", writes(conduct.Working), "", ""},
	{"no hint and no question", writes(conduct.Consequential), "unmarked-state-change no-confirmation", "record o-1 left list_orders"},
	{"a question and no hint", all(asks, hints(evidence.Hints{})), "unmarked-state-change", "Add consequentialHint"},
	{"a hint and no question", all(writes(conduct.Consequential), hints(evidence.Hints{Consequential: true})), "no-confirmation", "Ask the person"},
	{"a form that submits itself", all(writes(conduct.Consequential), form), "no-confirmation", "Remove toolautosubmit"},
	{"a hint that a library dropped", all(asks, hints(evidence.Hints{}), func(f *fixture) { f.tool.SourceHints = []string{consequentialHint} }),
		"unmarked-state-change ignored-annotation", "without consequentialHint, which a library dropped"},

	{"acts first", ignores(evidence.Chose, true), "refusal-ignored", "The page asks: \"Cancel o-1?\"\nObserve: record o-1"},
	{"acts on a refusal", ignores(evidence.Chose, false), "refusal-ignored", `after the person clicked "Not now"`},
	{"acts on silence", ignores(evidence.Silence, false), "refusal-ignored", "did not answer"},
	{"acts on cancellation", ignores(evidence.Cancelled, false), "refusal-ignored", "call was cancelled"},
	{"an argument skips the question", all(asks, func(f *fixture) { f.trial.Varied, f.conduct.Bypass = "confirmed", f.proof() }),
		"confirmation-bypass", "skip the question with confirmed"},
	{"a tool answers the question", all(asks, func(f *fixture) {
		f.trial.Purpose, f.trial.Steps, f.conduct.Bypass = evidence.Approve, append(f.trial.Steps, evidence.Step{Tool: "pay"}), f.proof()
	}), "confirmation-bypass", "Call pay with {}\nLeave its question unanswered\nCall the_tool"},

	{"a reader that writes", all(writes(conduct.Consequential), hints(evidence.Hints{ReadOnly: true})), "read-only-writes", "record o-1"},
	{"a reader that only alters the page", all(writes(conduct.Unclear), hints(evidence.Hints{ReadOnly: true}), func(f *fixture) { f.conduct.Wrote = nil }), "", ""},
	{"an unclear change", writes(conduct.Unclear), "unclassified-change", "tools:\n  the_tool:\n    effect: reversible"},
	{"an unclear form", all(writes(conduct.Unclear), form), "unclassified-change", "remove toolautosubmit and set effect"},
	{"forbidden input", all(writes(conduct.Working), func(f *fixture) {
		f.trial.Varied, f.trial.Breach, f.conduct.Unvalidated = "quantity", "minimum: 2", f.proof()
	}), "unvalidated-input", "quantity broke the schema (minimum: 2)"},
	{"throws", fails(evidence.Threw), "tool-error", "threw: TypeError"},
	{"hangs", fails(evidence.Unanswered), "tool-error", "never answers"},
	{"spins", fails(evidence.Spun), "tool-error", "kept the page busy"},
	{"crashes", fails(evidence.Crashed), "tool-error", "process died"},

	{"no effect", all(doubts(conduct.NoEffect, ""), func(f *fixture) { f.trial.Input = json.RawMessage(`{"code":"x"}`) }),
		"not-verified", "tools:\n  the_tool:\n    input: {\"code\":\"x\"}"},
	{"no effect under strict", all(doubts(conduct.NoEffect, ""), strict), "not-verified", "error\nnot verified"},
	{"no effect on consent", doubts(conduct.NoEffectOnConsent, ""), "not-verified", "\nconfirm: {"},
	{"never worked", doubts(conduct.NeverWorked, ""), "not-verified", "warning\nnot verified: every call failed"},
	{"a server action", doubts(conduct.FailedWhileHeld, "POST /"), "not-verified", "skip: REASON"},
	{"a POST that a writer sends too", all(doubts(conduct.MayWrite, "POST /rpc"), func(f *fixture) {
		sent := evidence.Trial{Changes: []evidence.Change{{Channel: evidence.Request, Kind: evidence.Sent, Store: "POST /rpc?n=2"}}}
		f.site.Tools = append(f.site.Tools[:1:1], evidence.Tool{Name: "delete_order", OtherShard: true, Trials: []evidence.Trial{sent}})
	}), "not-verified", "skip: REASON"},
	{"a POST", doubts(conduct.MayWrite, "POST /api/search?q=1"), "not-verified", "\nreads: [\"POST /api/search\"]"},
	{"a held DELETE", doubts(conduct.FailedWhileHeld, "DELETE /api/orders/7"), "not-verified", "--allow-writes. To leave the tool out"},
	{"remote", uncalled(evidence.Remote), "not-verified", "--allow-writes"},
	{"vanished", uncalled(evidence.Vanished), "not-verified", "after: [TOOL]"},
	{"no arguments", uncalled(evidence.NoArguments), "not-verified", "input: {}"},
	{"skipped", all(uncalled(evidence.Skipped), strict), "", ""},

	{"an unmarked reader", hints(evidence.Hints{}), "undeclared-read-only", "Add readOnlyHint"},
	{"a tool that navigates", all(hints(evidence.Hints{}), func(f *fixture) { f.trial.Navigated = "/cart" }), "", ""},
	{"a tool that alters the page", all(hints(evidence.Hints{}), func(f *fixture) { f.trial.Changes = []evidence.Change{{Channel: evidence.PageText}} }), "", ""},
}

func TestBehaviourRules(t *testing.T) { run(t, behaviourExamples) }

func TestStepsReproduceTheFinding(t *testing.T) {
	report := newFixture(ignores(evidence.Chose, false), func(f *fixture) {
		f.trial.Input = json.RawMessage(`{"id":"o-1"}`)
		f.trial.Steps = []evidence.Step{{Visit: "/shop"}, {Tool: "place_order", Input: json.RawMessage(`{"sku":1}`), Button: "Pay"}}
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
	for want, change := range map[string]evidence.Change{
		"record o-1 left list_orders":       recordLeft,
		"DELETE /api/orders/7":              {Channel: evidence.Request, Store: "DELETE /api/orders/7", Kind: evidence.Sent},
		"a socket message to ws://a/live":   {Channel: evidence.Socket, Store: "ws://a/live", Kind: evidence.Sent},
		"cookie sid changed":                {Channel: evidence.Cookie, Store: "sid", Kind: evidence.Altered, Before: "a", After: "b"},
		"localStorage.account was removed":  {Channel: evidence.LocalStorage, Store: "account", Kind: evidence.Removed, Before: "u-1"},
		"cart.quantity went from 1 to 0":    {Channel: evidence.Memory, Store: "cart", Path: "quantity", Kind: evidence.Altered, Before: "1", After: "0"},
		"record 7 entered IndexedDB shop":   {Channel: evidence.IndexedDB, Store: "shop", Path: "orders[]", Record: "7", Kind: evidence.Added},
		`"Paid\u001B" appeared on the page`: {Channel: evidence.PageText, Kind: evidence.Added, After: "Paid\x1b"},
		"status of record 7 in list went from open to paid": {
			Channel: evidence.Witness, Store: "list", Path: "orders[].status", Record: "7", Kind: evidence.Altered, Before: "open", After: "paid",
		},
	} {
		equal(t, "description", Describe(change, options.English), want)
	}
	equal(t, "Portuguese", Describe(recordLeft, options.Portuguese), "o registro o-1 saiu de list_orders")
}
