package wire

import "testing"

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

func TestScope(t *testing.T) {
	type whose struct{ own, trusted, stranger bool }
	p := policyOf(Config{Trusted: []string{api}})
	for address, want := range map[string]whose{
		"https://SHOP.example/a":        {own: true, trusted: true},
		"wss://shop.example/live":       {own: true, trusted: true},
		api + "/a":                      {trusted: true},
		"https://shop.example:8443/":    {},
		"https://cdn.shop.example/":     {},
		"https://shop.example.ads.test": {stranger: true},
	} {
		if got := (whose{p.IsOwn(address), p.IsTrusted(address), p.IsStranger(address)}); got != want {
			t.Errorf("%s: got %+v, want %+v", address, got, want)
		}
	}
}

func TestIsLocal(t *testing.T) {
	for address, want := range map[string]bool{
		"http://localhost:3000": true, "http://app.localhost": true, "http://[::1]:80": true, "http://127.0.0.2": true,
		"http://localhost.example": false, "http://192.0.2.1": false,
	} {
		if IsLocal(address) != want {
			t.Errorf("%s: want %t", address, want)
		}
	}
}
