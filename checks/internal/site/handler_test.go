package site

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/kit"
)

func TestPathsLeadToFiles(t *testing.T) {
	dir := write(t, files{
		"index.html": "home", "about.html": "about", "docs/index.html": "docs", "blog.html": "blog", "blog/one.html": "one",
		"olá mundo.html": "olá", ".well-known/mcp.json": "{}", "alias.html": "-> about.html",
	})
	s := open(t, options.Options{Site: dir, Base: "app"})
	if s.URL.Path != "/app/" || s.Base != "/app/" || s.Root != dir || s.HeaderFile {
		t.Errorf("site = %+v", s)
	}
	for path, want := range map[string]string{
		"/app/": "home", "/app/index.html": "home", "/app/about": "about", "/app/about/": "about", "/app/about.html?x=1": "about",
		"/app/docs/": "docs", "/app/blog": "blog", "/app/blog/one": "one", "/app/ol%C3%A1%20mundo.html": "olá",
		"/app/.well-known/mcp.json": "{}", "/app/alias.html": "about", "/app//about": "about",
	} {
		if got := ask(t, s, path, navigation); got.status != http.StatusOK || got.body != want || got.header.Get(FallbackHeader) != "" {
			t.Errorf("%s: %+v, want %q", path, got, want)
		}
	}
	for path, want := range map[string]string{"/": "/app/", "/app": "/app/", "/app/docs?q=1": "/app/docs/?q=1", "//app/docs": "/app/docs/"} {
		if got := ask(t, s, path); got.status != http.StatusFound || got.header.Get("Location") != want {
			t.Errorf("%s: %+v, want a redirect to %s", path, got, want)
		}
	}
	if got := ask(t, s, "/about.html", navigation); got.status != http.StatusNotFound {
		t.Errorf("outside the base: %+v", got)
	}
}

func TestOnlyNavigationsFallBack(t *testing.T) {
	s := open(t, options.Options{Site: write(t, files{"index.html": "home", "_headers": "/login\n X-A: 1\n/\n X-B: 1"})})
	got := ask(t, s, "/login", navigation)
	if got.body != "home" || got.header.Get(FallbackHeader) != "1" || got.header.Get("X-A") != "1" || got.header.Get("X-B") != "" {
		t.Errorf("navigation: %+v", got)
	}
	if got := ask(t, s, "/login"); got.status != http.StatusNotFound {
		t.Errorf("fetch: %+v", got)
	}
}

