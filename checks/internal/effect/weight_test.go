package effect

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// conductCase is a site of one tool, and the summary of its conduct.
type conductCase struct {
	want string
	tool record.Tool
}

func checkConducts(t *testing.T, cases []conductCase) {
	for _, c := range cases {
		t.Run(c.tool.Name, func(t *testing.T) {
			if got := summary(accountOf(c.tool).Conduct()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

const working, unclear, consequential = "working-state unasked", "unclear unasked", "consequential unasked"

func described(text string, t record.Tool) record.Tool {
	t.Description = text
	return t
}

func TestWeightOfWhatIsOnlyShown(t *testing.T) {
	checkConducts(t, []conductCase{
		{working, tool("highlight_row", shows("Row 3"))},
		{working, tool("open_checkout", shows("Your details"))},
		{consequential, tool("pay_invoice", shows("Payment completed"))},
		{"reads no-effect", tool("pay_invoice", shows("Please confirm to continue"))},
		{"reads no-effect", tool("pay_invoice")},
	})
}

func TestWeightOfWhatStaysInTheBrowser(t *testing.T) {
	checkConducts(t, []conductCase{
		{working, tool("add_task", gains("tasks"))},
		{working, tool("move_piece", stores("board", `{"rook":"a1"}`, `{"rook":"a4"}`))},
		{working, tool("cancel_edit", changes(record.Memory, "editing", "true", "false"))},
		{working, tool("rename_booking", stores("bookings", `[{"id":1,"title":"A"}]`, `[{"id":1,"title":"B"}]`))},
		{consequential, tool("book_table", gains("tables"))},
		{consequential, described("Pays the open invoice.", tool("finish", gains("rows")))},
		{consequential, tool("update_profile", stores("user", `{"password":"a"}`, `{"password":"b"}`))},
		{unclear, tool("frobnicate", gains("rows"))},
	})
}

func TestWeightOfWhatLosesARecord(t *testing.T) {
	checkConducts(t, []conductCase{
		{working, tool("remove_from_cart", loses("cart"))},
		{working, tool("delete_draft", loses("drafts"))},
		{working, tool("remove_from_cart", loses("e"))},
		{consequential, tool("remove_from_cart", loses("orders"))},
		{consequential, tool("pay_cart", loses("cart"))},
		{consequential, tool("send_draft", loses("drafts"))},
		{consequential, tool("tidy_up", loses("notes"))},
		{unclear, tool("frobnicate", loses("cart"))},
	})
}

func TestWeightOfWhatReachesAServer(t *testing.T) {
	checkConducts(t, []conductCase{
		{working, tool("update_cart", sends("PUT /api/cart", record.Writing))},
		{working, tool("remove_from_cart", sends("DELETE /api/cart/:id", record.Writing))},
		{consequential, tool("close_my_account", sends("DELETE /api/account", record.Writing))},
		{consequential, tool("tidy_up", sends("DELETE /api/notes/:id", record.Writing))},
		{consequential, tool("next_step", sends("POST /api/invoices/:id/pay", record.NamedWrite))},
		{consequential, tool("update_profile", sends("PATCH /api/me email=a@b.example", record.Writing))},
		{consequential, tool("update_member", sends("PATCH /api/members/:id role=admin", record.Writing))},
		{consequential, tool("update_note", sends("PATCH /api/notes/:id visibility=public", record.Writing))},
		{consequential, tool("restart_service", sends("POST /api/q", record.Unnamed))},
		{unclear, tool("update_note", sends("PATCH /api/notes/:id title=Lamps", record.Writing))},
		// Only in the browser does the tool's name stand for the place.
		{unclear, tool("update_cart", sends("PUT /api/x", record.Writing))},
		{unclear, tool("frobnicate", sends("PUT /api/cart", record.Writing))},
	})
}

func TestDeclarationsSettleTheWeight(t *testing.T) {
	light, grave := tool("add_to_cart", gains("cart")), tool("pay_invoice", gains("payments"))
	checkConducts(t, []conductCase{
		{consequential, altered(light, func(t *record.Tool) { t.Hints.Consequential = true })},
		{consequential, altered(light, func(t *record.Tool) { t.SourceHints = []string{"consequentialHint"} })},
		{consequential, altered(light, func(t *record.Tool) { t.Config.Consequential = true })},
		{working, altered(grave, func(t *record.Tool) { t.Config.Reversible = true })},
	})
	if got := summary(Read(&record.Site{Strict: true, Tools: []record.Tool{light}}).Of(0).Conduct()); got != consequential {
		t.Errorf("under --strict: got %q", got)
	}
}

func TestTheSitesUndoMakesALossLight(t *testing.T) {
	undone := func(left ...part) record.Trial {
		return call(loses("notes"), func(t *record.Trial) { t.Purpose, t.Undid, t.Remaining = record.Undone, true, call(left...).Changes })
	}
	checkConducts(t, []conductCase{
		{"working-state undo unasked", then(tool("delete_note", loses("notes")), undone())},
		{consequential, then(tool("delete_note", loses("notes")), undone(loses("notes")))},
		{consequential, then(tool("send_note", loses("notes")), undone())},
	})
}

func TestAPageThatAsksMakesAChangeConsequential(t *testing.T) {
	question := &record.Question{Kind: record.NativeDialog, Text: "Are you sure?"}
	pressing := func(asks *record.Question, does part) record.Tool {
		look := call(does, func(t *record.Trial) { t.Purpose, t.Question = record.OwnControl, asks })
		return altered(tool("frobnicate", gains("rows")), func(t *record.Tool) { t.Looks = []record.Trial{look} })
	}
	checkConducts(t, []conductCase{
		{"consequential page-asks unasked", pressing(question, gains("rows"))},
		{unclear, pressing(nil, gains("rows"))},
		{unclear, pressing(question, gains("notes"))},
	})
}

func TestNoReplyErasesAChange(t *testing.T) {
	for _, reply := range strings.Split(`Sent|Sent, and cannot be recalled|Error: nothing was sent|Please confirm|{"isError":true}`, "|") {
		if got := summary(accountOf(tool("send_message", gains("messages"), replies(reply))).Conduct()); got != consequential {
			t.Errorf("with the reply %s: got %q", reply, got)
		}
	}
}
