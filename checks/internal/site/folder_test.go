package site

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/options"
)

func TestEntryPage(t *testing.T) {
	dir := write(t, files{"b.html": "", "a #1.html": "", "deep/index.html": "", "package.json": `{"scripts": {"build": "x"}}`})
	for want, opts := range map[string]options.Options{
		"/a%20%231.html": {},
		"/b.html":        {Site: "b.html"},
		"/":              {Site: "deep/"},
		"/x/deep/?q=1":   {Base: "/x", Pages: []string{"/deep/?q=1"}},
		"/x/b.html":      {Base: "/x", Pages: []string{"/x/b.html"}},
	} {
		opts.Dir = dir
		if got := open(t, opts).URL.RequestURI(); got != want {
			t.Errorf("entry = %s, want %s", got, want)
		}
	}
}

func TestHTMLFilesAndFileOf(t *testing.T) {
	dir := write(t, files{
		"index.html": "", "z z.HTML": "", "a/b/c.html": "", "b/index.html": "", "app.js": "", ".next/a.html": "", ".hidden.html": "",
		"node_modules/x/a.html": "", "a/coverage/index.html": "", "gone.html": "-> nowhere",
	})
	s := open(t, options.Options{Site: dir, Base: "/x/"})
	if diff := cmp.Diff([]string{"/x/index.html", "/x/z%20z.HTML", "/x/b/index.html", "/x/a/b/c.html"}, s.HTMLFiles()); diff != "" {
		t.Error(diff)
	}
	for u, want := range map[string]string{
		s.URL.String() + "#/route": "index.html", s.URL.String() + "app.js?v=1": "app.js", "/x/a/b/c": "a/b/c.html",
		"/x/z%20z.HTML": "z z.HTML", "/x/route": "", "/app.js": "", "/x/.hidden.html": "", "http://other.localhost/x/app.js": "",
	} {
		if got, ok := s.FileOf(u); ok != (want != "") || ok && got != filepath.Join(dir, want) {
			t.Errorf("FileOf(%s) = %q, %v; want %q", u, got, ok, want)
		}
	}
	if one := open(t, options.Options{Dir: dir, Site: "b/index.html"}); one.HTMLFiles() != nil || one.Root != filepath.Join(dir, "b") {
		t.Errorf("one file: root %s, pages %v", one.Root, one.HTMLFiles())
	}
}

func TestBadSitesNameTheRemedy(t *testing.T) {
	dir := write(t, files{
		"empty/a.txt": "", "site/index.html": "", "web/package.json": `{"scripts": {"build": "vite build"}}`, "web/yarn.lock": "",
	})
	for want, opts := range map[string]options.Options{
		"there is no folder nowhere: name the folder":           {Site: "nowhere"},
		"write http://localhost:3000/app":                       {Site: "localhost:3000/app"},
		"build first: cd web && yarn install && yarn run build": {Site: "web/dist"},
		"there is no HTML file in":                              {Site: "empty"},
		"empty/a.txt is not a page":                             {Site: "empty/a.txt"},
		"an http or https URL":                                  {Site: "file:///site/index.html"},
		"not a valid URL":                                       {Site: "http://localhost:port/"},
		"start needs the URL":                                   {Site: "site", Start: "true"},
		"is not a path":                                         {Site: "site", Base: "https://example.com/app/"},
	} {
		opts.Dir = dir
		holds(t, refusal(t, opts), want)
	}
}

func TestUnbuilt(t *testing.T) {
	const vite = `{"scripts": {"build": "vite build", "dev": "vite --port 4000"}, "devDependencies": {"vite": "7"}}`
	const module = `<script type="module" src="/main.js"></script>`
	for name, c := range map[string]struct {
		site  string
		files files
		want  []string
	}{
		"pnpm in devEngines": {".", files{"package.json": `{"scripts": {"dev": "vite"}, "devEngines": {"packageManager": {"name": "pnpm"}}}`,
			"index.html": `<script type=module src="/main.ts"></script>`}, []string{"start: pnpm install && pnpm run dev"}},
		"Vite sources": {".", files{"index.html": `<script type=module src="/src/main.tsx"></script>`, "package.json": vite, "pnpm-lock.yaml": ""},
			[]string{"a .tsx file", "(pnpm install && pnpm run build) and check dist", "start: pnpm install && pnpm run dev\n  site: http://localhost:4000/"}},
		"bare import": {".", files{"index.html": module, "main.js": "import {\n a } from 'lit'"}, []string{"only a bundler resolves"}},
		"public of Create React App": {"web/public", files{
			"web/public/index.html": "", "yarn.lock": "",
			"web/package.json": `{"scripts": {"build": "b", "start": "s"}, "dependencies": {"react-scripts": "5"}}`,
		}, []string{"(cd web && yarn install && yarn run build) and check web/build", "yarn run start", ":3000/"}},
		"build script":   {".", files{"index.html": "", "package.json": `{"packageManager": "bun@1", "scripts": {"build": "b"}}`}, []string{"bun run build"}},
		"a build":        {"dist", files{"dist/index.html": module, "dist/main.js": `import{a}from"./a.js"`, "package.json": vite}, nil},
		"import map":     {".", files{"index.html": `<script type=importmap>{}</script>` + module, "main.js": `import "lit"`}, nil},
		"import of URL":  {".", files{"index.html": `<script type=module>import a from "https://cdn.example/a"</script>`}, nil},
		"JSX for Babel":  {".", files{"index.html": `<script type="text/babel" src="a.jsx"></script>`}, nil},
		"public, served": {"public", files{"public/index.html": "", "package.json": `{"scripts": {"start": "node server.js"}}`}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := open(t, options.Options{Dir: write(t, c.files), Site: c.site}).Unbuilt()
			holds(t, got, c.want...)
			if c.want == nil && got != "" {
				t.Errorf("taken as unbuilt: %s", got)
			}
		})
	}
}

func TestABuildForAnotherBaseNamesIt(t *testing.T) {
	dir := write(t, files{"index.html": `<script src="/stats.js"></script><script src="/team/shop/assets/a.js"></script>`, "assets/a.js": ""})
	for _, base := range []string{"", "/shop/"} {
		holds(t, open(t, options.Options{Site: dir, Base: base}).Unbuilt(), "Give --base /team/shop/")
	}
	if got := open(t, options.Options{Site: dir, Base: "/team/shop/"}).Unbuilt(); got != "" {
		t.Errorf("with the right base: %s", got)
	}
}

func TestProjectWithoutIndexGetsStartLines(t *testing.T) {
	dir := write(t, files{
		"package.json": `{"scripts": {"build": "next build", "dev": "next dev"}, "dependencies": {"next": "16"}}`,
		"public/a.svg": "", "emails/welcome.html": "",
	})
	for _, site := range []string{".", "public"} {
		holds(t, refusal(t, options.Options{Dir: dir, Site: site}),
			"there is no index.html", "To check it, add these lines", "start: npm install && npm run dev\n  site: http://localhost:3000/")
	}
}
