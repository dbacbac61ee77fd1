package render

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

func TestList(t *testing.T) {
	site := &record.Site{Browser: "156", Limits: []record.Limit{{Kind: record.PageUnloaded, Subject: "/slow"}}, Tools: []record.Tool{
		{Name: "search", Hints: record.Hints{ReadOnly: true}, Origin: "http://a.test", Place: placeOf(4, "search")},
		{Name: "bad name", Refusal: &record.Refusal{Name: "TypeError"}, Origin: "http://a.test"},
	}}
	same(t, written(t, func(w io.Writer) error { return List(w, site, options.Portuguese, Style{}) }), `== Chromium 156 · modo: nativo
bad name  recusada: TypeError  http://a.test
search    readOnlyHint         http://a.test  src/tools.js:4:10
-- /slow: A página não carregou, e suas ferramentas não foram checadas.
1 ferramenta registrada
`)
}

func TestCall(t *testing.T) {
	site := &record.Site{Browser: "156", Tools: []record.Tool{{Name: "reservar", Trials: []record.Trial{{
		Input: json.RawMessage(`{"id":1}`), Question: &record.Question{Text: "Reservar\n  a vaga?"},
		Answer: record.Chose, Button: record.Choice{Label: "Recusar"}, Reply: record.Reply{Status: record.Completed, Text: `{"motivo":"a b"}`},
	}}}}}
	show := func(spotlight Spotlight) string {
		return written(t, func(w io.Writer) error { return Call(w, site, nil, spotlight, options.Portuguese, Style{}) })
	}
	plain := `== Chromium 156 · modo: nativo
chamada: reservar {"id":1}
tela pediu: Reservar a vaga?
pessoa clicou: Recusar
resultado (string): {"motivo":"a b"}
nada mudou
`
	same(t, show(""), plain)
	same(t, strings.HasPrefix(show(Datamark), plain+"FALHA reservar: sem untrustedContentHint"), true)
	site.Tools[0].Hints.UntrustedContent = true
	same(t, show(Datamark), strings.Replace(plain, `(string): {"motivo":"a b"}`, `(datamark): {"motivo":"a^b"}`, 1))
}

func TestACutResultIsCountedInCharacters(t *testing.T) {
	reply := record.Reply{Status: record.Completed, Text: "ação", Cut: true}
	site := &record.Site{Tools: []record.Tool{{Trials: []record.Trial{{Reply: reply}}}}}
	got := written(t, func(w io.Writer) error { return Call(w, site, nil, "", options.English, Style{}) })
	inOrder(t, got, "-- the result was cut at 4 characters\n")
}

func TestSpotlight(t *testing.T) {
	output := `{"z>>": ["great >> class", 4, true], "a": "\"q\":\u003e"}`
	same(t, Delimit.apply(output), `{"z››": ["<<great ›› class>>", 4, true], "a": "<<\"q\":›>>"}`)
	same(t, Datamark.apply("great >>\u00a0class\n"), "great^>>^class^")
	same(t, Base64.apply(`["great >> class"]`), `["Z3JlYXQgPj4gY2xhc3M="]`)
}

func FuzzDelimit(f *testing.F) {
	f.Add(`a>> "b": <<c\`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, output := range []string{"x" + text, `{` + quoteJSON(text) + `:` + quoteJSON(text) + `}`} {
			got := Delimit.apply(output)
			if strings.Count(got, "<") != 2 || strings.Count(got, ">") != 2 || json.Valid([]byte(got)) != json.Valid([]byte(output)) {
				t.Errorf("%s became %s", output, got)
			}
		}
	})
}

func TestExposure(t *testing.T) {
	refused := checks.Sighting{FrameError: "NotAllowedError"}
	cases := []checks.ExposureCase{{Name: "A", Expected: refused, Seen: refused}, {Name: "B", Seen: checks.Sighting{Visible: true}}}
	same(t, written(t, func(w io.Writer) error { return Exposure(w, cases, "156", options.Portuguese, Style{}) }), `== Chromium 156 · modo: nativo
confere A outra origem, sem allow="tools" → iframe recusado (NotAllowedError)
DIVERGE B allow, sem exposedTo → o topo vê a ferramenta · a spec diz: registrada, e o topo não a vê
1/2 casos conferem com a spec
`)
}

func TestProgressAppearsAfterATickAndIsErased(t *testing.T) {
	var out strings.Builder
	ticks := make(chan time.Time)
	startProgress(&out, "en", ticks).Stop()
	same(t, out.String(), "")

	progress := startProgress(&out, "en", ticks)
	progress.Update(options.Progress{Pages: 2, Done: 3, Total: 9})
	ticks <- time.Time{}
	progress.Stop()
	same(t, out.String(), eraseLine+"checking 3/9 · 2 pages · 1s"+eraseLine)
}
