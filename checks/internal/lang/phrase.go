package lang

import (
	"slices"
	"strings"
)

var verbClasses = []Class{Destroy, Act, Guard, Operate, Remove, Commit, Create, Edit, Show, Read}

// Phrase is a name or a clause, read as a verb with its objects.
type Phrase struct {
	// Class is that of the verb, or empty if there is none.
	Class Class
	// Verb is as the language files write it.
	Verb string
	// Objects are all the other words, and Lead is how many of them stand before the verb.
	Objects Words
	Lead    int
}

// Is reports whether the verb stands under a class, whichever of them it was taken for.
func (p Phrase) Is(class Class) bool { return is(p.Verb, class) }

// Writes reports whether the verb changes more than what is shown.
func (p Phrase) Writes() bool { return p.Class != "" && p.Class != Read && p.Class != Show }

// Weighty reports whether the verb alone names something consequential, as those of "Pay now" and "Place order" do.
func (p Phrase) Weighty() bool { return p.Class == Act || p.Class == Destroy || p.Class == Commit }

// verbAt reads the verb that starts at index, with the words after it. Inflected allows "Books" and "Paga".
func (w Words) verbAt(index int, inflected bool) Phrase {
	forms := []string{w[index]}
	if inflected {
		forms = append(singulars(w[index]), stems(w[index], verbEndings)...)
	}
	// A phrase of two words comes before its first word.
	for length := min(2, len(w)-index); length > 0; length-- {
		for _, form := range forms {
			verb := strings.Join(append([]string{form}, w[index+1:index+length]...), "_")
			// "Returns order" tells of an output, where "return order" sends goods back.
			if length == 2 && inflected && is(form, Read) {
				continue
			}
			if at := slices.IndexFunc(verbClasses, func(class Class) bool { return is(verb, class) }); at >= 0 {
				return Phrase{Class: verbClasses[at], Verb: verb, Objects: w[index+length:]}
			}
		}
	}
	return Phrase{Objects: w[index+1:]}
}

// Parse reads a name by its first verb.
func Parse(name string) Phrase {
	all := Split(name)
	for index := range all {
		phrase := all.verbAt(index, false)
		if phrase.Class == "" {
			continue
		}
		// In "order_status" and "post_delete" the first word is a noun.
		if after := len(phrase.Objects); after > 0 && phrase.Is(NounToo) {
			last := all.verbAt(len(all)-1, false)
			if last.Class == Read && phrase.Class == Act && !last.Is(NounToo) || after == 1 && last.Writes() && !last.Is(NounToo) {
				last.Objects, last.Lead = all[:len(all)-1], len(all)-1
				return last
			}
		}
		phrase.Objects, phrase.Lead = slices.Concat(all[:index], phrase.Objects), index
		return phrase
	}
	return Phrase{Objects: all}
}

func firstSentence(text string) string {
	for _, end := range []string{". ", "\n", "; ", " - ", " — ", "("} {
		text, _, _ = strings.Cut(text, end)
	}
	return text
}

// clauses splits a sentence where another verb of the same subject may start, and drops the adverbs before the verbs.
func clauses(sentence string) []Words {
	var all []Words
	var clause Words
	for _, word := range Split(sentence) {
		switch {
		case is(word, conjunction) && clause.Has(handover):
			return append(all, clause)
		case is(word, conjunction) && len(clause) > 0:
			all, clause = append(all, clause), nil
		case len(clause) > 0 || !is(word, conjunction) && !isAdverb(word):
			clause = append(clause, word)
		}
	}
	if len(clause) > 0 {
		all = append(all, clause)
	}
	return all
}

func isAdverb(word string) bool {
	return len(stems(word, adverbEndings)) > 1 && Words{word}.verbAt(0, false).Class == ""
}
