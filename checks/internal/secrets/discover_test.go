package secrets

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

const (
	drawnKey = "Dq8Zr4Lm9Xv2Tb7Kw5Ny3Hd6"
	uuid     = "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"
)

type named struct{ name, text string }

// In each text "§" stands for the secret.
func TestDiscover(t *testing.T) {
	for secret, places := range map[string][]named{
		drawnKey: {
			{"apiKey", "§"}, {"token", `"§"`}, {"user.apiKeys[0].value", "§"}, {"connect.sid", "§"},
			{"X-CSRF-Token", "§"}, {"Authorization", "Basic §"}, {"Cookie", "theme=dark; PHPSESSID=§"},
			{"apiKeys", `["§"]`}, {"apiKeys", `{"stripe":"§"}`}, {"sessions", `{"§":{"user":7}}`},
			{"", `[{"id":"k-1","secret":"§"}]`}, {"", `{"apiKeys":[["§"]],"n":1}`}, {"", `{"session":{"id":"§"}}`},
			{"", `{"a":{"b":1},"signature":"§`}, {"", `{"secret":"§…`}, {"", `…y":1,"secret":"§"}`},
			{"", `{"text":"{\"csrfToken\":\"§\"}"}`}, {"", `{"text":"{\"csrfToken\":\"§`},
			{"", `Failed with {"tokens": ["§"]} again`}, {"", `["x"] then token=§`}, {"", `{"a":1 secret=§`},
			{"", "/settings?token=§"}, {"", "DELETE /api/me?x=1&key=§"}, {"", "/cb#access_token=§&x=1"},
			{"", "/cb?code=§"}, {"", "https://s3.example/a.png?X-Amz-Signature=§"}, {"", "/a;jsessionid=§"},
			{"", "/in?next=%2Fcb%3Ftoken%3D§"}, {"", "payload=%7B%22secret%22%3A%22§%22%7D"},
			{"", "https://example.com/reset-password/§"}, {"", "/reset/17/§?x=1"}, {"", "/#/invite/§"},
			{"", "https://§@example.com/"}, {"", `{"query":"token=§"}`}, {"", "Your API key is §."},
			{"", `const API_KEY = '§';`}, {"", `<meta name="csrf-token" content="§">`},
			{"", "Authorization: Token §"}, {"", "Cookie: sid=§"},
		},
		"plum-Harbour-73": {
			{"password", "§"}, {"", "user=ana&user[password]=§"}, {"", `{"newPassword":"§"}`}, {"", "Senha: §"},
			{"", "Content-Disposition: form-data; name=\"password\"\r\n\r\n§\r\n--x"},
		},
		"XN0Gf_MoqTeJzjsKesfgaQ":   {{"key", "§"}},
		"/ms/00Ep8z71TJITDQ14aA==": {{"secret", "§"}},
		"<Tr0ub4dor":               {{"password", "§"}},
		"hunter2":                  {{"", "postgres://app:§@localhost/db"}},
		uuid:                       {{"", `{"token":"§"}`}, {"", "/invite/§"}, {"", "/feed?key=§"}},
		drawnKey + "a1B2c3D4":      {{"", "https://example.com/d/§/edit"}},
		"acme_live_" + opaque:      {{"", "made § today"}},
		signed(`{"sub":"u-17"}`):   {{"", "/a.png?t=§"}, {"u", "§"}},
	} {
		for _, at := range places {
			text := strings.ReplaceAll(at.text, "§", secret)
			if got := Discover(at.name, text); !slices.Equal(got, []string{secret}) {
				t.Errorf("Discover(%q, %q) = %q, want %q", at.name, text, got, secret)
			}
		}
	}
}

func TestDiscoverLeavesOrdinaryValues(t *testing.T) {
	for _, at := range []named{
		{"id", drawnKey}, {"apiKeyId", drawnKey}, {"nextPageToken", drawnKey}, {"key", uuid}, {"token", "abc123"},
		{"key", "product-12-variant-3b"}, {"session", "morning-yoga-for-beginners"}, {"token", "color-primary-500"},
		{"password", "current-password"}, {"password", "Must have 8 characters"}, {"password", "************"},
		{"password", "Sample-Pass-2481!"}, {"secret", "TheButlerDidIt"}, {"passwordChanged", "2030-01-07T10:14:59Z"},
		{"apiKey", "pk_live_" + opaque}, {"monkey", drawnKey}, {"resetPassword", "/account/reset2"},
		{"apiKeys", `[{"id":"` + drawnKey + `","label":"CI-2030-runner-7b"}]`},
		{"", `{"sessions":[{"id":"` + drawnKey + `"}],"tokens":[],"order":"` + drawnKey + `"}`},
		{"", `{"password":{"type":"string","pattern":"^[a-z0-9]{8,}$"}}`},
		{"", "/orders/" + drawnKey}, {"", "/api/keys/" + drawnKey}, {"", "/invites/" + uuid}, {"", "/commit/" + opaque},
		{"", "/tmp/TestThatTheOutputIsQuoted3141592653/001"}, {"", "/p/Brass-Lamp-With-Linen-Shade-B08N5WRWNW"},
		{"", "postgres://app:{password}@localhost/db"}, {"key", "Main-Menu-Second-Entry"},
		{"", "/login/index-" + drawnKey + ".js"}, {"", "/search?q=password&code=SUMMER24"},
		{"", "secret: process.env.S3_SECRET, token = base64UrlEncode2(user)"},
	} {
		if got := Discover(at.name, at.text); got != nil {
			t.Errorf("Discover(%q, %q) = %q", at.name, at.text, got)
		}
	}
}

