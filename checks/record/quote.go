package record

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Redacted stands in the record for a secret.
const Redacted = "[redacted]"

const (
	quoteLength = 120
	escapeStart = `\u`
	escapeWidth = len(`\u0000`)
	// emojiStyle picks the coloured form of the symbol before it, and so is part of what one sees.
	emojiStyle = '\uFE0F'
)

// Inert makes page text safe to show on one line of a terminal or a workflow log.
//
// Tabs and line ends become spaces. Control and invisible characters become \u escapes, and so does the last
// character of what a GitHub runner would read as a command: "##[" anywhere, and "::" at the start of any word,
// since wrapping can bring any word to the start of a line. JSON stays JSON, with the same value.
// Inert text is left as it is.
func Inert(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	second, last := ' ', ' '
	for _, r := range s {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			r = ' '
			out.WriteRune(r)
		case r == emojiStyle && unicode.Is(unicode.So, last):
			out.WriteRune(r)
		case Invisible(r), r == '[' && last == '#' && second == '#', r == ':' && last == ':' && unicode.IsSpace(second):
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04X`, unit)
			}
			r = '0'
		default:
			out.WriteRune(r)
		}
		second, last = last, r
	}
	return out.String()
}

// Quote is Inert for text of any length: it trims and joins white space, and keeps at most 120 characters.
func Quote(s string) string {
	var head []rune
	gap := false
	for _, r := range s {
		if len(head) > quoteLength {
			break
		}
		if unicode.IsSpace(r) {
			gap = len(head) > 0
			continue
		}
		if gap {
			head, gap = append(head, ' '), false
		}
		head = append(head, r)
	}
	shown := []rune(Inert(string(head)))
	if len(shown) <= quoteLength {
		return string(shown)
	}
	kept := string(shown[:quoteLength-1])
	if at := strings.LastIndex(kept, escapeStart); at >= 0 && len(kept)-at < escapeWidth {
		kept = kept[:at]
	}
	return strings.TrimRight(kept, ` \`) + "…"
}

// Invisible reports whether r shows nothing of its own: a control, a direction mark, a joiner, a selector,
// a tag or a filler.
func Invisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}
