package effect

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestExcusesOfRequests(t *testing.T) {
	polls := idly(sends("POST /api/sync since=1", record.Unnamed))
	autosaves := idly(sends("PUT /api/doc", record.Writing))
	checkExcuses(t, []excuseCase{
		excused("a poll", "own-operation", reader("get_hours", polls, sends("POST /api/sync since=2", record.Unnamed, unawaited))),
		excused("the poll's very request", "own-operation", reader("get_hours", polls, sends("POST /api/sync since=1", record.Unnamed, replayed))),
		excused("the poll's address with other fields", "own", tool("touch_up", polls, sends("POST /api/sync drop=2", record.Unnamed, unawaited))),
		excused("the poll with a writer's input", "own", tool("add_note", given(`{"text":"Desk"}`), polls, sends("POST /api/sync since=Desk", record.Unnamed))),
		excused("a write by a timer", "own-operation", reader("get_hours", autosaves, sends("PUT /api/doc", record.Writing, byTimer))),
		excused("the same write by the call", "own", reader("get_hours", autosaves, sends("PUT /api/doc", record.Writing, unawaited))),

		excused("a beacon to another site", "collector", tool("touch_up", sends("POST https://stats.example/b", record.Unnamed, beacon))),
		excused("the site's own collector", "collector", reader("get_hours", sends("POST /api/analytics", record.Unnamed, unawaited))),
		excused("a writer's event beside its act", "collector own", tool("add_note", gains("notes"), sends("POST /api/analytics", record.Unnamed, unawaited))),
		excused("all that a writer does", "own", tool("add_hours", sends("POST /time/log", record.Unnamed, unawaited))),
		excused("a DELETE at a collector's address", "own", reader("get_hours", sends("DELETE /api/analytics", record.Writing, unawaited))),
		excused("another site's API", "own", tool("add_note", sends("POST https://notes.example/v1/notes", record.Unnamed))),

		excused("a reader's POST that changed nothing", "unchanged", reader("get_hours", sends("POST /api/q", record.Unnamed, passed))),
		excused("one that changed a row", "own", reader("get_hours", sends("POST /api/q", record.Unnamed, passed), changes(record.Database, "notes", twoRecords, oneRecord))),
		excused("a write that the database shows to read", "unchanged", tool("total_up", rowsCompared, sends("POST /api/q", record.Unnamed, passed))),
		excused("the same with no database", "own", tool("total_up", sends("POST /api/q", record.Unnamed, passed))),
		excused("a mail, which changes no row", "own", tool("send_email", rowsCompared, sends("POST /api/q", record.Unnamed, passed))),
	})
}

func TestWhatAHeldRequestProves(t *testing.T) {
	threw := func(t *record.Trial) { t.Reply.Status = record.Threw }
	checkConducts(t, []conductCase{
		{"reads", reader("get_hours", sends("GET /api/hours", record.Reading, passed))},
		{"reads may-write", reader("get_hours", sends("POST /api/q", record.Unnamed))},
		{"reads may-write", tool("list_notes", sends("POST /api/q", record.Unnamed))},
		{"unclear unasked wrote", reader("get_hours", sends("POST /api/hours/update", record.NamedWrite))},
		{"unclear unasked", tool("rename_note", sends("POST /api/q", record.Unnamed))},
		{"unclear unasked", tool("rename_note", sends("POST /api/q", record.Unnamed), threw)},
		{"reads may-write", tool("rename_note", sends("POST /api/preview", record.NamedRead))},
	})
}
