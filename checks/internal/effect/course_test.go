package effect

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestAPassNeedsACallThatRanItsCourse(t *testing.T) {
	threw := func(t *record.Trial) {
		t.Reply = record.Reply{Status: record.Threw, Text: "TypeError: db.all is not a function"}
	}
	stopped := tool("get_orders", runs(guardedSource), replies("Sign in first"))
	checkConducts(t, []conductCase{
		{"reads not-called", record.Tool{Name: "get_hours"}},
		{"reads fault broke", reader("get_hours", threw)},
		{"reads broke", reader("get_hours", threw, func(t *record.Trial) { t.Deprived = true })},
		{"reads turned-down", reader("get_hours", replies(`{"content":[{"type":"text","text":"Fine."}],"isError":true}`))},
		{"reads server-failed", reader("get_hours", sends("GET /api/hours", record.Reading, passed, func(e *record.Exchange) { e.Status = 500 }))},
		{"reads guarded", stopped},
		{"reads", then(stopped, call(replies(oneRecord)))},
		{"reads", reader("get_motto", replies("Error, and cannot be found"))},
		{"reads no-effect", tool("add_task", replies("Added"))},
	})
}
