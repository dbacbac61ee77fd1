package site

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

// repository returns one whose site is built into dist.
func repository(t *testing.T, configs files) options.Options {
	t.Helper()
	for _, name := range []string{".git/HEAD", "dist/index.html", "dist/login.html", "dist/pay.html", "dist/account/index.html"} {
		configs[name] = ""
	}
	return options.Options{Dir: write(t, configs), Site: "dist"}
}

func wantHeaders(t *testing.T, s *Site, want map[string]string) {
	t.Helper()
	for path, values := range want {
		if got := strings.Join(ask(t, s, path, navigation).header["X-A"], "|"); got != values {
			t.Errorf("%s gets %q, want %q", path, got, values)
		}
	}
}

func TestHeadersFileIsReadAsItsHostDoes(t *testing.T) {
	const headers = "/pay\n X-A: first\n/*\n X-A: all\n/login.html\n X-A: file\n/account\n X-A: bare\n/pay\n X-B: second\n"
	for sign, want := range map[string]map[string]string{
		"unknown":           {"/login.html": "all|file", "/login": "all|file", "/pay": "all", "/account/": "all|bare"},
		"wrangler.jsonc":    {"/login.html": "all", "/login": "all", "/pay": "all", "/account/": "all"},
		"dist/_routes.json": {"/login.html": "all"},
		"netlify.toml":      {"/login.html": "file", "/login": "all", "/account/": "bare"},
	} {
		t.Run(sign, func(t *testing.T) {
			wantHeaders(t, open(t, repository(t, files{sign: "", "dist/_headers": headers})), want)
		})
	}
}

func TestTwoBlocksForOnePath(t *testing.T) {
	for sign, want := range map[string]string{"unknown": "", "wrangler.toml": "", "netlify.toml": "first"} {
		s := open(t, repository(t, files{sign: "", "dist/_headers": "/pay\n X-A: first\n/pay\n X-B: second\n"}))
		if header := ask(t, s, "/pay").header; header.Get("X-A") != want || header.Get("X-B") != "second" {
			t.Errorf("%s: %v", sign, header)
		}
	}
}

func TestCloudflareMatchesThePathThatItRedirectsTo(t *testing.T) {
	s := open(t, repository(t, files{"wrangler.toml": "", "dist/_headers": "/login\n X-A: login\n/account/\n X-A: account\n/\n X-A: home"}))
	wantHeaders(t, s, map[string]string{"/login.html": "login", "/account/index.html": "account", "/index.html": "home", "/route": ""})
}

func TestNetlifyConfig(t *testing.T) {
	s := open(t, repository(t, files{"dist/_headers": "/pay.html\n X-A: file", "netlify.toml": "\uFEFF" + strings.ReplaceAll(`
[build]
  publish = "./dist/"
[[headers]]
  for = "/Account/*"
  [headers.values]
    x-a = '''
      camera=(),
      tools=()'''
[[headers]]
  for = "login.html"
  values = {X-A = ["a", "b"]}
[[headers]]
  for = "/pay.html"
  values.X-A = "config"
`, "\n", "\r\n")}))
	wantHeaders(t, s, map[string]string{
		"/account/": "camera=(), tools=()", "/account/orders/7": "camera=(), tools=()", "/accounts": "",
		"/login.html": "a, b", "/login": "", "/pay.html": "config", "/": "",
	})
}

func TestVercelConfig(t *testing.T) {
	const headers = `"headers": [
		{"source": "/((?!pay).*)", "headers": [{"key": "X-A", "value": "most"}]},
		{"source": "/login", "headers": [{"key": "X-A", "value": "login"}]},
		{"source": "/account/", "headers": [{"key": "X-A", "value": "slash"}]},
		{"source": "/orders/:id", "headers": [{"key": "X-A", "value": "order :id"}]},
		{"source": "/(.*)", "has": [{"type": "cookie", "key": "a"}], "headers": [{"key": "X-A", "value": "some"}]}]`
	for settings, want := range map[string]map[string]string{
		`"outputDirectory": "dist"`: {"/": "most", "/pay.html": "", "/login.html": "most", "/orders/7": "order 7", "/account/index.html": "slash"},
		`"cleanUrls": true`:         {"/login.html": "login", "/index.html": "most"},
		`"trailingSlash": false`:    {"/account/": "most", "/orders/7/": "order 7"},
		`"trailingSlash": true`:     {"/account/": "slash", "/orders/7": "most"},
		`"outputDirectory": "docs"`: {"/": ""},
	} {
		t.Run(settings, func(t *testing.T) {
			wantHeaders(t, open(t, repository(t, files{"vercel.json": "\uFEFF{" + settings + ",\r\n" + headers + "}"})), want)
		})
	}
}

