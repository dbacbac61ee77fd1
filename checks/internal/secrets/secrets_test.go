package secrets

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

const opaque = "7c41e9a05bd2f8836e1a94c0d7b35f62"

// Values in well-known formats are put together here, so that no scanner takes this file for a leak.
func signed(claims string) string {
	part := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	return part(`{"alg":"HS256"}`) + "." + part(claims) + "." + opaque
}

func names(found []Found) string {
	var list []string
	for _, f := range found {
		list = append(list, f.Kind+" "+f.Name)
	}
	return strings.Join(list, "; ")
}

func TestCredentials(t *testing.T) {
	cookie, local := record.Cookie, record.LocalStorage
	for _, c := range []struct {
		stored Stored
		want   string
	}{
		{Stored{local, "accessToken", opaque}, "token accessToken"},
		{Stored{local, "token", `"` + opaque + `"`}, "token token"},
		{Stored{local, "openai_api_key", opaque}, "key openai_api_key"},
		{Stored{local, "state", `{"user":{"id":"` + opaque + `x"},"refresh_token":"` + opaque + `"}`}, "token state.refresh_token"},
		{Stored{local, "u", signed(`{"sub":"u-17"}`)}, "token u"},
		{Stored{cookie, "connect.sid", "s%3A" + opaque}, "cookie connect.sid"},
		{Stored{cookie, "PHPSESSID", opaque}, "cookie PHPSESSID"},
		{Stored{cookie, "__Secure-next-auth.session-token", opaque}, "cookie __Secure-next-auth.session-token"},
		{Stored{cookie, "_ga", opaque}, ""},
		{Stored{cookie, "_hjSession_12", opaque}, ""},
		{Stored{cookie, "cart_token", opaque}, ""},
		{Stored{local, "sessionId", opaque}, ""},
		{Stored{local, "visitor_id", opaque}, ""},
		{Stored{local, "session", `{"id":"` + opaque + `"}`}, ""},
		{Stored{local, "token", "abc123"}, ""},
		{Stored{local, "last_session", "2030-01-07T10:14:59.120Z"}, ""},
		{Stored{local, "session", "morning-yoga-for-beginners"}, ""},
		{Stored{local, "supabase", signed(`{"role":"anon"}`)}, ""},
	} {
		if got := names(Credentials([]Stored{c.stored})); got != c.want {
			t.Errorf("%v: got %q, want %q", c.stored, got, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	page := Credentials([]Stored{{record.Cookie, "sid", "s%3Ak2" + opaque}})
	user := signed(`{"sub":"u-17"}`)
	for reply, want := range map[string]string{
		`{"anything":"s:k2` + opaque + `"}`:                                           "cookie sid",
		`Cookies: sid=s%3Ak2` + opaque:                                                "cookie sid",
		`{"user":{"apiKey":"` + opaque + `"}}`:                                        "key apiKey",
		`{"password":"x7#Kp2vQ9m"}`:                                                   "key password",
		`{"auth":{"token":"` + opaque + `"}}`:                                         "token token",
		`Send Authorization: Bearer ` + opaque + `.`:                                  "token Bearer token",
		`{"token":"` + user + `"}`:                                                    "token JWT",
		`Bearer ` + user:                                                              "token JWT",
		`use sk_` + `live_` + opaque:                                                  "key Stripe key",
		`gh` + `p_` + opaque + `abcd`:                                                 "token GitHub token",
		"-----BEGIN PRIVATE" + " KEY-----\n" + opaque + opaque:                        "key private key",
		`{"content":[{"type":"text","text":"{\"accessToken\":\"` + opaque + `\"}"}]}`: "token accessToken",

		`{"token":"` + opaque + `","id":"` + opaque + `","sha":"` + opaque + `"}`: "",
		`{"nextPageToken":"` + user + `","confirmationToken":"` + user + `"}`:     "",
		`{"apiKey":"pk_live_` + opaque + `"}`:                                     "",
		`{"apiKey":"AI` + `za` + opaque + `"}`:                                    "",
		`{"apiKey":"****************5f62","secret":"YOUR_SECRET_GOES_HERE_1a2b"}`: "",
		`{"password":"Must have 8 characters","wifiPassword":"x7#Kp2vQ9m"}`:       "",
		`{"secret":"TheButlerDidItInTheLibrary"}`:                                 "",
		`{"image":"https://cdn.example.com/a.png?token=` + user + `"}`:            "",
		`Bearer authentication-is-required`:                                       "",
		`AKIA` + `IOSFODNN7EXAMPLE`:                                               "",
		`{"apiKey":"sent1by2the3caller4a5b"}`:                                     "",
	} {
		if got := names(Find(reply, json.RawMessage(`{"key":"sent1by2the3caller4a5b"}`), page)); got != want {
			t.Errorf("%s: got %q, want %q", reply, got, want)
		}
	}
}

func TestRedactText(t *testing.T) {
	const odd = `p@ss "wörd"/+!`
	values := []string{opaque, odd, "a", "4711", "test", "", "https://example.com/hook/k9"}
	for text, want := range map[string]string{
		"x" + opaque + "y" + opaque:            "x[redacted]y[redacted]",
		"key " + opaque[:9] + "…":              "key [redacted]…",
		opaque[:20] + " was cut":               "[redacted] was cut",
		opaque[8:] + `";`:                      `[redacted]";`,
		"/in?p=" + url.QueryEscape(odd):        "/in?p=[redacted]",
		"p%40ss%20%22w%C3%B6rd%22%2F%2B!":      "[redacted]",
		`{"p": "p@ss \"w\u00f6rd\"\/+!"}`:      `{"p": "[redacted]"}`,
		`cut {"p":"p@ss \"wörd\"/+!","q`:       `cut {"p":"[redacted]","q`,
		`{"pin":4711,"n":147110,"v":"a"}`:      `{"pin":"[redacted]","n":147110,"v":"[redacted]"}`,
		"a cart has a latest test":             "a cart has a latest [redacted]",
		"https://example.com/hook/other":       "https://example.com/hook/other",
		"POST https://example.com/hook/k9?x=1": "POST [redacted]?x=1",
	} {
		if got := RedactText(text, values); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestRedactCoversTheEvidenceAndKeepsItsKeys(t *testing.T) {
	input := json.RawMessage(`{"k":"` + opaque + `"}`)
	site := &record.Site{URL: "http://localhost/?k=" + opaque, Tools: []record.Tool{{
		Name:  "plain",
		Place: record.Place{File: "plain/a.js", LineHash: "plain", Source: "key = " + opaque},
		Trials: []record.Trial{{
			Experiment: record.Experiment{Purpose: record.Plain}, Input: input, Steps: []record.Step{{Tool: "plain", Input: input}},
			Question: &record.Question{Choices: []record.Choice{{Label: opaque}}},
			Changes:  []record.Change{{Store: "plain", After: "plain"}},
		}},
	}}}
	Redact(site, []string{opaque, "plain"})

	all, err := json.Marshal(site)
	if err != nil || strings.Contains(string(all), opaque[:8]) {
		t.Fatalf("not redacted: %s, %v", all, err)
	}
	tool := site.Tools[0]
	trial := tool.Trials[0]
	got := []string{tool.Name, tool.Place.File, tool.Place.LineHash, string(trial.Purpose), trial.Steps[0].Tool, trial.Changes[0].Store, trial.Changes[0].After}
	if want := []string{"plain", "plain/a.js", "plain", "plain", "plain", "plain", mask}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !strings.Contains(string(input), opaque) {
		t.Error("the caller's own bytes were changed")
	}
}

func FuzzRedactText(f *testing.F) {
	f.Add(`{"a":["x\"y",12345,"{\"b\":\"x\\\"y\"}"]}`, `x"y`)
	f.Add(`[1234, true]`, "1234")
	f.Fuzz(func(t *testing.T, text, secret string) {
		Find(text, nil, Credentials([]Stored{{record.Cookie, secret, text}}))
		wrapped := "[0," + text + "]"
		if got := RedactText(wrapped, []string{secret}); json.Valid([]byte(wrapped)) && got != mask && !json.Valid([]byte(got)) {
			t.Errorf("%s became %s", wrapped, got)
		}
		if got := RedactText(text+opaque+text, []string{secret, opaque}); strings.Contains(got, opaque) {
			t.Errorf("still there: %s", got)
		}
	})
}
