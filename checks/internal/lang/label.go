package lang

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// Meaning returns what a button's label plainly says, if anything.
func Meaning(label string) record.Meaning {
	w := Split(label)
	if len(w) == 0 {
		if strings.ContainsAny(label, "×✕✖✗") {
			return record.Closes
		}
		return ""
	}
	begins := func(class Class) bool { return is(w[0], class) || is(w.phraseAt(0), class) }
	switch {
	case begins(refuses), len(w) == 1 && begins(refusesAlone):
		return record.Refuses
	case begins(closes) && (len(w) == 1 || w[1:].Has(View, Screen) || is(w.phraseAt(0), closes)):
		return record.Closes
	// "Continue shopping" leaves a receipt.
	case begins(agrees) && (len(w) == 1 || !strings.HasPrefix(w[0], "continu")):
		return record.Agrees
	}
	return ""
}

var quoted = Pattern(`["“'«‘]([^"”'»’]{1,60})["”'»’]`)

// Dictated returns what a question may want typed, the likeliest first: "Juniper" for "Type Juniper to confirm",
// and then whatever it quotes.
func Dictated(question string) []string {
	const longest = 5
	var guesses []string
	tokens := strings.Fields(question)
	isOf := func(class Class) func(string) bool {
		return func(token string) bool { return Split(token).Holds(class) }
	}
	if at := slices.IndexFunc(tokens, isOf(dictate)); at >= 0 {
		after := tokens[at+1:]
		if match := quoted().FindStringSubmatch(strings.Join(after[:min(len(after), 2*longest)], " ")); match != nil {
			guesses = append(guesses, match[1])
		}
		if end := slices.IndexFunc(after, isOf(dictateEnd)); end >= 0 {
			after = after[:end]
		}
		// In "type the name Juniper" only the last word is meant.
		for start := 0; start < len(after) && len(after) <= longest; start++ {
			guesses = append(guesses, strings.Trim(strings.Join(after[start:], " "), `.:,"“”'`))
		}
	}
	for _, match := range quoted().FindAllStringSubmatch(question, longest) {
		guesses = append(guesses, match[1])
	}
	return slices.Compact(guesses)
}
