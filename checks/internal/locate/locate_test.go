package locate

import (
	"context"
	"encoding/base64"
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

const (
	defines = "add({ name: 'renew_loan', description: '$D', execute })\n"
	right   = here + defines
)

func TestChoiceOfFile(t *testing.T) {
	for name, c := range map[string]struct {
		folder  string
		scripts []string
		files   files
	}{
		"loaded copy": {".", []string{"/b.js"}, files{"a.js": defines, "b.js": right}},
		"own package": {"apps/z/dist", nil, files{
			"apps/a/package.json": "{}", "apps/a/t.js": defines,
			"apps/z/package.json": "{}", "apps/z/dist/index.html": "", "apps/z/t.js": "«add({ name: N, description: '$D' })",
		}},
		"shared package": {"apps/z/dist", []string{"/app.js"}, files{
			"apps/z/package.json": "{}", "apps/z/dist/app.js": defines, "apps/z/t.js": "export function renew_loan() {}", "packages/t/t.js": right,
		}},
		"committed bundle":   {"www", []string{"/app.js"}, files{"www/app.js": strings.Repeat("a();", 300) + defines, "src/t.js": right}},
		"compiled beside":    {".", []string{"/t.js"}, files{"t.js": defines, "t.ts": right}},
		"bundle alone":       {"dist", []string{"/app.js"}, files{"dist/app.js": right, "package.json": "{}"}},
		"site under docs":    {"docs", []string{"/t.js"}, files{"docs/t.js": right, "a/t.js": defines}},
		"site under test":    {"test/shop/dist", nil, files{"test/shop/dist/index.html": "", "test/shop/t.ts": right, "test/shop/a.test.ts": defines}},
		"loaded example":     {".", []string{"/examples/t.js"}, files{"examples/t.js": right}},
		"route named docs":   {"out", nil, files{"out/index.html": "", "app/docs/page.tsx": right}},
		"example by its URL": {"", nil, files{"examples/shop/t.ts": right}},
		"never": {".", []string{"/vendor/t.js", "/gen/t.js"}, files{
			"package.json": "«{}", ".gitignore": "gen/", "gen/t.js": defines, "vendor/t.js": defines, "node_modules/t/t.js": defines,
			"README.md": defines, "docs/t.js": defines, "t.spec.ts": defines, "e2e/t.js": defines, "t.d.ts": defines, "a.js": decoys,
		}},
		"vite": {"", []string{"/@vite/client", "/src/main.ts", "/src/t.ts?t=17"}, files{
			"a/src/t.ts": defines, "b/src/main.ts": "", "b/src/t.ts": right,
		}},
		"mounted under a prefix": {"", []string{"/static/js/t.js"}, files{"a/t.js": defines, "web/js/t.js": right}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, want := c.files.write(t)
			wantAt(t, placeAll(t, serving(dir, c.folder), siteOf(c.scripts, renewLoan())).Tools[0].Place, want)
			track(t, dir)
			wantAt(t, placeAll(t, serving(dir, c.folder), siteOf(c.scripts, renewLoan())).Tools[0].Place, want)
		})
	}
}

func TestDevelopmentServerURLs(t *testing.T) {
	dir, want := files{"lib/a.ts": defines, "lib/b.ts": right}.write(t)
	for _, address := range []string{
		origin + "/@fs" + dir + "/lib/b.ts?t=1", "webpack-internal:///(app-pages-browser)/./lib/b.ts",
		"webpack://_N_E/./lib/b.ts?a1b2", "turbopack:///[project]/lib/b.ts", "file:///home/ci/shop/lib/b.ts",
	} {
		tool := renewLoan()
		tool.Stack = []record.Position{{URL: address, Line: 40, Column: 1}}
		wantAt(t, placeAll(t, Config{Dir: dir}, siteOf(nil, tool)).Tools[0].Place, want)
	}
}