func TestPrivateFilesAreWithheld(t *testing.T) {
	const secret = "not for the page"
	dir := write(t, files{
		"outside.txt": secret, "site/index.html": "home", "site/.env": secret, "site/.git/config": secret,
		"site/.well-known/.key": secret, "site/sub/WebMCP-Check.yml": secret, "site/own.yml": secret, "site/auth.json": secret,
		"site/env.txt": "-> .env", "site/git": "-> .git", "site/state.json": "-> auth.json", "site/out.txt": "-> ../outside.txt",
		"site/up": "-> ..", "site/config.txt": "-> sub/WebMCP-Check.yml",
	})
	must(t, os.Link(filepath.Join(dir, "site/auth.json"), filepath.Join(dir, "site/hard.json")))
	must(t, syscall.Mkfifo(filepath.Join(dir, "site/pipe"), 0o600))
	s := open(t, options.Options{Dir: dir, Site: "site", ConfigFile: "site/own.yml", StorageStateFile: "site/auth.json"})
	for _, path := range []string{
		"/.env", "/%2eenv", "/.git/config", "/.well-known/.key", "/sub/WebMCP-Check.yml", "/own.yml", "/auth.json", "/AUTH.json",
		"/env.txt", "/git/config", "/state.json", "/hard.json", "/out.txt", "/up/outside.txt", "/config.txt", "/../outside.txt",
		"/..%2foutside.txt", "/pipe", "/sub/", "/%00",
	} {
		if got := ask(t, s, path); got.status != http.StatusNotFound {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestHostsAndMethods(t *testing.T) {
	s := open(t, options.Options{Site: write(t, files{"index.html": "home"})})
	for host, want := range map[string]int{
		"localhost:1": 200, "shop.localhost": 200, "[::1]:1": 200, "example.com:1": 403, "notlocalhost": 403, "localhost.example.com": 403,
	} {
		if got := ask(t, s, "/", func(r *http.Request) { r.Host = host }); got.status != want {
			t.Errorf("Host %s: status %d, want %d", host, got.status, want)
		}
	}
	for method, want := range map[string]int{"HEAD": 200, "POST": 405, "DELETE": 405, "OPTIONS": 405} {
		if got := ask(t, s, "/", func(r *http.Request) { r.Method = method }); got.status != want {
			t.Errorf("%s: status %d, want %d", method, got.status, want)
		}
	}
}

func TestTypesAndCaching(t *testing.T) {
	s := open(t, options.Options{Site: write(t, files{
		"index.html": "", "a.MJS": "", "a.wasm": "", "a.css": "", "a": "<html>",
		"_headers": "/a.css\n Cache-Control: no-store\n Content-Type: text/x-own\n Content-Length: 99",
	})})
	for path, want := range map[string][2]string{
		"/":       {"text/html; charset=utf-8", "no-cache"},
		"/a.MJS":  {"text/javascript; charset=utf-8", "max-age=86400"},
		"/a.wasm": {"application/wasm", "max-age=86400"},
		"/a":      {"application/octet-stream", "max-age=86400"},
		"/a.css":  {"text/x-own", "no-store"},
	} {
		header := ask(t, s, path).header
		if got := [2]string{header.Get("Content-Type"), header.Get("Cache-Control")}; got != want {
			t.Errorf("%s: %q, want %q", path, got, want)
		}
	}
}

func TestLiveFolderShowsEdits(t *testing.T) {
	dir := write(t, files{"index.html": "home", "a.js": ""})
	s, err := OpenLive(&options.Options{Site: dir}, anyPort)
	must(t, err)
	defer s.Close()
	must(t, os.WriteFile(filepath.Join(dir, "_headers"), []byte("/*\n X-A: new"), 0o644))
	if got := ask(t, s, "/a.js").header; got.Get("X-A") != "new" || got.Get("Cache-Control") != "no-cache" {
		t.Errorf("headers = %v", got)
	}
	must(t, os.WriteFile(filepath.Join(dir, "_headers"), []byte("/*\n oops"), 0o644))
	holds(t, ask(t, s, "/").body, "_headers:2:")

	_, err = OpenLive(&options.Options{Site: write(t, files{"index.html": ""})}, s.URL.Host)
	if err == nil {
		t.Fatal("two servers share an address")
	}
	holds(t, err.Error(), s.URL.Host, "choose another")
}

func TestKitKeepsItsHeaderFiles(t *testing.T) {
	for folder, page := range map[string]string{"pagina": "/privacidade.html", "exposicao": "/bloqueada.html"} {
		sub, err := fs.Sub(kit.Files, folder)
		must(t, err)
		s, err := OpenFS(sub)
		must(t, err)
		t.Cleanup(s.Close)
		blocked, index := ask(t, s, page).header.Get("Permissions-Policy"), ask(t, s, "/").header.Get("Permissions-Policy")
		if blocked != "tools=()" || index != "" || !s.HeaderFile {
			t.Errorf("%s: %s gets %q and the index %q", folder, page, blocked, index)
		}
	}
}

func TestHandlerWithholdsDotfilesOfAnyFileSystem(t *testing.T) {
	h, err := newHandler(fstest.MapFS{"a.txt": {}, ".env": {}}, Config{})
	must(t, err)
	for path, want := range map[string]int{"/a.txt": 200, "/.env": 404} {
		got := httptest.NewRecorder()
		h.ServeHTTP(got, httptest.NewRequest(http.MethodGet, "http://localhost"+path, http.NoBody))
		if got.Code != want {
			t.Errorf("%s: status %d, want %d", path, got.Code, want)
		}
	}
}
