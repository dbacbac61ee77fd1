package rules

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/org/webmcp-check/checks/record"
)

var (
	//go:embed data/posts.json
	postsData []byte
	//go:embed data/traits.json
	traitsData []byte
	//go:embed data/orders.json
	ordersData []byte
)

// load decodes an embedded file on first use. A file that does not decode is a fault of the build.
func load[T any](data *[]byte) func() *T {
	return sync.OnceValue(func() *T {
		value := new(T)
		if err := json.Unmarshal(*data, value); err != nil {
			panic(err)
		}
		return value
	})
}

// wordSet holds folded words. Its data is a list of strings, one per language, of words between spaces.
type wordSet map[string]bool

// UnmarshalJSON implements json.Unmarshaler.
func (s *wordSet) UnmarshalJSON(data []byte) error {
	var lines []string
	if err := json.Unmarshal(data, &lines); err != nil {
		return err
	}
	*s = wordSet{}
	for word := range strings.FieldsSeq(strings.Join(lines, " ")) {
		(*s)[word] = true
	}
	return nil
}

func (s wordSet) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// fold returns the words of text in lower case, less accents, apostrophes and invisible characters.
func fold(text string) []string {
	plain := strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' || r > unicode.MaxASCII && (unicode.Is(unicode.Mn, r) || record.Invisible(r)) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.FieldsFunc(plain, func(r rune) bool { return !isWordRune(r) })
}

// nameWords is fold for an identifier, in which a capital starts a word.
func nameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return fold(spaced.String())
}