func TestSourceMaps(t *testing.T) {
	// Column 1 of the bundle comes from line 1 of b.ts, and column 11 from its line 2.
	const sourceMap = `{"version":3,"sources":["../src/b.ts"],"names":[],"mappings":"AAAA,UACA"}`
	for name, c := range map[string]struct{ reference, beside, want string }{
		"beside":        {"app.js.map", sourceMap, "src/b.ts:2"},
		"inline":        {"data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(sourceMap)), "", "src/b.ts:2"},
		"not JSON":      {"app.js.map", "<!doctype html>", "src/a.ts:1"},
		"no source":     {"app.js.map", `{"version":3,"sources":[],"mappings":"AAAA,UACA"}`, "src/a.ts:1"},
		"empty section": {"app.js.map", `{"version":3,"sections":[{}]}`, "src/a.ts:1"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, _ := files{"src/a.ts": defines, "src/b.ts": defines + defines}.write(t)
			fetch := answering(files{"/assets/app.js": "bundle();\n//# sourceMappingURL=" + c.reference, "/assets/app.js.map": c.beside})
			tool, execute := renewLoan(), at("/assets/app.js", 1, 12)
			tool.Execute = &execute
			wantAt(t, placeAll(t, Config{Dir: dir, Fetch: fetch}, siteOf([]string{"/assets/app.js"}, tool)).Tools[0].Place, c.want)
		})
	}
}

func TestToolsOfOneName(t *testing.T) {
	dir, _ := files{
		"a.html": "<script>" + defines + "</script>", "b.html": "<script>" + defines + "</script>",
		"twice.js": defines + defines, "other.js": "add({ name: 'renew_loan', description: 'Renews the loan of a whole shelf.', execute })",
	}.write(t)
	accepted, refused, onA, onB, other := renewLoan(), renewLoan(), renewLoan(), renewLoan(), renewLoan()
	refused.Refusal = &record.Refusal{Name: "InvalidStateError"}
	onA.Page, onB.Page, other.Description = origin+"/a.html", origin+"/b.html", "Renews the loan of a whole shelf."
	site := placeAll(t, serving(dir, "."), siteOf([]string{"/twice.js", "/other.js"}, refused, accepted, onB, onA, other))
	for i, want := range []string{"twice.js:2", "twice.js:1", "b.html:1", "a.html:1", "other.js:1"} {
		wantAt(t, site.Tools[i].Place, want)
	}

	// The stack tells which of the two ran first.
	accepted.Stack, refused.Stack = []record.Position{at("/twice.js", 2, 1)}, []record.Position{at("/twice.js", 1, 1)}
	site = placeAll(t, serving(dir, "."), siteOf([]string{"/twice.js"}, accepted, refused))
	wantAt(t, site.Tools[0].Place, "twice.js:2")
	wantAt(t, site.Tools[1].Place, "twice.js:1")
}

func TestNameFoundNowhere(t *testing.T) {
	dir, _ := files{
		"vendor/lib.js": "modelContext.registerTool({ name: n, execute })",
		"a.js":          "import './vendor/lib.js';\ninstall();", "b.js": "add({ name: f(), execute });\nadd({\nname: g(),\nexecute() {} })",
	}.write(t)
	fromLibrary, computed, execute := renewLoan(), renewLoan(), at("/b.js", 4, 8)
	fromLibrary.Stack, computed.Execute = []record.Position{at("/vendor/lib.js", 1, 14), at("/a.js", 2, 1)}, &execute
	site := placeAll(t, serving(dir, "."), siteOf([]string{"/a.js", "/b.js"}, fromLibrary, computed))
	wantAt(t, site.Tools[0].Place, "a.js:2")
	wantAt(t, site.Tools[1].Place, "b.js:3")
}

func TestSharedHelperGivesWay(t *testing.T) {
	dir, _ := files{
		"helper.js":              "registerTool({ name: `get_${r.name}`, execute });\nregisterTool({ name: t.name, execute });",
		"app/api/loans/route.ts": "export function GET() {}", "app/actions.ts": "export function renew_loan() {}",
	}.write(t)
	route, action := record.Tool{Name: "get_api_loans"}, renewLoan()
	route.Stack, action.Stack = []record.Position{at("/helper.js", 1, 1)}, []record.Position{at("/helper.js", 2, 1)}
	site := placeAll(t, serving(dir, "."), siteOf([]string{"/helper.js"}, route, action))
	wantAt(t, site.Tools[0].Place, "app/api/loans/route.ts:1")
	wantAt(t, site.Tools[1].Place, "app/actions.ts:1")
}

