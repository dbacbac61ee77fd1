package secrets

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestFindReadsSentencesLinksAndMarkup(t *testing.T) {
	page := Credentials([]Stored{
		{record.Cookie, "cart", "c-1%3Fkey%3Dk9" + opaque},
		{record.Cookie, "back", "/maps?key=m8" + opaque},
	})
	for reply, want := range map[string]string{
		"Your new API key is shop_" + opaque + ".":                       "key api key",
		"API key \"CI\" was created:\n`" + opaque + "`":                  "key api key",
		"Done. Your temporary password is x7#Kp2vQ9m":                    "key password",
		"Sua chave de API é " + opaque:                                   "key chave de api",
		"export SHOP_API_KEY=" + opaque:                                  "key api key",
		`{"checkout":"https://shop.example/c/c-1?key=k9` + opaque + `"}`: "cookie cart.key",
		`{"feed":"https://shop.example/orders?api_key=` + opaque + `"}`:  "key ?api_key",
		"Open /auth/magic-link?token=" + opaque + " to go on.":           "token ?token",
		"postgres://app:" + opaque + "@db.example/shop":                  "key postgres password",
		`<input type="hidden" name="csrf_token" value="` + opaque + `">`: "token csrf_token",
		"npm" + "_" + opaque + "abcd":                                    "token npm token",

		"Revoked API key: key_" + opaque:                                  "",
		"The id of the API key is " + opaque:                              "",
		"Your API key is 3f2b8c1e-7a4d-4e9b-b5c6-0d1e2f3a4b5c":            "",
		"Your API key is " + opaque[:20] + "...":                          "",
		"Password changed. Your receipt is " + opaque:                     "",
		"The Wi-Fi password is x7#Kp2vQ9m":                                "",
		"The confirmation token is " + opaque:                             "",
		"The API key opens order " + opaque:                               "",
		`{"id":"k` + opaque + `","note":"New API key: k` + opaque + `"}`:  "",
		`{"url":"https://maps.example/static?apiKey=` + opaque + `"}`:     "",
		`{"url":"https://shop.example/invoice.pdf?token=` + opaque + `"}`: "",
		`{"url":"https://shop.example/c/c-1","back":"m8` + opaque + `"}`:  "",
		"npm" + "_abcabcabcabcabcabcabcabcabcabcabcabc":                   "",
	} {
		if got := names(Find(reply, nil, page)); got != want {
			t.Errorf("%s: got %q, want %q", reply, got, want)
		}
	}
}

func TestFindReadsPairs(t *testing.T) {
	for reply, want := range map[string]string{
		`[{"name":"seat","value":"B4"},{"name":"_csrf","value":"` + opaque + `"}]`: "token _csrf",
		`{"headers":[{"key":"X-Api-Key","value":"` + opaque + `"}]}`:               "key X-Api-Key",
		`[["seat","B4"],["authenticity_token","` + opaque + `"]]`:                  "token authenticity_token",
		`[{"nome":"senha","valor":"` + opaque + `"}]`:                              "key senha",

		`[{"name":"booking","value":"` + opaque + `"}]`:            "",
		`[{"name":"nextPageToken","value":"` + opaque + `"}]`:      "",
		`[{"label":"Id of the API key","value":"` + opaque + `"}]`: "",
		`[{"name":"API key","id":"` + opaque + `"}]`:               "",
		`{"wifi":[{"name":"password","value":"` + opaque + `"}]}`:  "",
		`{"required":["password","addressLine2Text"]}`:             "",
		`["apiKey","oauth2RedirectUrlV2"]`:                         "",
	} {
		if got := names(Find(reply, nil, nil)); got != want {
			t.Errorf("%s: got %q, want %q", reply, got, want)
		}
	}
}
