package checks

import (
	"encoding/json"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

func TestARunCutShortSaysWhatItHad(t *testing.T) {
	lost := record.Change{Channel: record.LocalStorage, Store: "notes", Path: "[]", Kind: record.Removed, Record: "n-1", Before: `{"id":"n-1"}`}
	trial := record.Trial{
		Experiment: record.Experiment{Purpose: record.Plain, Route: record.Route{{Visit: "/"}}},
		Input:      json.RawMessage("{}"), Reply: record.Reply{Status: record.Completed}, Changes: []record.Change{lost},
	}
	site := &record.Site{Canaries: []string{options.DefaultCanary}, Tools: []record.Tool{
		{Name: "get_note", Hints: record.Hints{ReadOnly: true}, Trials: []record.Trial{trial}},
		{Name: "pay_bill"},
		{Name: "wipe_all", Uncalled: record.Skipped},
	}}
	const want = ". Failures so far: get_note (read-only-writes). Not called yet: pay_bill"
	if got := soFar(site, &options.Options{Strict: true}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