func megabyte(piece func(i int) string) string {
	var text strings.Builder
	for i := 0; text.Len() < 1<<20; i++ {
		text.WriteString(piece(i))
	}
	return text.String()
}

func order(i int) string {
	return fmt.Sprintf(`{"id":"%s","url":"https://example.com/orders/%d?tab=2","note":"Leave it at door %[2]d, please",`+
		`"token":"%[2]d%s"},`, uuid, i, drawnKey)
}

// Work that grew with the square of these texts would take minutes.
func TestDiscoverIsLinear(t *testing.T) {
	texts := []string{"[" + megabyte(order)}
	pieces := []string{"token=", "=", "[", `{"a":`, `["x"]`, `"a"x`, `\"`, "%25", "/reset", "eyJ", "key ", `token:"a `}
	for _, piece := range pieces {
		texts = append(texts, megabyte(func(int) string { return piece }))
	}
	for _, text := range texts {
		start := time.Now()
		RedactText(text, nil)
		if took := time.Since(start); took > 20*time.Second {
			t.Errorf("%.20s took %s", text, took)
		}
	}
}

func BenchmarkDiscover(b *testing.B) {
	text := "[" + megabyte(order)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Discover("orders", text)
	}
}

func TestRedactHidesEverywhereWhatItSeesOnce(t *testing.T) {
	const odd = "p@ss/w0rd+Zq"
	site := &record.Site{URL: "http://localhost/?p=" + url.QueryEscape(odd), Tools: []record.Tool{{
		Description: "Uses " + opaque,
		Trials: []record.Trial{{Changes: []record.Change{
			{Store: "apiKeys", Record: drawnKey[:14] + "…", Before: `{"secret":"` + drawnKey + `"}`},
			{Store: "user", Path: "password", After: `"` + odd + `"`},
			{Store: "state", Before: `{"token":"` + opaque[:18] + "…"},
		}}},
	}}}
	Redact(site, nil)
	tool := site.Tools[0]
	changes := tool.Trials[0].Changes
	got := []string{site.URL, tool.Description, changes[0].Record, changes[0].Before, changes[1].After}
	want := []string{"http://localhost/?p=" + mask, "Uses " + mask, mask + "…", `{"secret":"[redacted]"}`, `"[redacted]"`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesAreNamedBySiblingsAndKeys(t *testing.T) {
	var got []string
	rewrite(&struct {
		Fields  []record.Field
		Headers map[string][]string
	}{[]record.Field{{Name: "user.password", Value: "v"}}, map[string][]string{"Cookie": {"v"}}},
		func(at position, text string) string {
			if text == "v" {
				got = append(got, at.name)
			}
			return text
		})
	if want := []string{"user.password", "Cookie"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCanariesStay(t *testing.T) {
	const own = "x9Yk2Lq7Zt4Rw8"
	reply := `{"secret":"CANARIO-7f3a","token":"` + own + `","key":"` + drawnKey + own + `","n":"canario-7f3a 7f3a"}`
	site := &record.Site{Canaries: []string{own}, Tools: []record.Tool{{Description: reply}}}
	Redact(site, []string{"7f3a"})
	want := `{"secret":"CANARIO-7f3a","token":"` + own + `","key":"` + mask + own + `","n":"canario-7f3a [redacted]"}`
	if got := site.Tools[0].Description; got != want || site.Canaries[0] != own {
		t.Errorf("got %s and %q, want %s", got, site.Canaries, want)
	}
}

func TestPlainPasswordsGarbleNoWords(t *testing.T) {
	values := []string{"password", "pw", "x7!"}
	for text, want := range map[string]string{
		`{"password":"password"}`:         `{"password":"[redacted]"}`,
		"password=password&p=pw&q=pwd":    "password=[redacted]&p=[redacted]&q=pwd",
		"change_password and passwords":   "change_password and passwords",
		"POST /api/password":              "POST /api/password",
		"signed in with password, or x7!": "signed in with [redacted], or [redacted]",
		`cut {"p":"pw","pw`:               `cut {"p":"[redacted]","pw`,
	} {
		if got := RedactText(text, values); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	site := &record.Site{Tools: []record.Tool{{Description: "Sets the password."}}}
	if Redact(site, values); site.Tools[0].Description != "Sets the password." {
		t.Errorf("got %q", site.Tools[0].Description)
	}
}

func TestFindCatchesCSRFTokensAndListedKeys(t *testing.T) {
	for reply, want := range map[string]string{
		`{"name":"Noor","csrfToken":"` + opaque + `"}`:                      "token csrfToken",
		`{"_csrf":"` + uuid + `"}`:                                          "token _csrf",
		`[{"id":"key_1","label":"CI","secret":"acme_live_` + opaque + `"}]`: "key secret",
		`[{"id":"key_1","key":"acme_live_` + opaque + `"}]`:                 "key key",
		`{"apiKeys":["` + opaque + `"]}`:                                    "key apiKeys",
		`{"api_keys":[{"id":"` + drawnKey + `","value":"` + opaque + `"}]}`: "key value",
		`{"keys":["` + opaque + `"],"key":"pk_live_` + opaque + `"}`:        "",
		`{"apiKeys":[{"id":"` + opaque + `","key":"acme_live_…5f62"}]}`:     "",
	} {
		if got := names(Find(reply, json.RawMessage(`{}`), nil)); got != want {
			t.Errorf("%s: got %q, want %q", reply, got, want)
		}
	}
}

func FuzzDiscover(f *testing.F) {
	f.Add("a.b[0]", `x {"token":"a\u00`)
	f.Add("", `https://a:b@c/reset/%zz?key='\`)
	f.Fuzz(func(t *testing.T, name, text string) {
		if slices.Contains(Discover(name, text), "") {
			t.Error("an empty secret")
		}
	})
}
