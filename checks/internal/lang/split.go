package lang

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/org/webmcp-check/checks/record"
)

// Words is a text in lower case and without accents, split at camel-case humps and into runs of letters and of digits.
type Words []string

// textLimit is how much of a name or a description is read.
const textLimit = 2000

// Split reads a name or a text.
func Split(text string) Words { return tokenize(decomposed(text), startsWord) }

// SplitName is Split for a name that may hold the plural of an abbreviation: "orderIDs" gives order, ids.
func SplitName(name string) Words {
	return tokenize(decomposed(name), func(letters []rune, index int) bool {
		rest := letters[index+1:]
		plural := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
		return startsWord(letters, index) && (!plural || !unicode.IsUpper(letters[index-1]))
	})
}

// SplitProse reads all of a text that may be written to slip past a reader. Capitals, digits, apostrophes and
// invisible characters part no word ("iGnOrE", "don't"), and look-alike letters ("ｙｏｕ") become plain ones.
func SplitProse(text string) Words {
	visible := strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || r > unicode.MaxASCII && record.Invisible(r) {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	return tokenize([]rune(visible), func([]rune, int) bool { return false })
}

// Fold returns a text in lower case and without accents, and otherwise as it is.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '’' {
			return '\''
		}
		if isAccent(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

func isAccent(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) }

func decomposed(text string) []rune { return []rune(norm.NFD.String(text[:min(len(text), textLimit)])) }

// tokenize returns the runs of letters and digits, each parted further before the letters at which starts holds.
func tokenize(letters []rune, starts func(letters []rune, index int) bool) Words {
	var words Words
	var word []rune
	flush := func() {
		if len(word) > 0 {
			words, word = append(words, string(word)), word[:0]
		}
	}
	for index, letter := range letters {
		switch {
		case isAccent(letter):
		case !unicode.IsLetter(letter) && !unicode.IsDigit(letter):
			flush()
		default:
			if index > 0 && starts(letters, index) {
				flush()
			}
			word = append(word, unicode.ToLower(letter))
		}
	}
	flush()
	return words
}

func startsWord(letters []rune, index int) bool {
	letter, previous := letters[index], letters[index-1]
	beforeLower := index+1 < len(letters) && unicode.IsLower(letters[index+1])
	hump := unicode.IsUpper(letter) && (unicode.IsLower(previous) || beforeLower)
	return hump || unicode.IsDigit(letter) != unicode.IsDigit(previous)
}
