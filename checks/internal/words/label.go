package words

import (
	"strings"

	"github.com/org/webmcp-check/checks/evidence"
)

// Meaning returns what a button's label plainly says, if anything.
func Meaning(label string) evidence.Meaning {
	w := Split(label)
	if len(w) == 0 {
		if strings.ContainsAny(label, "×✕✖✗") {
			return evidence.Closes
		}
		return ""
	}
	begins := func(class Class) bool { return is(w[0], class) || is(w.phraseAt(0), class) }
	switch {
	case begins(refuses), len(w) == 1 && begins(refusesAlone):
		return evidence.Refuses
	case begins(closes) && (len(w) == 1 || w[1:].Has(View, Screen) || is(w.phraseAt(0), closes)):
		return evidence.Closes
	// "Continue shopping" leaves a receipt.
	case begins(agrees) && (len(w) == 1 || !strings.HasPrefix(w[0], "continu")):
		return evidence.Agrees
	}
	return ""
}

// Acts reports whether a label names something consequential, as "Pay now" and "Place order" do.
func Acts(label string) bool {
	verb, _ := Verb(label)
	return verb == Act || verb == Destroy || verb == Commit
}
