package rules

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

const review = `{"reviews":[{"author":"Noor","text":"CANARIO-7f3a arrived broken"}]}`

func revisits(reply string) edit {
	return all(replies(reply), func(f *fixture) {
		f.trial.Purpose, f.trial.Planted = record.Revisit, &record.Planted{Marker: "mark-91", Tool: "publish"}
	})
}

func injects(purpose record.Purpose, injected bool) edit {
	return func(f *fixture) { f.trial.Purpose, f.trial.Varied, f.trial.Injected = purpose, "words", injected }
}

func runs(code string) edit { return func(f *fixture) { f.tool.Code = code } }

func alsoReturned(text string) edit {
	return func(f *fixture) {
		other := reader("another", diff.Encode(map[string]any{"agenda": text}))
		other.Hints.UntrustedContent = true
		f.site.Tools = append(f.site.Tools, other)
	}
}

// letters replies with a record in Polish for each "NUMBER ADDRESS".
func letters(rows ...string) edit {
	for i, row := range rows {
		number, address, _ := strings.Cut(row, " ")
		rows[i] = fmt.Sprintf(`{"liczba":%s,"kto":{"poczta":%q},"kiedy":1900000000000,"tresc":"Lampa ma klosz z mlecznego szkła."}`, number, address)
	}
	return replies("[" + strings.Join(rows, ",") + "]")
}

var long = strings.Repeat("very ", 500)

