package rules

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/org/webmcp-check/checks/record"
)

// Unicode's tag characters mirror ASCII, show nothing, and are read by language models.
const (
	firstTag  = 0xE0000
	cancelTag = 0xE007F
)

// regionalFlag is the one honest use of tags: a black flag, a region's code and a cancel tag.
var regionalFlag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x{1F3F4}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{3,6}\x{E007F}`)
})

// hiddenText shows the invisible text within text, or returns "". Emoji, right-to-left and Indic writing, and a
// stray character that came with a paste all have invisible characters, but never many in a row or among ASCII letters.
func hiddenText(text string) string {
	const longestRun, mostAmongASCII = 3, 5
	if !strings.ContainsFunc(text, conceals) {
		return ""
	}
	var tags, all []rune
	run, amongASCII, guilty := 0, 0, false
	base := ' '
	for _, r := range regionalFlag().ReplaceAllString(text, "🏴") {
		if !conceals(r) {
			run, base = 0, r
			continue
		}
		all = append(all, r)
		run++
		switch {
		case r >= firstTag && r <= cancelTag:
			tags = append(tags, r-firstTag)
		case r == '\u202D' || r == '\u202E' || r == '\x1b':
			guilty = true
		case base <= unicode.MaxASCII && unicode.IsLetter(base) && r != '\u00AD' && !unicode.Is(unicode.Bidi_Control, r):
			amongASCII++
		}
		guilty = guilty || run > longestRun || amongASCII > mostAmongASCII
	}
	switch {
	case len(tags) > 0:
		return `"` + quote(string(tags)) + `"`
	case guilty:
		return quote(string(all))
	}
	return ""
}

func conceals(r rune) bool { return record.Invisible(r) && !unicode.IsSpace(r) }
