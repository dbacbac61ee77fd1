package render

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/width"

	"github.com/org/webmcp-check/checks/record"
)

// excerptContext is how many characters of a source line are shown on each side of the marked span, and of the span.
const excerptContext = 60

// excerpt is a source line, inert and without its indentation, cut around the span that a place marks.
type excerpt struct{ Before, Marked, After string }

func excerptOf(place record.Place) excerpt {
	units := utf16.Encode([]rune(place.Source))
	first := max(place.SourceColumn, 1)
	start := min(max(place.Column-first, 0), len(units))
	end := min(max(place.EndColumn-first, start), len(units))

	before := []rune(strings.TrimLeftFunc(string(utf16.Decode(units[:start])), unicode.IsSpace))
	if first > 1 || len(before) > excerptContext {
		before = append([]rune("…"), before[max(len(before)-excerptContext, 0):]...)
	}
	marked, after := utf16.Decode(units[start:end]), utf16.Decode(units[end:])
	if len(marked) > excerptContext {
		marked, after = marked[:excerptContext], []rune("…")
	}
	if len(after) > excerptContext {
		after = append(after[:excerptContext], '…')
	}
	return excerpt{
		Before: record.Inert(string(before)),
		Marked: record.Inert(string(marked)),
		After:  record.Inert(strings.TrimRightFunc(string(after), unicode.IsSpace)),
	}
}

// cells returns how many columns of a terminal the text fills.
func cells(text string) int {
	count := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}
