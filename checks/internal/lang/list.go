package lang

import (
	"slices"
	"strings"
)

// List is a heading with a dot in the language files, such as "argument.id". Unlike a Class it is declared
// beside its use, and its words match exactly as they are written.
type List string

// section holds what all languages have under one List.
type section struct {
	lines, members []string
	set            map[string]bool
}

func (s *section) add(line string) {
	if last := len(s.lines) - 1; last >= 0 && s.lines[last][0] == '/' && !isExpression(s.lines[last]) {
		s.lines[last] += " " + line
		return
	}
	s.lines = append(s.lines, line)
	for word := range strings.FieldsSeq(line) {
		if line[0] != '/' && !s.set[word] {
			s.set[word], s.members = true, append(s.members, word)
		}
	}
}

func isExpression(line string) bool {
	return len(line) > 1 && line[0] == '/' && line[len(line)-1] == '/'
}

func (l List) section() *section {
	if s := table().lists[l]; s != nil {
		return s
	}
	return &section{}
}

// Has reports whether any language lists the word.
func (l List) Has(word string) bool { return l.section().set[word] }

// Any reports whether any of the words is listed.
func (l List) Any(words []string) bool { return slices.ContainsFunc(words, l.Has) }

// Ends reports whether the last one, two or three words, joined, are listed: "myAccessToken" ends in "accesstoken".
func (l List) Ends(words []string) bool {
	for count := 1; count <= min(3, len(words)); count++ {
		if l.Has(strings.Join(words[len(words)-count:], "")) {
			return true
		}
	}
	return false
}

// Members returns the words in the order of the files, English first. The caller must not change them.
func (l List) Members() []string { return l.section().members }

const plurals List = "word.plural"

// Singular returns the one likeliest singular of a word, by the longest ending that fits, for use as a key.
func Singular(word string) string {
	// Short words such as "gas" and "mes" change only by an ending that is the whole word.
	const shortest = 4
	singular, longest := word, 0
	for _, rule := range plurals.Members() {
		ending, replacement, _ := strings.Cut(rule, ":")
		stem, found := strings.CutSuffix(word, ending)
		if found && len(ending) > longest && (len(word) >= shortest || stem == "" && len(replacement) > 1) {
			singular, longest = stem+replacement, len(ending)
		}
	}
	return singular
}
