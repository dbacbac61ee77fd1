package probe

import (
	"net/url"
	"testing"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/options"
)

const own, api, stranger = "https://shop.example", "https://api.example", "https://ads.example"

func safetyFor(opts options.Options) *safety {
	opts.TrustedOrigins, opts.Reads = []string{api}, []string{"POST /api/search*"}
	return newSafety(&opts, &url.URL{Scheme: "https", Host: "shop.example:443"})
}

func TestFates(t *testing.T) {
	post := func(address, body string) browser.Outgoing {
		return browser.Outgoing{Method: "POST", URL: address, Body: body}
	}
	writes, offline := options.Options{AllowWrites: true}, options.Options{Offline: true}
	for _, c := range []struct {
		opts options.Options
		out  browser.Outgoing
		want browser.Fate
	}{
		{out: browser.Outgoing{Method: "GET", URL: stranger + "/a"}, want: browser.Passed},
		{out: browser.Outgoing{Method: "GET", URL: own + "/order?id=1", Form: true}, want: browser.Held},
		{out: browser.Outgoing{Method: "GET", URL: own + "/graphql?query=mutation%7Bpay%7D"}, want: browser.Held},
		{out: browser.Outgoing{Method: "GET", URL: "file:///notes.txt"}, want: browser.Blocked},
		{out: browser.Outgoing{Method: "PURGE", URL: own + "/a"}, want: browser.Held},
		{out: browser.Outgoing{URL: "wss://shop.example/live"}, want: browser.Held},
		{out: browser.Outgoing{URL: "wss://shop.example/live", Loading: true}, want: browser.Passed},
		{out: browser.Outgoing{Method: "POST", URL: stranger + "/a", Loading: true}, want: browser.Held},
		{out: post(own+"/api/search?q=1", ""), want: browser.Passed},
		{out: post(stranger+"/api/search", ""), want: browser.Held},
		{out: post(own+"/graphql", `{"query":"{ orders { id } }"}`), want: browser.Passed},
		{out: post(own+"/graphql", `[{"query":"{ a }"},{"query":"mutation { b }"}]`), want: browser.Held},
		{out: post(own+"/graphql", `{"query":"query A { a } mutation B { b }","operationName":"B"}`), want: browser.Held},
		{out: post(own+"/graphql", `{"extensions":{"persistedQuery":{}}}`), want: browser.Held},
		{out: post(own+"/api/notes", `{"query":"lamp"}`), want: browser.Held},
		{out: post(own+"/api/notes", `{id: lamp}`), want: browser.Held},
		{out: post(own+"/api/saved", `{"query":"{ a }","title":"Mine"}`), want: browser.Held},
		{out: post(own+"/api/notes", `[]`), want: browser.Held},
		{opts: writes, out: post(api+"/orders", ""), want: browser.Passed},
		{opts: writes, out: post(stranger+"/orders", ""), want: browser.Held},
		{opts: offline, out: browser.Outgoing{Method: "GET", URL: stranger + "/a"}, want: browser.Blocked},
		{opts: offline, out: browser.Outgoing{Method: "GET", URL: api + "/a"}, want: browser.Passed},
	} {
		if got := safetyFor(c.opts).decide(&c.out); got != c.want {
			t.Errorf("%+v: fate %d, want %d", c.out, got, c.want)
		}
	}
}

func TestSites(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"http://127.0.0.1:1", "http://localhost:2", true},
		{"http://[::1]", "http://127.0.0.2", true},
		{"http://localhost", "http://partner.localhost", false},
		{"http://a.localhost", "http://b.localhost", false},
		{"https://www.example.co.uk", "https://cdn.example.co.uk", true},
		{"https://a.github.io", "https://b.github.io", false},
	} {
		if got := siteOf(c.a) == siteOf(c.b); got != c.same {
			t.Errorf("%s and %s: same site = %t", c.a, c.b, got)
		}
	}
}

func FuzzGraphQL(f *testing.F) {
	f.Add("{ a }")
	f.Add(`query Q($a: ID = "mutation") { a }`)
	f.Fuzz(func(t *testing.T, query string) {
		if operationOf(query+"\nmutation M { pay }", "") == reads {
			t.Errorf("a mutation after %q passes as a read", query)
		}
	})
}
