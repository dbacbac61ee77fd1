package record

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

var inertCases = []struct{ name, in, want string }{
	{"prose", "Introdução à cerâmica: 東京 👍", "Introdução à cerâmica: 東京 👍"},
	{"JSON", `{"a":"b\n","c":[1,2]}`, `{"a":"b\n","c":[1,2]}`},
	{"colons inside a word", "std::vector http://[::1]/", "std::vector http://[::1]/"},
	{"emoji style", "⚠\uFE0F hot", "⚠\uFE0F hot"},
	{"selectors that carry data", "⚠\uFE0F\uFE0F\uFE01", "⚠\uFE0F" + `\uFE0F\uFE01`},
	{"line ends", "a\r\nb\tc\u2028d\u0085", `a  b c\u2028d\u0085`},
	{"terminal escape", "\x1b[31mred\u009b", `\u001B[31mred\u009B`},
	{"direction", "a\u202Eb", `a\u202Eb`},
	{"tag", "a\U000E0041", `a\uDB40\uDC41`},
	{"filler", "\u3164", `\u3164`},
	{"command", "::error::x", `:\u003Aerror::x`},
	{"command after a line end", "a\n\u00A0::stop-commands::x", "a \u00A0" + `:\u003Astop-commands::x`},
	{"old command", "a###[group]", `a###\u005Bgroup]`},
	{"broken UTF-8", "a\xffb", "a\uFFFDb"},
}

func TestInert(t *testing.T) {
	for _, c := range inertCases {
		if got := Inert(c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestQuote(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{"  Cancel\n\n  AG-1? ", "Cancel AG-1?"},
		{strings.Repeat("é", 120), strings.Repeat("é", 120)},
		{strings.Repeat("é", 121), strings.Repeat("é", 119) + "…"},
		{strings.Repeat("a", 116) + "\x00b", strings.Repeat("a", 116) + "…"},
	} {
		if got := Quote(c.in); got != c.want {
			t.Errorf("Quote(%q) = %q, want %q", c.in, got, c.want)
		}
	}
}

func FuzzInert(f *testing.F) {
	for _, c := range inertCases {
		f.Add(c.in)
		f.Add(strings.Repeat(c.in, 30))
	}
	f.Fuzz(func(t *testing.T, s string) {
		for name, safe := range map[string]func(string) string{"Inert": Inert, "Quote": Quote} {
			got := safe(s)
			if !utf8.ValidString(got) || strings.Contains(got, "##[") ||
				strings.ContainsFunc(got, func(r rune) bool { return Invisible(r) && r != emojiStyle }) {
				t.Fatalf("%s(%q) = %q", name, s, got)
			}
			for word := range strings.FieldsSeq(got) {
				if strings.HasPrefix(word, "::") {
					t.Fatalf("%s(%q) = %q, which can start a command", name, s, got)
				}
			}
			if again := safe(got); again != got {
				t.Fatalf("%s changes %q to %q", name, got, again)
			}
		}
		if length := utf8.RuneCountInString(Quote(s)); length > quoteLength {
			t.Fatalf("Quote(%q) has %d characters", s, length)
		}
		encoded, err := json.Marshal(s)
		if err != nil {
			t.Fatal(err)
		}
		var back string
		if err := json.Unmarshal([]byte(Inert(string(encoded))), &back); err != nil || back != string([]rune(s)) {
			t.Fatalf("the JSON of %q comes back as %q (%v)", s, back, err)
		}
	})
}
