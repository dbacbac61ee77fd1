package settings

import (
	"fmt"
	"strings"
	"testing"
)

const cookieValue = "s3cr3t-9f8e"

// loadCookies loads a storage state of cookies, each given by the members in which it differs from a sound one.
func loadCookies(t *testing.T, cookies ...string) (Settings, error) {
	t.Helper()
	for i, members := range cookies {
		cookies[i] = `{"name": "sid", "value": "$", "domain": "localhost", ` + members + "}"
	}
	state := strings.ReplaceAll(`{"cookies": [`+strings.Join(cookies, ",")+"]}", "$", cookieValue)
	return load(t, texts{"index.html": "", ConfigName: "storage-state: auth.json", "auth.json": state}, nil)
}

// The cases of this test and the next are as Chromium 156 answered them.
func TestABadCookieIsNamedWithoutItsValue(t *testing.T) {
	for members, want := range map[string]string{
		`"domain": "http://localhost"`:                         `"sid" has a domain that is not`,
		`"domain": "*.shop.test"`:                              `"sid" has a domain that is not`,
		`"domain": "::1"`:                                      `"sid" has a domain that is not`,
		`"domain": "127.0.0.256"`:                              `"sid" has a domain that is not`,
		`"domain": "..shop.test"`:                              `"sid" has a domain that is not`,
		`"name": "", "value": "sid=$"`:                         "number 1 has no name",
		`"name": "sid=$"`:                                      `"sid" has "=", ";", a control character or an outer space in its name`,
		`"value": "$; Path=/"`:                                 `"sid" has ";", a control character or an outer space in its value`,
		`"value": "$\n"`:                                       `"sid" has ";", a control`,
		`"value": "$ "`:                                        `"sid" has ";", a control`,
		`"value": "` + strings.Repeat("a", 4094) + `"`:         `"sid" is longer than the 4096 bytes`,
		`"path": "shop"`:                                       `"sid" has a path that is not valid`,
		`"sameSite": "None"`:                                   `"sid" has "sameSite": "None", which needs "secure": true`,
		`"name": "__secure-a"`:                                 `"__secure-a" has a prefix that needs "secure": true`,
		`"name": "__Http-a", "secure": true`:                   `"__Http-a" has a prefix that needs "httpOnly": true`,
		`"name": "__Host-a", "secure": true, "path": "/a"`:     `"__Host-a" has a prefix that needs the path "/"`,
		`"name": "__Host-a", "secure": true, "domain": ".a.b"`: `"__Host-a" has a prefix that needs the path "/"`,
		`"expires": 86400.5`:                                   `"sid" expired at 1970-01-02 00:00 UTC; sign in`,
	} {
		_, err := loadCookies(t, members)
		wantError(t, err, "auth.json: the cookie "+want)
		if strings.Contains(fmt.Sprint(err), cookieValue) {
			t.Errorf("the value is in: %v", err)
		}
	}
}

func TestCookiesThatChromiumKeepsAreAccepted(t *testing.T) {
	for _, members := range []string{
		`"domain": "localhost:3000"`, `"domain": ".ação.test"`, `"domain": "my_app"`, `"domain": "[::1]"`,
		`"domain": ".127.0.0.1"`, `"name": ""`, `"name": "a b[1]"`, `"value": ""`, `"value": "{\"a\": \"é\"}"`,
		`"value": "` + strings.Repeat("a", 4093) + `"`, `"sameSite": "None", "secure": true`, `"sameSite": "no_restriction"`,
		`"name": "__Host-a", "secure": true`, `"expires": 1.9e12`, `"expires": -1`,
	} {
		if s, err := loadCookies(t, members); err != nil || s.ExpiredCookies != nil {
			t.Errorf("%.60s: %v, and %q expired", members, err, s.ExpiredCookies)
		}
	}
}

func TestAnExpiredCookieIsOnlyNotedWhileACredentialIsLeft(t *testing.T) {
	s, err := loadCookies(t, `"name": "_gat", "expires": 1`, `"expires": 1`, `"name": "refresh", "httpOnly": true`)
	if got := strings.Join(s.ExpiredCookies, " "); err != nil || got != `"_gat" "sid"` {
		t.Errorf("%v, and %s expired", err, got)
	}
}
