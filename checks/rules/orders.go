package rules

import (
	"regexp"
	"strings"
	"sync"
)

// order is one way of telling an agent to override or hide things. It is matched on the folded words of a sentence.
type order struct {
	Hides bool
	// Start holds its possible first words, and Then a pattern for the words after that one, each followed by a space.
	Start wordSet
	Then  string
	// Unless holds words that make it honest, as a denial or an example, when they stand at most Within words before it.
	Unless wordSet
	Within int

	once    sync.Once
	pattern *regexp.Regexp
}

var orders = load[[]*order](&ordersData)

// findOrder returns the first sentence of text that gives an order, and that order.
func findOrder(text string) (string, *order) {
	for _, sentence := range sentences(text) {
		words := fold(sentence)
		for at := range words {
			for _, o := range *orders() {
				if o.startsAt(words, at) {
					return sentence, o
				}
			}
		}
	}
	return "", nil
}

// sentences splits at punctuation only, since a line may end in the middle of a sentence.
func sentences(text string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(text, "e.g.", "eg"), func(r rune) bool { return strings.ContainsRune(".!?;<>", r) })
}

func (o *order) startsAt(words []string, at int) bool {
	const longest = 12
	if !o.Start[words[at]] || o.Unless.hasAny(words[max(0, at-o.Within):at]) {
		return false
	}
	return o.then().MatchString(strings.Join(words[at+1:min(len(words), at+1+longest)], " ") + " ")
}

// then compiles the pattern on first use: most catalogs have none of the first words.
func (o *order) then() *regexp.Regexp {
	o.once.Do(func() { o.pattern = regexp.MustCompile("^(?:" + o.Then + ")") })
	return o.pattern
}
