// Package words reads names, descriptions and labels through one table of English, Portuguese and Spanish words.
// Words only weigh what was observed: nothing here is evidence that a tool does anything.
package words

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Class is a heading of the table.
type Class string

// The classes; words.txt says what each holds.
const (
	Read    Class = "read"
	Show    Class = "show"
	Act     Class = "act"
	Destroy Class = "destroy"
	Remove  Class = "remove"
	Create  Class = "create"
	Edit    Class = "edit"
	Commit  Class = "commit"

	Deal      Class = "deal"
	Dispatch  Class = "dispatch"
	Record    Class = "record"
	Holding   Class = "holding"
	View      Class = "view"
	Screen    Class = "screen"
	Log       Class = "log"
	Amount    Class = "amount"
	Tracker   Class = "tracker"
	Permanent Class = "permanent"
	Approve   Class = "approve"
	Safeguard Class = "safeguard"
	Success   Class = "success"
	Leave     Class = "leave"
	Done      Class = "done"
	Declined  Class = "declined"
	Awaiting  Class = "awaiting"

	handover     Class = "handover"
	agrees       Class = "agrees"
	refuses      Class = "refuses"
	refusesAlone Class = "refuses-alone"
	closes       Class = "closes"
)

//go:embed words.txt
var tableText string

var table = sync.OnceValue(func() map[string][]Class {
	classes := map[string][]Class{}
	var class Class
	for line := range strings.Lines(tableText) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			class = Class(strings.Trim(line, "[]"))
		default:
			for word := range strings.FieldsSeq(line) {
				classes[word] = append(classes[word], class)
			}
		}
	}
	return classes
})

func is(word string, class Class) bool { return slices.Contains(table()[word], class) }

// Words is a text in lower case and without accents, split at everything but letters and at camel-case humps.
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
		case !unicode.IsLetter(letter):
			flush()
		default:
			if unicode.IsUpper(letter) && index > 0 &&
				(unicode.IsLower(letters[index-1]) || index+1 < len(letters) && unicode.IsLower(letters[index+1])) {
				flush()
			}
			word = append(word, unicode.ToLower(letter))
		}
	}
	flush()
	return words
}

// singulars returns the word and what it may be the plural, or the English third person, of.
func singulars(word string) []string {
	forms := []string{word}
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"oes", "ao"}, {"ns", "m"}} {
		if stem, found := strings.CutSuffix(word, ending[0]); found && len(stem) > 1 {
			forms = append(forms, stem+ending[1])
		}
	}
	return forms
}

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
			if slices.ContainsFunc(table()[form], func(class Class) bool { return slices.Contains(classes, class) }) {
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