func TestVercelSources(t *testing.T) {
	paths := []string{"/", "/a", "/a/", "/a/b", "/a/b/c", "/a/12", "/a.js", "/A", "/ab"}
	for source, want := range map[string]string{
		"/a":               "/a",
		"/a/(.*)":          "/a/ /a/b /a/b/c /a/12",
		"/a/:rest*":        "/a /a/b /a/b/c /a/12",
		"/a/:rest+":        "/a/b /a/b/c /a/12",
		"/a/:one?":         "/a /a/b /a/12",
		`/a/:id(\d+)`:      "/a/12",
		"/(a|ab)":          "/a /ab",
		"/((?!a/).*)":      "/ /a /a.js /A /ab",
		"/:name.:type(js)": "/a.js",
		`/(.*)\.js`:        "/a.js",
		"/a{/}?":           "/a /a/",
		"/a{/:one}?":       "/a /a/b /a/12",
		"/a(/)?":           "/a /a/",
	} {
		match, err := compileSource(source)
		must(t, err)
		var got []string
		for _, path := range paths {
			if _, ok := match(path); ok {
				got = append(got, path)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s matches %v, want %s", source, got, want)
		}
	}
}

func TestOnlyTheProjectsOwnHeadersCount(t *testing.T) {
	const config = `{"headers": [{"source": "/(.*)", "headers": [{"key": "X-A", "value": "1"}]}]}`
	for name, c := range map[string]struct {
		content files
		want    bool
	}{
		"in the working directory":    {files{"app/vercel.json": config}, true},
		"in the served folder":        {files{"app/dist/vercel.json": config}, true},
		"at the repository's root":    {files{"vercel.json": config, ".git/HEAD": ""}, true},
		"above the repository":        {files{"vercel.json": config, "app/.git/HEAD": ""}, false},
		"above the working directory": {files{"vercel.json": config}, false},
		"without headers":             {files{"app/vercel.json": "{}", "app/netlify.toml": "[build]"}, false},
	} {
		c.content["app/dist/index.html"] = ""
		s := open(t, options.Options{Dir: write(t, c.content) + "/app", Site: "dist"})
		if sent := ask(t, s, "/").header.Get("X-A") != ""; sent != c.want || s.HeaderFile != c.want {
			t.Errorf("%s: the header is sent: %t, and the headers are known: %t", name, sent, s.HeaderFile)
		}
	}
}

func TestBrokenHostConfigsNameThePlace(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"vercel.json", "{\n\"headers\": [],\n}", "vercel.json:3: this is not valid JSON"},
		{"vercel.json", "{\n\"headers\": {}}", "vercel.json:2: this object is not what Vercel expects"},
		{"vercel.json", `{"headers": [{"source": "/*"}]}`, `vercel.json: entry 1 of headers: the source "/*" is not a pattern`},
		{"vercel.json", `{"headers": [{"source": "/(a"}]}`, `vercel.json: entry 1 of headers: the source "/(a" is not a pattern`},
		{"vercel.json", `{"headers": [{"source": "/", "headers": [{"key": "a b"}]}]}`, `vercel.json: entry 1 of headers: "a b" is not`},
		{"netlify.toml", "[[headers]]\nfor = /a\n", "netlify.toml:2: this is not what Netlify reads"},
		{"netlify.toml", "[[headers]]\nfor = '/'\nvalues.X-A = 1\n", "netlify.toml:3: this is not what Netlify reads (a header's value is not text"},
		{"netlify.toml", "[[headers]]\nvalues.X-A = '1'\n", "netlify.toml: [[headers]] number 1: it names no path"},
	} {
		if got := refusal(t, repository(t, files{c.name: c.text})); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func FuzzVercelSource(f *testing.F) {
	f.Add(`/a/:b(\d+)?{-:c}*/((?!d).*)\.e`, "/a/1-2/x.e")
	f.Fuzz(func(t *testing.T, source, path string) {
		match, err := compileSource(source)
		if err != nil {
			return
		}
		if _, ok := match(path); ok && !strings.ContainsAny(source, `\:({`) && !strings.ContainsRune(source, '\uFFFD') && path != source {
			t.Errorf("the plain source %q matches %q", source, path)
		}
	})
}
