package site

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/proxytest"
)

func TestRemoteSiteIsReachedThroughTheProxy(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(write(t, files{"app.js": "code"}))))
	defer server.Close()
	proxy := proxytest.Start(t, server)

	must(t, open(t, options.Options{Site: "https://shop.invalid/"}).Alive(t.Context()))
	if code, err := open(t, options.Options{Site: "http://plain.invalid/"}).Fetch(t.Context(), "http://plain.invalid/app.js"); string(code) != "code" {
		t.Errorf("fetched %q: %v", code, err)
	}
	open(t, options.Options{Site: server.URL})
	if got := proxy.Hosts(); !slices.Equal(got, []string{"plain.invalid", "shop.invalid:443"}) {
		t.Errorf("the proxy was asked for %v", got)
	}

	for scheme, want := range map[string]string{"http": "it answers 407", "ftp": "not ftp"} {
		t.Setenv("HTTPS_PROXY", scheme+"://user:wrong-password@"+proxy.Address)
		message := refusal(t, options.Options{Site: "https://shop.invalid/"})
		holds(t, message, "through the proxy "+proxy.Address, want, "NO_PROXY")
		if strings.Contains(message, "wrong-password") {
			t.Errorf("the password is shown: %s", message)
		}
	}
}
