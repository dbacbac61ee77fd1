package lab

import (
	"encoding/json"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestProseThatAReplySharesWithABody(t *testing.T) {
	const body = `["The old theatre on the quay opens again after two years of repairs. Please ask at the desk for more details.",
		"港の古い劇場は二年間の修理を終えて来月から再び公演を始めます。"]`
	const start = "The old theatre on the quay opens again af"
	for _, test := range []struct{ name, input, reply, want string }{
		{"an ellipsis", "{}", start + "…", start},
		{"a label and dots", "{}", "Today: " + start + " [...] Read on.", "Today: " + start},
		{"a line of a list", "{}", "1. " + start + "\n2. Rain", "1. " + start},
		{"no spaces", "{}", "港の古い劇場は二年間の修理を終えて…", "港の古い劇場は二年間の修理を終えて"},
		{"the caller's own words", `{"q":"` + start + `"}`, start + "…", ""},
		{"the same opening", "{}", "The old theatre on the quay is where you collect tickets…", ""},
		{"the same closing formula", "{}", "We have no seats left. Please ask at the desk for more details.", ""},
	} {
		trial := &record.Trial{Input: json.RawMessage(test.input), Reply: record.Reply{Text: test.reply}}
		if got := sharedProse(trial, body); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