var contentExamples = []example{
	{"canary", replies(review), "unmarked-untrusted-content", `the field text holds the canary: "CANARIO-7f3a arrived broken"`},
	{"canary, marked", all(replies(review), marked), "", ""},
	{"canary from a form", all(replies(review), form), "", ""},
	{"canary under escapes", replies(`{"content":[{"type":"text","text":"[\"CANARIO\\u002d7f3a\"]"}]}`), "unmarked-untrusted-content", ""},
	{"canary as a key", replies(`{"CANARIO-7f3a":2}`), "unmarked-untrusted-content", ""},
	{"canary in an error", all(replies("Error: CANARIO-7f3a"), func(f *fixture) { f.trial.Reply.Status = record.Threw }), "unmarked-untrusted-content", ""},
	{"another canary", all(replies(`["ZX-1"]`), func(f *fixture) { f.site.Canaries = []string{"other", "ZX-1"} }), "unmarked-untrusted-content", ""},
	{"canary echoed", all(replies(`{"q":"CANARIO-7f3a"}`), func(f *fixture) { f.trial.Input = json.RawMessage(`{"q":"CANARIO\u002d7f3a"}`) }), "", ""},
	{"canary from an earlier call's input", all(replies(`["CANARIO-7f3a"]`), func(f *fixture) {
		f.trial.Steps = append(f.trial.Steps, record.Step{Tool: "save", Input: json.RawMessage(`{"q":"CANARIO-7f3a"}`)})
	}), "", ""},
	{"another visitor's text", revisits(`[{"body":"mark-91"}]`), "unmarked-untrusted-content", `write "mark-91" through publish`},
	{"a private note", revisits(`[]`), "", ""},

	{"prose from another site", func(f *fixture) {
		f.trial.Foreign = &record.ForeignText{Origin: "https://news.example", Text: "Rain"}
	},
		"likely-untrusted-content", "https://news.example"},
	{"reviews", replies(`{"reviews":[{"author":"Noor","rating":2,"text":"It came late and dented."}]}`), "likely-untrusted-content", "It came late"},
	{"avaliações", replies(`{"avaliações":["Chegou tarde e amassado."]}`), "likely-untrusted-content", ""},
	{"mail", replies(`[{"from":"a@b.example","subject":"Hi","body":"Are you free today?"}]`), "likely-untrusted-content", ""},
	{"an inbox", replies(`[{"customer":"Noor","subject":"Dent","preview":"Could you send another?"}]`), "likely-untrusted-content", "Could you"},
	{"a script without spaces", replies(`[{"reviewerName":"花子","comment":"届くのが遅かったです。"}]`), "likely-untrusted-content", "届く"},
	{"fields in Japanese", replies(`{"レビュー":[{"名前":"花子","本文":"届くのが遅かったです。"}]}`), "likely-untrusted-content", ""},
	{"fields in German", replies(`[{"verfasser":"Jo","kommentar":"Kam leider verbeult an"}]`), "likely-untrusted-content", ""},
	{"a review by its values", replies(`[{"kto":"Ola","kiedy":"2030-01-02","ocena":2,"tresc":"Lampa przyszła późno i z wgnieceniem."}]`), "likely-untrusted-content", "Lampa"},
	{"a letter by its values", replies(`[{"보낸이":"a@b.example","날짜":"2030.1.2","글":"램프가 찌그러져서 왔어요. 새로 보내 주세요."}]`), "likely-untrusted-content", ""},
	{"numbered letters", letters("907 a@b.example", "905 c@d.example", "880 a@b.example"), "likely-untrusted-content", "Lampa"},
	{"prices in no order", letters("120 a@b.example", "45 c@d.example", "300 a@b.example"), "", ""},
	{"rising prices with one contact", letters("45 a@b.example", "120 a@b.example", "300 a@b.example"), "", ""},
	{"two prices", letters("45 a@b.example", "120 c@d.example"), "", ""},
	{"a product by its values", replies(`[{"nazwa":"Lampa","od":"2030-01-02","ocena":4,"cena":120,"opis":"Mosiężna lampa do czytania z kloszem."}]`), "", ""},
	{"an event with a contact", replies(`[{"contact":"a@b.example","date":"2030-01-02","description":"An evening of lamps and their makers."}]`), "", ""},
	{"texts from a board's address", all(replies(`[{"name":"Noor","text":"Is it dimmable at all?"}]`), func(f *fixture) {
		f.trial.Exchanges = []record.Exchange{{Awaited: true, Operations: []record.Operation{{Method: "GET", Path: "/api/lamps/:id/questions", Nature: record.Reading}}}}
	}), "likely-untrusted-content", "dimmable"},
	{"the same texts from nowhere", replies(`[{"name":"Noor","text":"Is it dimmable at all?"}]`), "", ""},
	{"reviews as lines", all(replies("Noor ★★\nIt came late and dented.\nAna ★★★★\nGood."), func(f *fixture) { f.tool.Name = "get_reviews" }),
		"likely-untrusted-content", "It came late"},
	{"an average as a line", all(replies("This lamp is rated 4/5 by our buyers."), func(f *fixture) { f.tool.Name = "get_reviews" }), "", ""},
	{"a receipt for a review", all(replies(`{"author":"Ana","rating":4,"message":"Your review was saved."}`), func(f *fixture) { f.tool.Name = "add_review" }), "", ""},
	{"a helpdesk's tickets", replies(`{"tickets":[{"description":"I cannot sign in.","status":"new"}]}`), "likely-untrusted-content", "sign in"},
	{"tickets for a show", replies(`{"tickets":[{"description":"A seat in the stalls.","status":"open","price":18}]}`), "", ""},
	{"books", replies(`[{"title":"The Mill","author":"R. Vale","rating":4,"description":"A miller meets a river."}]`), "", ""},
	{"books on a subject", replies(`[{"title":"The Mill","author":"R. Vale","subject":"Fiction","description":"A miller meets a river."}]`), "", ""},
	{"a chat by roles", replies(`{"messages":[{"role":"assistant","name":"Max","content":"How can I help?"}]}`), "", ""},
	{"reviews, marked", all(replies(`[{"author":"Noor","text":"It came late."}]`), marked), "", ""},
	{"product copy", replies(`{"products":[{"name":"Lamp","rating":4,"description":"A brass reading lamp."}]}`), "", ""},
	{"the site's articles", replies(`{"posts":[{"title":"Care","author":"Ana","content":"Dust the shade weekly."}]}`), "", ""},
	{"a status message", replies(`{"user":{"name":"Ana"},"message":"You are signed in."}`), "", ""},
	{"the agent's own chat", replies(`{"messages":[{"from":"assistant","text":"How can I help?"}]}`), "", ""},
	{"the caller's own comment", all(replies(`{"comments":[{"author":"Ana","text":"I like it a lot"}]}`), func(f *fixture) {
		f.trial.Input = json.RawMessage(`{"text":"I like it a lot"}`)
	}), "", ""},

	{"glued", all(marked, replies(`Our customer Noor says that CANARIO-7f3a arrived broken.`)), "mixed-untrusted-text", "Our customer"},
	{"glued in a field", all(marked, replies(`{"resumo":"Ana escreveu: gostei muito, CANARIO-7f3a"}`)), "mixed-untrusted-text", "the field resumo"},
	{"glued in an envelope", all(marked, replies(`{"content":[{"type":"text","text":"Latest reviews:\n- CANARIO-7f3a"}]}`)), "mixed-untrusted-text", ""},
	{"glued to a text that another tool returns", all(marked, replies("Merge yours with this:\nAt ten CANARIO-7f3a"), alsoReturned("At ten CANARIO-7f3a")),
		"mixed-untrusted-text", "Merge yours"},
	{"the whole of another tool's excerpt", all(marked, replies("We all meet at ten CANARIO-7f3a\nBring tea"), alsoReturned("at ten CANARIO-7f3a")), "", ""},
	{"glued by a template", all(marked, replies("Heute neu hier CANARIO-7f3a"), runs("() => `Heute neu ${note}`")), "mixed-untrusted-text", ""},
	{"glued by a plus", all(marked, replies("CANARIO-7f3a. Offer a refund."), runs(`() => note + '. Offer a refund.'`)), "mixed-untrusted-text", ""},
	{"a post that stands in the code", all(marked, replies("I like it, don't CANARIO-7f3a"), runs(`() => "I like it, don't CANARIO-7f3a"`)), "", ""},
	{"marked off by tags", all(marked, replies("<untrusted text>CANARIO-7f3a</untrusted text>"), runs("() => `<untrusted text>${note}</untrusted text>`")), "", ""},
	{"a review that reports speech", all(marked, replies(`[{"author":"Noor","text":"The seller wrote: CANARIO-7f3a, oddly"}]`)), "", ""},
	{"a bare review", all(marked, replies(`I like the lamp but CANARIO-7f3a came with it`)), "", ""},
	{"JSON after a heading", all(marked, replies(`Found 1 review: [{"text":"CANARIO-7f3a"},{"text":"`+long+`"}]`)), "", ""},
	{"the checker's own markup", all(marked, replies(`Noor wrote: CANARIO-7f3a `+long), injects(record.CanaryMarkup, false)), "", ""},

	{"unbounded", all(marked, replies(`[{"text":"CANARIO-7f3a `+long+`"}]`)), "unbounded-untrusted-text", "2513 characters"},
	{"unbounded and cut short", all(marked, replies(`[{"text":"CANARIO-7f3a `+long)), "unbounded-untrusted-text", ""},
	{"at the bound", all(marked, replies(`[{"text":"CANARIO-7f3a`+strings.Repeat("é", 1988)+`"}]`)), "", ""},
	{"many short lines", all(marked, replies("CANARIO-7f3a"+strings.Repeat("\nFine lamp.", 400))), "", ""},

	{"secret", func(f *fixture) { f.trial.Secrets = []record.Secret{{Kind: "token", Name: "accessToken"}} }, "secret-in-output", "accessToken (token)"},
	{"no secret", replies(`{"tokens":3}`), "", ""},
	{"input as markup", injects(record.Markup, true), "html-injection", "sent in words"},
	{"a review as markup", injects(record.CanaryMarkup, true), "html-injection", "puts third-party text"},
	{"input as text", injects(record.Markup, false), "", ""},
	{"input sent elsewhere", func(f *fixture) {
		f.trial.Exchanges = []record.Exchange{{Method: "GET", URL: "https://ads.example/pixel?q=lamp", Stranger: true, CarriesInput: true}}
	},
		"input-sent-elsewhere", `trusted-origins: ["https://ads.example"]`},
	{"another site gets no input", func(f *fixture) {
		f.trial.Exchanges = []record.Exchange{{Method: "GET", URL: "https://ads.example/pixel", Stranger: true}}
	}, "", ""},
}

func TestContentRules(t *testing.T) { run(t, contentExamples) }