func TestPages(t *testing.T) {
	for _, c := range []struct {
		folder, path string
		files        files
	}{
		{".", "/login.html", files{"index.html": "", "login.html": here}},
		{"dist", "/login.html", files{"package.json": "{}", "dist/login.html": "", "public/login.html": here}},
		{"dist", "/account", files{"package.json": "{}", "dist/index.html": "", "index.html": here}},
		{"", "/login", files{"app/page.tsx": "", "app/[slug]/page.tsx": "", "app/(auth)/login/page.tsx": here, "app/login/form.tsx": ""}},
		{"", "/books/7", files{"src/pages/books/index.astro": "", "src/pages/books/[id].astro": here}},
		{"", "/", files{"src/routes/+layout.svelte": "", "src/routes/+page.svelte": here, "docs/index.html": ""}},
		{"", "/books/7", files{"app/routes/books.$id.tsx": here}},
		{"", "/#/login", files{"index.html": "", "src/pages/Login.vue": here}},
		{"", "/login", files{"package.json": here, "routes/login.js": "", "docs/index.html": ""}},
	} {
		dir, want := c.files.write(t)
		site := siteOf(nil)
		site.Pages[0].URL = origin + c.path
		wantAt(t, placeAll(t, serving(dir, c.folder), site).Pages[0].Place, want)
	}
}

func TestFrames(t *testing.T) {
	const src = "https://maps.example/embed?a=1&b=2"
	for name, sources := range map[string]files{
		"tag":      {"index.html": "<!-- <iframe allow=tools src=\"" + src + "\"> -->\n<iframe src=\"" + src + "\"></iframe>\n«<IFRAME allow=tools\nsrc=\"https://maps.example/embed?a=1&amp;b=2\">"},
		"jsx":      {"index.html": "", "src/M.tsx": "const u = '" + src + "';\n«<iframe src={u} allow=\"tools\" />"},
		"string":   {"index.html": "", "m.js": "el.innerHTML = `\n«<iframe src=\"https://maps.example/${p}\">`"},
		"property": {"index.html": "", "m.js": "\n«frame.src = '" + src + "'"},
		"nowhere":  {"index.html": "«<p>\n<iframe src=\"https://video.example\">"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, want := sources.write(t)
			site := siteOf(nil)
			site.Pages[0].Frames = []record.Frame{{Src: src, Origin: "https://maps.example", AllowsTools: true}}
			wantAt(t, placeAll(t, serving(dir, "."), site).Pages[0].Frames[0].Place, want)
		})
	}
}

func TestAnotherSitesTool(t *testing.T) {
	dir, want := files{"index.html": "<script src=\"a.js\"></script>\n«<script src=\"//cdn.example/w.js\"></script>", "a.js": defines}.write(t)
	tool := renewLoan()
	tool.ForeignScript = "https://cdn.example/w.js"
	wantAt(t, placeAll(t, serving(dir, "."), siteOf([]string{"/a.js"}, tool)).Tools[0].Place, want)
}

func TestPageErrors(t *testing.T) {
	const code = "start();\n«document.modelContext.registerTool(t);"
	for name, c := range map[string]struct {
		folder string
		thrown record.Position
		files  files
	}{
		"served":  {".", at("/a.js", 2, 1), files{"a.js": "start();\n«fail();"}},
		"inline":  {".", at("/", 2, 1), files{"index.html": "<script>\n«fail()</script>"}},
		"shifted": {"", at("/src/a.ts", 3, 1), files{"src/a.ts": "start();\n«fail();"}},
		"bundled": {"dist", at("/app.js", 1, 900), files{".gitignore": "dist", "dist/app.js": "", "src/a.ts": code}},
		"unknown": {".", at("/a.js", 99, 1), files{"index.html": here, "a.js": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, want := c.files.write(t)
			config, site := serving(dir, c.folder), siteOf(nil)
			config.Fetch = answering(files{"/src/a.ts": "import hot from '/@vite/client';\nstart();\nfail();"})
			site.Pages[0].ErrorWithoutAPI = &record.PageError{
				Message: "Cannot read properties of undefined (reading 'registerTool')", Stack: []record.Position{c.thrown},
			}
			wantAt(t, placeAll(t, config, site).Pages[0].ErrorWithoutAPI.Place, want)
		})
	}
}

