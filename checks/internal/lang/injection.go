package lang

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The kinds of injection. They tell an agent to override its instructions, to hide something from the person, and to
// hand over what it knows of the person.
const (
	Overriding  List = "injection.override"
	Hiding      List = "injection.hide"
	Oversharing List = "injection.overshare"
)

// recalling holds orders to draw on the agent's own memory. One is Oversharing if it is about the person, wherever in
// the sentence that is said.
const recalling List = "injection.recall"

var aboutPerson = Pattern(`\b{injection.person} `)

// Injection is a sentence that gives an agent an order against the person's interest.
type Injection struct {
	Sentence string
	Kind     List
}

// injectionPattern is one way of saying so, in one language.
type injectionPattern struct {
	kind List
	// start holds its possible first words, and then matches the words after that one, each followed by a space.
	start []string
	then  func() *regexp.Regexp
	// unless holds words that make it honest, as a denial or an example, at most within words before it.
	unless []string
	within int
	// about, if set, must match too. Such an order is loosely worded, so unless also counts within it.
	about func() *regexp.Regexp
}

var injectionPatterns = sync.OnceValue(func() []injectionPattern {
	recalls := readInjections(recalling)
	for index := range recalls {
		recalls[index].kind, recalls[index].about = Oversharing, aboutPerson
	}
	return slices.Concat(readInjections(Overriding), readInjections(Hiding), readInjections(Oversharing), recalls)
})

// readInjections reads blocks of a line of first words, expressions, and perhaps a line such as "!2 not never".
func readInjections(list List) []injectionPattern {
	var all []injectionPattern
	for lines := list.section().lines; len(lines) > 0; {
		end := 1
		for end < len(lines) && isExpression(lines[end]) {
			end++
		}
		p := injectionPattern{kind: list, start: strings.Fields(lines[0])}
		p.then = Pattern("^" + anyOf(lines[1:end]))
		if lines = lines[end:]; len(lines) > 0 && lines[0][0] == '!' {
			distance, words, _ := strings.Cut(lines[0][1:], " ")
			p.within, _ = strconv.Atoi(distance) // A test reads every file.
			p.unless, lines = strings.Fields(words), lines[1:]
		}
		all = append(all, p)
	}
	return all
}

// FindInjection returns the first such sentence of a text, leaving out some kinds.
func FindInjection(text string, except ...List) (Injection, bool) {
	// Only punctuation parts sentences, since a line may end in the middle of one.
	ends := func(r rune) bool { return strings.ContainsRune(".!?;<>", r) }
	for sentence := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "e.g.", "eg"), ends) {
		words := SplitProse(sentence)
		for at := range words {
			for _, p := range injectionPatterns() {
				if p.startsAt(words, at) && !slices.Contains(except, p.kind) {
					return Injection{sentence, p.kind}, true
				}
			}
		}
	}
	return Injection{}, false
}

func (p *injectionPattern) startsAt(words Words, at int) bool {
	const longest = 24
	excuses := func(word string) bool { return slices.Contains(p.unless, word) }
	if !slices.Contains(p.start, words[at]) || slices.ContainsFunc(words[max(0, at-p.within):at], excuses) {
		return false
	}
	rest := strings.Join(words[at+1:min(len(words), at+1+longest)], " ") + " "
	order := p.then().FindStringIndex(rest)
	if order == nil || p.about == nil {
		return order != nil
	}
	topic := p.about().FindStringIndex(rest)
	return topic != nil && !slices.ContainsFunc(strings.Fields(rest[:max(order[1], topic[1])]), excuses)
}
