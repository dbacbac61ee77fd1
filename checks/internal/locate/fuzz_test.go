package locate

import (
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
)

var fuzzedFiles = []string{"t.tsx", "t.html", "t.vue", "t.astro", "t.php", "t.yaml", "t.py", "app/a/route.ts"}

func seed(f *testing.F) {
	f.Helper()
	for _, text := range []string{
		"const N = { a: 'b' }, f = n => ({ name: n, execute, inputSchema }); f(N.a, 'c d'); el.innerHTML = `${a} toolname='b'`",
		"[{ path: ':a?', children: [{ path: '*', element: <Route path='a/*'></Route> }] }]; useTools({ a, b: c })",
		decoys, defines, "add({ name: `a_${`${b}`}`, description: 'Renews a loan', annotations: { readOnlyHint: true } })", "/[/]/ '\\",
		"---\nexport const a = 1\n---\n<form :toolname=\"'a' + b\"><script>)}</script>", "<?php '''a''' ?>\n<iframe src=\"//a.example\">{# #}",
	} {
		for kind := range fuzzedFiles {
			f.Add(text, uint8(kind))
		}
	}
}

func FuzzTokenize(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string, kind uint8) {
		tokens, end := tokenize(fuzzedFiles[int(kind)%len(fuzzedFiles)], text), int32(0)
		for i, tok := range tokens {
			if tok.start < end || tok.end < tok.start || int(tok.end) > len(text) {
				t.Fatalf("token %d is out of order: %+v", i, tok)
			}
			if int(tok.parent) >= i || int(tok.last) < i || int(tok.last) >= len(tokens) || tok.parent >= 0 && tokens[tok.parent].last < tok.last {
				t.Fatalf("token %d is badly nested: %+v", i, tok)
			}
			end = tok.end
		}
	})
}

func FuzzPlace(f *testing.F) {
	seed(f)
	f.Fuzz(func(t *testing.T, text string, kind uint8) {
		dir, file := t.TempDir(), fuzzedFiles[int(kind)%len(fuzzedFiles)]
		save(t, filepath.Join(dir, file), text)
		tool := renewLoan()
		tool.Stack = []record.Position{at("/"+file, 2, 1), {URL: text}}
		site := siteOf([]string{"/" + file}, tool, record.Tool{Name: "a", Form: &record.Form{}, Page: origin + "/" + text}, record.Tool{Name: text, Description: text})
		site.Pages[0].Frames = []record.Frame{{Src: "//a.example", Origin: "https://a.example"}}
		definitions(t, serving(dir, "."), site)
		definitions(t, Config{Dir: t.TempDir(), Fetch: answering(files{"/" + file: text})}, site)
		Start(t.Context(), Config{Dir: dir}).HasRoute(t.Context(), origin+"/a/"+text)
		placeAll(t, serving(dir, "."), site)
		for _, p := range []record.Place{site.Tools[0].Place, site.Tools[1].Place, site.Tools[2].Place, site.Pages[0].Frames[0].Place} {
			if p.File != file || p.Line < 1 || p.SourceColumn < 1 || p.Column < p.SourceColumn || p.EndColumn <= p.Column || p.LineHash == "" || !utf8.ValidString(p.Source) {
				t.Fatalf("no valid place: %+v", p)
			}
		}
	})
}
