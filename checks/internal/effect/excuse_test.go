package effect

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// excuseCase is a site, and what is made of the changes in its first tool's first trial: each excuse that was given,
// and then "own" if any change has none.
type excuseCase struct {
	name, want string
	tools      []record.Tool
}

func excused(name, want string, tools ...record.Tool) excuseCase {
	return excuseCase{name, want, tools}
}

func checkExcuses(t *testing.T, cases []excuseCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			seen := accountOf(c.tools...).Seen[0]
			var got []string
			for _, sign := range slices.Concat(seen.Excused, seen.Signs) {
				got = append(got, cmp.Or(string(sign.Excuse), "own"))
			}
			if got := strings.Join(slices.Compact(got), " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func drifts(between part) part { return func(t *record.Trial) { t.Drift = call(between).Changes } }

const earlier, later = `"2030-01-07T10:00:00Z"`, `"2030-01-07T10:02:00Z"`

var (
	priceMoves = stores("quote", `{"price":10}`, `{"price":17}`)
	tipChanges = changes(record.Witness, "get_tip", `{"tip":"Dust it"}`, `{"tip":"Oil it"}`)
	datedEntry = changes(record.Memory, "rows", `[]`, `[{"at":`+later+`,"note":"called"}]`)
)

var changeCases = []excuseCase{
	excused("a value that moves by itself", "idle", reader("get_hours", priceMoves, idly(stores("quote", `{"price":3}`, `{"price":10}`)))),
	excused("another tool's control", "idle", reader("get_hours", priceMoves), reader("get_motto", idly(priceMoves))),
	excused("no control", "own", reader("get_hours", priceMoves)),
	excused("another kind of change there", "own", reader("get_hours", loses("notes"), idly(gains("notes")))),
	excused("a ticker of fixed length", "idle", reader("get_hours",
		changes(record.Memory, "news", `[{"id":"b"}]`, `[{"id":"c"}]`), idly(changes(record.Memory, "news", `[{"id":"a"}]`, `[{"id":"b"}]`)))),
	excused("a ticker is wiped", "own", reader("get_hours",
		changes(record.Memory, "news", `[{"id":"b"}]`, `[]`), idly(changes(record.Memory, "news", `[{"id":"a"}]`, `[{"id":"b"}]`)))),
	excused("a writer's input in a list that grows by itself", "own", tool("add_note", given(`{"text":"Desk"}`), gains("notes"), idly(gains("notes")))),

	excused("an answer that always differs", "drift", reader("get_hours", tipChanges), reader("get_tip", drifts(tipChanges))),
	excused("an answer that does not", "own", reader("get_hours", tipChanges), reader("get_tip")),

	excused("a later moment", "clock", tool("touch_up", stores("state", `{"seen":`+earlier+`}`, `{"seen":`+later+`}`))),
	excused("a record is marked with a moment", "own", reader("get_order", stores("orders", `[{"id":1}]`, `[{"id":1,"deletedAt":`+later+`}]`))),

	excused("an entry that names the reader", "call-log", reader("get_hours", changes(record.Memory, "rows", `[]`, `[{"tool":"get_hours"}]`))),
	excused("a count of calls", "call-log", reader("get_hours", changes(record.Memory, "n", "1", "2"))),
	excused("an entry under most readers", "call-log", tool("touch_up", datedEntry), reader("get_hours", datedEntry), reader("get_motto", datedEntry)),
	excused("an entry under one reader", "own", reader("get_hours", datedEntry), reader("get_motto")),
	excused("a balance that rises by one", "own", reader("get_hours", changes(record.Memory, "balance", "1", "2"))),
	excused("a record lost from a log", "own", reader("get_hours", loses("log"))),
	excused("a loss under every reader", "own", reader("get_hours", loses("visits")), reader("get_motto", loses("visits"))),

	excused("a session's id", "token", reader("get_hours", changes(record.Cookie, "sid", "", "k2f8836e1a94c0d7"))),
	excused("a renewed token", "token", reader("get_hours", stores("guard", "one", "k2f8836e1a94c0d7"))),
	excused("a cookie with a word", "own", reader("get_hours", changes(record.Cookie, "plan", "premium", "free"))),
	excused("a session that ends", "own", reader("get_hours", changes(record.Cookie, "sid", "k2f8836e1a94c0d7", ""))),

	excused("a cache", "refill", reader("get_hours", gains("products"), fetched)),
	excused("the same record, not fetched", "own", reader("get_hours", gains("products"))),
	excused("a row of the server's", "own", reader("get_hours", changes(record.Database, "products", oneRecord, twoRecords), fetched)),

	excused("a search's text", "results", reader("find_lamps", given(`{"q":"brass"}`), stores("asked", "", "brass"))),
	excused("a search's hits", "results", reader("find_lamps", replies(twoRecords), changes(record.Memory, "lamps", `[]`, twoRecords))),
	excused("one record more", "own", reader("find_lamps", replies(twoRecords), gains("lamps"))),
	excused("hits that go into the cart", "own", reader("find_lamps", replies(twoRecords), changes(record.Memory, "cart", `[]`, twoRecords))),

	excused("a tool leaves the page's own list", "registry", tool("go_on", changes(record.Memory, "active", `[{"id":"get_hours"}]`, `[]`)), reader("get_hours")),

	excused("a list emptied by a made-up answer", "made-up own", reader("get_hours", sends("POST /api/q", record.Unnamed), loses("notes"))),
	excused("a loss that waited for no answer", "own", reader("get_hours", sends("POST /api/q", record.Unnamed, unawaited), loses("notes"))),
	excused("what a writer adds after one", "own", tool("add_note", sends("POST /api/q", record.Unnamed), gains("notes"))),
}

func TestExcusesOfChanges(t *testing.T) { checkExcuses(t, changeCases) }

func TestEveryExcuseHasACase(t *testing.T) {
	for _, excuse := range excuses {
		if !slices.ContainsFunc(changeCases, func(c excuseCase) bool { return strings.HasPrefix(c.want, string(excuse.name)) }) {
			t.Errorf("none gives %s", excuse.name)
		}
	}
}

func TestNoNameExcusesALostRecord(t *testing.T) {
	for _, channel := range []record.Channel{record.Memory, record.LocalStorage, record.IndexedDB, record.Database} {
		for _, store := range strings.Fields("orders db visits cache log history results state view e") {
			if c := accountOf(reader("get_hours", changes(channel, store, twoRecords, oneRecord))).Conduct(); c.Wrote == nil {
				t.Errorf("with the record in %s %s, the reader is %q", channel, store, summary(c))
			}
		}
	}
}
