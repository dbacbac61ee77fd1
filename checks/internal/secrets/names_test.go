package secrets

import (
	"strings"
	"testing"
)

func TestWordsHaveNoDigitsAndKeepTheirPlurals(t *testing.T) {
	for name, want := range map[string]string{
		"_hjSession_12": "hj session", "oauth2_token": "oauth token", "PHPSESSID": "phpsessid", "apiKeys": "api keys",
		"userIDs": "user ids",
	} {
		if got := strings.Join(words(name), " "); got != want {
			t.Errorf("words(%q) = %q, want %q", name, got, want)
		}
	}
}
