package site

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/unicode"

	"github.com/org/webmcp-check/checks/options"
)

func TestHeaderRules(t *testing.T) {
	s := open(t, options.Options{Base: "/app/", Site: write(t, files{
		"index.html": "", "login.html": "", "pay.html": "", "open.html": "", "docs/index.html": "", "shop/hats/red.html": "", "olá.html": "",
		"cabecalhos.json": `{"_leia": ["x"], "pay.html": {"_why": 1, "x-a": "json"}}`,
		"_headers": `# comment
/*
  X-A: all
/index.html
  X-A: index
/login.html
  # comment
  X-A: login
/pay
X-A: pay
/open.html
  ! x-a
/app/docs/
  X-A: docs
/shop/:kind/*
  X-A: :kind :splat https://a.example:8/*
/ol%C3%A1.html
  X-A: olá
https://example.com/login
  X-A: host
https://:project.pages.dev/*
  X-A: preview
`,
	})})
	for path, want := range map[string]string{
		"": "all|index", "index.html": "all|index", "login": "all|login|host", "login.html": "all|login|host",
		"pay.html": "all|pay|json", "open": "", "docs/index.html": "all|docs", "olá": "all|olá",
		"shop/hats/red": "all|hats red https://a.example:8/*",
	} {
		if got := strings.Join(ask(t, s, "/app/"+path).header["X-A"], "|"); got != want {
			t.Errorf("/%s gets %q, want %q", path, got, want)
		}
	}
}

func TestHeaderFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			must(t, err)
			return encoded
		}
	}
	for variant, save := range map[string]func(string) string{
		"BOM":       func(text string) string { return "\uFEFF" + text },
		"CRLF":      strings.NewReplacer("\n", "\r\n").Replace,
		"CR":        strings.NewReplacer("\n", "\r").Replace,
		"blank":     strings.NewReplacer("\n", " \t\n\n\t").Replace,
		"case":      strings.ToLower,
		"UTF-16 LE": utf16(unicode.LittleEndian),
		"UTF-16 BE": utf16(unicode.BigEndian),
	} {
		for name, text := range (files{
			"_headers":        "/\n  Permissions-Policy: tools=()\n",
			"cabecalhos.json": "{\n\"/\": {\"Permissions-Policy\": \"tools=()\"}\n}\n",
		}) {
			s := open(t, options.Options{Site: write(t, files{"index.html": "", name: save(text)})})
			if got := ask(t, s, "/").header.Get("Permissions-Policy"); got != "tools=()" || !s.HeaderFile {
				t.Errorf("%s, %s: %q", name, variant, got)
			}
		}
	}
}

func TestBrokenHeaderFilesNameTheLine(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"_headers", "\n  X-A: 1", "site/_headers:2: this header comes before any path"},
		{"_headers", "/a\r\n X-A: 1\r\nlogin.html\r\n", `site/_headers:3: "login.html" is neither a path nor a header`},
		{"_headers", "/a\n Permissions Policy: x", `_headers:2: "Permissions Policy" is not a header's name`},
		{"_headers", "/a X-A: 1", "_headers:1: a path and a header share this line"},
		{"_headers", "/%ff", "_headers:1: \"/%ff\" is not a path in UTF-8"},
		{"_headers", strings.Repeat("#", maxHeaderFile+1), "limit of 1 MiB"},
		{"_headers", "-> ../elsewhere", "not a file inside its folder"},
		{"_Headers", "", "only under the name _headers"},
		{"cabecalhos.json", "{\n\"/a\": {},\n}\n", "site/cabecalhos.json:3: this is not valid JSON"},
		{"cabecalhos.json", "{\n\"/a\": {\n\n", "cabecalhos.json:2: this is not valid JSON"},
		{"cabecalhos.json", "[]", "cabecalhos.json:1: an object in braces"},
		{"cabecalhos.json", "{\n\"X-A\": \"1\"\n}", "cabecalhos.json:2: an object in braces"},
		{"cabecalhos.json", "{\"/a\": {\n\"X-A\": 1}}", `cabecalhos.json:2: the value of "X-A" is not text`},
		{"cabecalhos.json", "{\"/a\": {\n\"X-A\": null}}", `cabecalhos.json:2: the value of "X-A" is not text`},
		{"cabecalhos.json", `{"/a": {"X-A": "1\nX-B: 2"}}`, "cabecalhos.json:1: the value of X-A holds a line break"},
	} {
		dir := write(t, files{"site/index.html": "", "site/" + c.name: c.text, "elsewhere": ""})
		holds(t, refusal(t, options.Options{Dir: dir, Site: "site"}), c.want)
	}
}

// fuzzHeaderFile holds a parser to an error on a line of the file, or headers that are safe to send.
func fuzzHeaderFile(f *testing.F, parse func(string) ([]headerRule, error), seed string) {
	f.Add(seed, "a/b/c")
	f.Fuzz(func(t *testing.T, text, path string) {
		rules, err := parse(text)
		if err != nil {
			if at, ok := errors.AsType[*lineError](err); !ok || at.line < 1 || at.line > 1+strings.Count(text, "\n") {
				t.Fatalf("no line of the file in: %v", err)
			}
		}
		for name, values := range (headerFiles{{rules: rules, paths: everySpelling}}).headersFor("/", request{path: path}) {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(strings.Join(values, ",")) {
				t.Fatalf("%q: %q", name, values)
			}
		}
	})
}

func FuzzHeaders(f *testing.F) {
	fuzzHeaderFile(f, parseHeaders, "# c\n/a/:b/*\n  X-A: :b :splat\n  ! X-B\nhttps://a.example/*\n  X-C: 1\n")
}

func FuzzCabecalhos(f *testing.F) {
	fuzzHeaderFile(f, parseCabecalhos, `{"_c": [1], "/a/*": {"X-A": ":splat"}}`)
}
