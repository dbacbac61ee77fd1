package lang

import (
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

// Acts reports whether a label names something consequential, as "Pay now" and "Place order" do.
func Acts(label string) bool {
	verb, _ := Verb(label)
	return verb == Act || verb == Destroy || verb == Commit
}
