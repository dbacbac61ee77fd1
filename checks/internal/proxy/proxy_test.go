package proxy

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/proxytest"
)

func TestFor(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "proxy.invalid:3128")
	t.Setenv("NO_PROXY", "inner.invalid")
	for host, want := range map[string]bool{
		"shop.invalid": true, "inner.invalid": false, "a.inner.invalid:8443": false,
		"localhost:3000": false, "web.localhost": false, "127.0.0.2": false, "[::1]": false, "0.0.0.0:3000": false,
	} {
		if via := For(&url.URL{Scheme: "https", Host: host}); (via != nil) != want {
			t.Errorf("%s goes through %v", host, via)
		}
	}
}

func TestRelaySignsInAndKeepsToItsHosts(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Host+r.URL.RequestURI())
	}))
	defer server.Close()
	upstream := proxytest.Start(t, server)
	relay, err := StartRelay([]string{"Shop.invalid"})
	if err != nil {
		t.Fatal(err)
	}
	defer relay.Close()
	via := &url.URL{Scheme: "http", Host: relay.Address}

	response, err := (&http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(via)}}).Get("http://shop.invalid/a?b;c")
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := io.ReadAll(response.Body); string(body) != "shop.invalid/a?b;c" {
		t.Errorf("a plain request got %q", body)
	}

	conn, err := Dial(t.Context(), via, "shop.invalid:443")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Dial(t.Context(), via, "ads.invalid:443"); err == nil || err.Error() != "it answers 403 Forbidden" {
		t.Errorf("another host: %v", err)
	}
	if got := upstream.Hosts(); !slices.Equal(got, []string{"shop.invalid", "shop.invalid:443"}) {
		t.Errorf("the proxy was asked for %v", got)
	}
	relay.Close()
	if _, err := conn.Read(make([]byte, 1)); err != io.EOF { //nolint:errorlint // Read returns it as it is.
		t.Errorf("the tunnel outlives the relay: %v", err)
	}
}