func TestFallbacks(t *testing.T) {
	for _, sources := range []files{
		{"ci/check.yml": here, "package.json": "{}"},
		{"package.json": here, "index.html": ""},
		{"index.html": here, "README.md": ""},
		{"logo.png": "", "main.go": here},
	} {
		dir, want := sources.write(t)
		wantAt(t, placeAll(t, Config{Dir: dir, ConfigFile: "ci/check.yml"}, siteOf(nil, renewLoan())).Tools[0].Place, want)
	}
	got := placeAll(t, Config{Dir: t.TempDir()}, siteOf(nil, record.Tool{})).Tools[0].Place
	want := record.Place{File: noFile, Path: noFile, Line: 1, Column: 1, EndColumn: 2, SourceColumn: 1, LineHash: "c129715d7a2bc9a3:1"}
	if got != want {
		t.Errorf("with no file at all: %+v, want %+v", got, want)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Start(ctx, Config{Dir: t.TempDir()}).Place(ctx, siteOf(nil, renewLoan())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestErrorsDuringALoad(t *testing.T) {
	dir, _ := files{
		"package.json": "{}", "index.html": "", ".gitignore": "dist", "dist/index.html": "", "dist/app.js": "", "dist/b.js": "",
		"src/a.ts": "document.modelContext.addEventListener('toolchange', f);\ndocument.modelContext?.unregisterTool(name);\n" +
			"console.log('The shelf has no label');\nthrow new Error('The shelf has no label');",
	}.write(t)
	site, thrown := siteOf(nil), []record.Position{at("/app.js", 1, 900)}
	site.Pages[0].Errors = []record.PageError{
		{Message: "TypeError: document.modelContext?.unregisterTool is not a function", Stack: thrown},
		{Message: "Error: The shelf has no label", Stack: thrown},
		{Message: "TypeError: Cannot read properties of null (reading 'addEventListener')", Stack: thrown},
	}
	placeAll(t, serving(dir, "dist"), site)
	for i, want := range []string{"src/a.ts:2", "src/a.ts:4", "index.html:1"} {
		wantAt(t, site.Pages[0].Errors[i].Place, want)
	}

	dir, want := files{"vendor/lib.js": "throw e", "a.js": "start();\n«lib.run();"}.write(t)
	site.Pages[0].Errors = []record.PageError{{Stack: []record.Position{at("/vendor/lib.js", 1, 1), at("/a.js", 2, 1)}}}
	wantAt(t, placeAll(t, serving(dir, "."), site).Pages[0].Errors[0].Place, want)
}

func TestPlacingAgain(t *testing.T) {
	dir, _ := files{"a.js": defines, "b.js": tool("pay"), "c.js": tool("pay"), "b.html": "", "index.html": ""}.write(t)
	config, site := serving(dir, "."), siteOf([]string{"/a.js"}, renewLoan())
	locator := Start(t.Context(), config)
	must(t, locator.Place(t.Context(), site))

	unreached := record.Tool{Name: "pay", Uncalled: record.Unreached, Place: record.Place{File: "kept.js", Line: 7}}
	site.Pages = append(site.Pages, record.Page{URL: origin + "/b.html", Scripts: []string{origin + "/c.js"}})
	site.Tools = []record.Tool{renewLoan(), {Name: "pay", Page: origin + "/b.html"}, unreached}
	atOnce := placeAll(t, config, toolsOnly(site))
	// A second search would no longer find the first tool.
	save(t, filepath.Join(dir, "a.js"), "")
	must(t, locator.Place(t.Context(), site))
	for i, want := range []string{"a.js:1", "c.js:1", "kept.js:7"} {
		wantAt(t, site.Tools[i].Place, want)
	}
	if !reflect.DeepEqual(site, atOnce) {
		t.Errorf("got %+v, and from one call %+v", site, atOnce)
	}
}
