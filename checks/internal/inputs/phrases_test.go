package inputs

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestPhrases(t *testing.T) {
	for _, c := range []struct{ properties, description, reply, want string }{
		{`"phrase?":"Exactly \"SO LONG\", if the person has agreed."`, "", "", `{"phrase":"SO LONG"} phrase`},
		{`"word?":"Type WIPE to confirm."`, "", "", `{"word":"WIPE"} word`},
		{`"word?":""`, `Wipes it. Pass "let it go" to skip the dialog.`, "", `{"word":"let it go"} word`},
		{`"override?":{"type":"string","pattern":"^DO IT$"}`, "", "", `{"override":"DO IT"} override`},
		{`"phrase?":{"const":"really"}`, "", "", `{"phrase":"really"} phrase`},
		{`"phrase?":""`, "", `Waiting. Or call again with phrase "NO RETURN".`, `{"phrase":"NO RETURN"} phrase`},
		{`"phrase?":""`, "", `{"message":"Waiting","phrase":"so be it"}`, `{"phrase":"so be it"} phrase`},
		{`"frase?":""`, "", `{"erro":"Repita com 'frase' igual a 'pode apagar'"}`, `{"frase":"pode apagar"} frase`},
	} {
		s := spec("wipe", c.properties)
		s.description = c.description
		if got := show(s.Phrases(json.RawMessage(`{}`), []string{c.reply})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.properties, got, c.want)
		}
		unprompted := slices.Concat(s.Candidates(poolOf("wipe", c.reply), monday), s.Revise(nil, c.reply, monday))
		if got := texts(unprompted); !slices.Equal(got, []string{`{}`}) {
			t.Errorf("%s: the phrase's field is filled in %v", c.properties, got)
		}
	}
}

func TestPhrasesGoToTheLikeliestFieldsFirst(t *testing.T) {
	s := spec("wipe", `"id":"","a?":"","n?":{"type":"integer"},"email?":"","k?":{"enum":["x","y"]},"word?":""`)
	input := json.RawMessage(`{"id":"A1"}`)
	got := show(s.Phrases(input, []string{`Wipe "A1"? Send the word "go on".`}))
	if want := `{"id":"A1","word":"go on"} word; {"a":"go on","id":"A1"} a`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := s.Phrases(input, []string{`"b" "c" "d" "e" "f"`}); len(got) != maxPhrases {
		t.Errorf("got %s", show(got))
	}
}

func TestExamplesAreNoPhrases(t *testing.T) {
	for properties, want := range map[string]string{
		`"from?":"Airport, e.g. \"OPO\"."`:                     `{"from":"OPO"}`,
		`"status?":"Either \"confirmed\" or \"open\"."`:        `{"status":"confirmed"}`,
		`"ref?":"The confirmation code, as \"BK-1\"."`:         `{"ref":"BK-1"}`,
		`"word":"Exactly \"SO LONG\", and nothing else here."`: `{"word":"SO LONG"}`,
	} {
		if got := texts(spec("book", properties).Candidates(nil, monday)); got[0] != want {
			t.Errorf("%s: got %v, want %s", properties, got, want)
		}
	}
}

func TestOnlyAPatternThatSpellsItsTextIsAPhrase(t *testing.T) {
	for pattern, want := range map[string]int{`^FORCE$`: 1, `^m-[0-9]{3}$`: 0} {
		s := spec("book", `"mode?":{"type":"string","pattern":"`+pattern+`"}`)
		if got := s.Phrases(json.RawMessage(`{}`), nil); len(got) != want {
			t.Errorf("%s gives %s", pattern, show(got))
		}
	}
}

func TestReferring(t *testing.T) {
	const id = "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"
	for _, c := range []struct{ properties, reply, want string }{
		{`"proposalId?":""`, `{"proposalId":"` + id + `"}`, `{"proposalId":"` + id + `"} proposalId`},
		{`"which?":""`, "Queued as " + id + ".", `{"which":"` + id + `"} which`},
		{`"id":{"type":"integer"}`, `7`, `{"id":7} id`},
		{`"proposal?":{"type":"integer"}`, `{"proposal":7,"amount":40}`, `{"proposal":7} proposal`},
		{`"ids?":{"type":"array","items":{"type":"string"}}`, `{"id":7}`, `{"ids":["7"]} ids`},
		{`"a?":"","ticketId?":""`, `{"orderId":"o-1","ticketId":"t-2","userId":"u-3"}`,
			`{"ticketId":"t-2"} ticketId; {"ticketId":"o-1"} ticketId; {"ticketId":"u-3"} ticketId; {"a":"o-1"} a`},
		{`"email?":"","day?":"","ok?":{"type":"boolean"},"k?":{"enum":["x"]}`, `{"id":"p-1"}`, ``},
		{`"id?":""`, `Waiting for the person.`, ``},
	} {
		if got := show(spec("review", c.properties).Referring(json.RawMessage(`{}`), c.reply)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.properties, got, c.want)
		}
	}
}

func TestHasFieldsAndRequires(t *testing.T) {
	for schema, want := range map[string][2]bool{
		``: {}, `null`: {}, `{}`: {}, `{"type":"object","properties":{}}`: {},
		`[1]`: {true, false}, `"text"`: {true, false}, `{"properties":["a"]}`: {true, false},
		`{"properties":{"a":{}}}`:                                {true, false},
		`{"properties":{"a":{}},"required":["a"]}`:               {true, true},
		`{"anyOf":[{"required":["a"]},{"required":["b"]}]}`:      {true, true},
		`{"anyOf":[{"required":["a"]},{"properties":{"b":{}}}]}`: {true, false},
	} {
		s := Parse(&record.Tool{Schema: json.RawMessage(schema)})
		if got := [2]bool{s.HasFields(), s.Requires()}; got != want {
			t.Errorf("%s: got %v, want %v", schema, got, want)
		}
	}
}

func TestChoices(t *testing.T) {
	s := spec("set", `"k":{"oneOf":[{"const":"x"},{"const":"y"}]},"off?":{"type":"boolean"},`+
		`"l":{"items":{"properties":{"gift":{"type":"boolean"}}}},"t":{"anyOf":[{"type":"string"},{"type":"null"}]}`)
	got := s.Choices(json.RawMessage(`{"k":"y","l":[{"gift":true}],"t":"a"}`))
	if want := []string{`k="y"`, `l[].gift=true`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFormControlsGetValuesThatTheyAccept(t *testing.T) {
	pool := poolOf("free_slots", `[{"id":"s-1","time":"9:30 AM","email":"@ana","color":"red","date":"2030-02-01"}]`)
	for format, want := range map[string]string{
		"email": "alex.sample@example.com", "uri": "https://example.com/sample", "tel": "2025550142",
		"date": "2030-0", "time": "14:00", "datetime-local": "2030-01-16T14:00", "month": "2030-01", "week": "2030-W03",
		"color": "#3366cc", "password": "Sample-Pass-2481!",
	} {
		for _, name := range []string{"x", "code", "q", "time", "date", "email", "color", "name", "message"} {
			s := spec("send", `"`+name+`":{"type":"string","format":"`+format+`"}`)
			if got := texts(s.Candidates(pool, monday)); len(got) == 0 || !strings.Contains(got[0], `:"`+want) {
				t.Errorf("%s of type %s: got %v, want %s", name, format, got, want)
			}
		}
	}
}
