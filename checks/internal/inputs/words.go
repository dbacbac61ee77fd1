package inputs

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	idWords     lang.List = "argument.id"
	nameWords   lang.List = "argument.name"
	numberWords lang.List = "argument.number"
	stopWords   lang.List = "argument.particle"
	readVerbs   lang.List = "argument.verb.read"
	unsureVerbs lang.List = "argument.verb.unsure"
	editVerbs   lang.List = "argument.verb.edit"
	createVerbs lang.List = "argument.verb.create"
	removeVerbs lang.List = "argument.verb.remove"
)

// words returns the words of a name or a text in the singular: "orderIDs" gives order, id.
func words(text string) []string {
	list := lang.SplitName(text)
	for i, word := range list {
		list[i] = lang.Singular(word)
	}
	return list
}

// keyWords is words for a name that a page chose, and so may be of any length.
func keyWords(key string) []string { return words(head(key, maxValue)) }

// nouns returns the words that say what a name is about: no verbs, no particles, and neither "id" nor "name".
func nouns(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(word string) bool {
		return stopWords.Has(word) || idWords.Has(word) || nameWords.Has(word)
	})
}

// subject returns the nouns of a tool's name, less its verb.
func subject(name string) []string {
	list := words(name)
	if i := slices.IndexFunc(list, isVerb); i >= 0 {
		list = slices.Delete(list, i, i+1)
	}
	return nouns(list)
}

func isVerb(word string) bool {
	return readVerbs.Has(word) || editVerbs.Has(word) || createVerbs.Has(word) || removeVerbs.Has(word)
}

func shared(a, b []string) int {
	count := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			count++
		}
	}
	return count
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// head returns the first n bytes of a text, less a character cut in half.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "")
}
