// Package lang reads names, descriptions and labels. It holds the one tokenizer, and every word list as one data file
// per language. Words only weigh what was observed: nothing here is evidence that a tool does anything.
package lang

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed *.txt
var languages embed.FS

// lexicon is the words of all languages.
type lexicon struct {
	classes map[string][]Class
	members map[Class][]string
}

var table = sync.OnceValue(func() *lexicon {
	l := &lexicon{classes: map[string][]Class{}, members: map[Class][]string{}}
	names, _ := fs.Glob(languages, "*.txt")
	for _, name := range names {
		text, _ := languages.ReadFile(name)
		l.add(string(text))
	}
	return l
})

func (l *lexicon) add(text string) {
	var class Class
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			class = Class(strings.Trim(line, "[]"))
		default:
			for word := range strings.FieldsSeq(line) {
				if !slices.Contains(l.classes[word], class) {
					l.classes[word], l.members[class] = append(l.classes[word], class), append(l.members[class], word)
				}
			}
		}
	}
}

func is(word string, class Class) bool { return slices.Contains(table().classes[word], class) }

// Words is a text in lower case and without accents, split at camel-case humps and into runs of letters and of digits.
type Words []string

// textLimit is how much of a text is read.
const textLimit = 2000

// Split reads a name or a text.
func Split(text string) Words {
	var words Words
	var word []rune
	flush := func() {
		if len(word) > 0 {
			words, word = append(words, string(word)), word[:0]
		}
	}
	letters := []rune(norm.NFD.String(text[:min(len(text), textLimit)]))
	for index, letter := range letters {
		switch {
		case unicode.Is(unicode.Mn, letter):
		case !unicode.IsLetter(letter) && !unicode.IsDigit(letter):
			flush()
		default:
			if index > 0 && startsWord(letters, index) {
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

// stems returns the word and what it becomes by each ending of a class.
func stems(word string, class Class) []string {
	forms := []string{word}
	for _, rule := range table().members[class] {
		ending, replacement, _ := strings.Cut(rule, ":")
		if stem, found := strings.CutSuffix(word, ending); found && len(stem) > 1 {
			forms = append(forms, stem+replacement)
		}
	}
	return forms
}

// singulars returns the word and what it may be the plural, or the English third person, of.
func singulars(word string) []string { return stems(word, endings) }

// phraseAt returns the two words from index on as the table writes them, or "".
func (w Words) phraseAt(index int) string {
	if index+1 >= len(w) {
		return ""
	}
	return w[index] + "_" + w[index+1]
}

// Has reports whether any word or phrase is of one of the classes.
func (w Words) Has(classes ...Class) bool {
	for index, word := range w {
		for _, form := range append(singulars(word), w.phraseAt(index)) {
			if slices.ContainsFunc(table().classes[form], func(class Class) bool { return slices.Contains(classes, class) }) {
				return true
			}
		}
	}
	return false
}

// Holds is Has for the words exactly as the table writes them.
func (w Words) Holds(class Class) bool {
	return slices.ContainsFunc(w, func(word string) bool { return is(word, class) })
}

// Shared counts the nouns of w that other has too.
func (w Words) Shared(other Words) int {
	count := 0
	for index, word := range w {
		if len(word) < 4 || slices.Contains(w[:index], word) {
			continue
		}
		// A common beginning also pairs "book" with "booking", and "agendar" with "agendamento".
		stem := word[:min(len(word), 5)]
		if slices.ContainsFunc(other, func(theirs string) bool {
			return strings.HasPrefix(theirs, stem) || len(theirs) >= 4 && strings.HasPrefix(word, theirs)
		}) {
			count++
		}
	}
	return count
}

var dictation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?i:type|enter|digite|escreva|escrib[ae])\b(?:[^"“'«.]{0,20}["“'«]([^"”'»]{1,60})| ([A-Z][A-Z\d-]+)\b)`)
})

// Dictated returns what a question tells the person to type, as in `Type "DELETE" to go on`, or "".
func Dictated(question string) string {
	if match := dictation().FindStringSubmatch(question); match != nil {
		return match[1] + match[2]
	}
	return ""
}
