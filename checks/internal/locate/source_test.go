package locate

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
)

func hashesOf(text string) (hashes []string) {
	hasher := newLineHasher([]byte(text))
	for i := range lineStarts(text) {
		hashes = append(hashes, hasher.hash(i+1))
	}
	return hashes
}

func TestLineHashes(t *testing.T) {
	want := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := hashesOf(strings.ReplaceAll(" a\nb\n  \t\tc\n d", "\n", end)); !slices.Equal(got, want) {
			t.Errorf("lines ending in %q: %q, want %q", end, got, want)
		}
	}
	if got := hashesOf(strings.Repeat("same\n", 40)); got[1] != strings.TrimSuffix(got[0], "1")+"2" {
		t.Errorf("equal lines are not counted: %q", got[:2])
	}
	if marked, plain := hashesOf("\uFEFFa\nb"), hashesOf("a\nb"); marked[0] == plain[0] || marked[1] != plain[1] {
		t.Errorf("a byte order mark must count on the first line alone: %q, %q", marked, plain)
	}
	if got, want := hashesOf("\xe9\xa0x"), hashesOf("\uFFFDx"); !slices.Equal(got, want) {
		t.Errorf("a cut-off UTF-8 sequence must count once: %q, want %q", got, want)
	}
}

func TestPlaceAsPeopleSaveFiles(t *testing.T) {
	const line = "\t/* 📚é */ name: 'renew_loan', execute })"
	text := "add({\n" + line + "\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	for name, saved := range map[string]string{
		"plain": text, "BOM": "\uFEFF" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
		"CR": strings.ReplaceAll(text, "\n", "\r"), "UTF-16": wide, "Latin-1": "/*\xe7*/" + text,
	} {
		dir := t.TempDir()
		save(t, dir+"/t.js", saved)
		got := placeAll(t, Config{Dir: dir}, siteOf(nil, renewLoan())).Tools[0].Place
		if got.Line != 2 || got.Column != 19 || got.EndColumn != 29 || got.Source != line || got.SourceColumn != 1 || got.LineHash != hashesOf(saved)[1] {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestNameAcrossPiecesOfAFile(t *testing.T) {
	for padding := pieceSize - 30; padding < pieceSize; padding++ {
		dir, want := files{"t.js": strings.Repeat("\n", padding) + "«add({ name: 'renew_loan', execute })"}.write(t)
		wantAt(t, placeAll(t, Config{Dir: dir}, siteOf(nil, renewLoan())).Tools[0].Place, want)
	}
}

func TestPlaceInLongLine(t *testing.T) {
	dir, _ := files{"t.js": "'" + strings.Repeat("📚", 500) + "';" + strings.TrimSpace(defines) + strings.Repeat(";é", 500)}.write(t)
	got := placeAll(t, Config{Dir: dir}, siteOf(nil, renewLoan())).Tools[0].Place
	shown := utf16.Encode([]rune(got.Source))
	if name := string(utf16.Decode(shown[got.Column-got.SourceColumn : got.EndColumn-got.SourceColumn])); name != "renew_loan" || got.Column != 1017 || len(got.Source) > maxShown {
		t.Errorf("underlines %q: %+v", name, got)
	}
}
