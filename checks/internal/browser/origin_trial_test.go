package browser

import (
	"encoding/base64"
	"net/http"
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestOriginTrialsComeFromHeadersAndMetaElements(t *testing.T) {
	token := func(payload string) string {
		return base64.StdEncoding.EncodeToString(append(make([]byte, 69), payload...))
	}
	facts := Facts{
		Header: http.Header{"Origin-Trial": {token(`{"feature":"A","expiry":1}`) + ", " + token(`{"feature":"B","expiry":2}`) + "\nAAAA"}},
		TrialTokens: []string{
			"YOUR_TOKEN", token("no JSON"), token("{}"),
			token(`{"origin":"https://shop.example:443","feature":"WebMCP","expiry":3,"isSubdomain":true}`),
		},
	}
	want := []record.OriginTrial{
		{Feature: "A", Expiry: 1}, {Feature: "B", Expiry: 2},
		{Origin: "https://shop.example:443", Feature: "WebMCP", Expiry: 3, IsSubdomain: true},
	}
	if got := facts.OriginTrials(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
