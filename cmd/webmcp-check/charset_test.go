package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func TestAPageIsReadInItsOwnCharset(t *testing.T) {
	needsBrowser(t)
	t.Parallel()
	for name, c := range map[string]struct {
		encoding   encoding.Encoding
		head, word string
	}{
		"Latin-1": {charmap.ISO8859_1, `<meta charset="iso-8859-1">`, "ação"},
		// The second byte of this letter is a backslash, which in any other encoding escapes the closing quote.
		"Shift_JIS":        {japanese.ShiftJIS, `<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">`, "表"},
		"UTF-16":           {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "ação"},
		"undeclared UTF-8": {unicode.UTF8, "", "ação"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for file, text := range map[string]string{
				"index.html": "<!doctype html>" + c.head + "<title>" + c.word + `</title><script src="app.js"></script>`,
				"app.js": `document.modelContext.registerTool({ name: 'get_word', description: 'Returns a word.',
  execute: () => document.title + '+` + c.word + `' });`,
			} {
				data, err := c.encoding.NewEncoder().Bytes([]byte(text))
				if err == nil {
					err = os.WriteFile(filepath.Join(dir, file), data, 0o644)
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			out, err := exec.CommandContext(t.Context(), "webmcp-check", "call", "--site", dir, "get_word", "{}").CombinedOutput()
			if err != nil || !strings.Contains(string(out), c.word+"+"+c.word) {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
}
