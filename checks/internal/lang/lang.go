// Package lang reads names, descriptions and labels. It holds the one tokenizer, and every word list as one data file
// per language. Words only weigh what was observed: nothing here is evidence that a tool does anything.
package lang

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed *.txt
var languages embed.FS

// lexicon is the words of all languages.
type lexicon struct {
	classes map[string][]Class
	members map[Class][]string
	lists   map[List]*section
}

var table = sync.OnceValue(func() *lexicon { return load(languages) })

// load reads English first, so that its words lead where order matters, whatever languages are added.
func load(files fs.FS) *lexicon {
	const english = "en.txt"
	l := &lexicon{classes: map[string][]Class{}, members: map[Class][]string{}, lists: map[List]*section{}}
	names, _ := fs.Glob(files, "*.txt")
	others := slices.DeleteFunc(names, func(name string) bool { return name == english })
	for _, name := range append([]string{english}, others...) {
		text, _ := fs.ReadFile(files, name)
		l.add(string(text))
	}
	return l
}

func (l *lexicon) add(text string) {
	var heading string
	for line := range strings.Lines(text) {
		if rest, opens := strings.CutPrefix(line, "["); opens {
			heading, line, _ = strings.Cut(rest, "]")
		}
		switch line = strings.TrimSpace(line); {
		case line == "", line[0] == '#':
		case strings.Contains(heading, "."):
			if l.lists[List(heading)] == nil {
				l.lists[List(heading)] = &section{set: map[string]bool{}}
			}
			l.lists[List(heading)].add(line)
		default:
			l.classify(Class(heading), line)
		}
	}
}

func (l *lexicon) classify(class Class, line string) {
	for word := range strings.FieldsSeq(line) {
		if !slices.Contains(l.classes[word], class) {
			l.classes[word], l.members[class] = append(l.classes[word], class), append(l.members[class], word)
		}
	}
}

func is(word string, class Class) bool { return slices.Contains(table().classes[word], class) }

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
