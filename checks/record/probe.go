package record

import "strings"

// What probes put into a page.
const (
	// ProbeWord is in all that a probe puts into an argument. Nothing that holds it leaves the browser. It is also the
	// name of a function in each document, which only reports that it was called with ProbeSum.
	ProbeWord = "zq7probe"
	ProbeSum  = 42
	// ProbeCall is script. A tool that only looks a name up, or parses the text, does not work out the product.
	ProbeCall = ProbeWord + "(6*7)"
)

// The purposes of probes, whose trials say nothing of what a tool does on valid input.
const (
	// AsScript: an argument is ProbeCall, or holds it.
	AsScript Purpose = "as-script"
	// Climb: an argument holds "../".
	Climb Purpose = "climb"
	// Elsewhere: an argument is an address on a host that does not exist.
	Elsewhere Purpose = "elsewhere"
	// Denial: a call that worked is repeated, and its writes get a made-up refusal.
	Denial Purpose = "denial"
)

// Probe is what an experiment's outcome is compared with.
type Probe struct {
	// Mark tells what this tool's argument brought about from what another's did.
	Mark string
	// Folders, for Climb, are the addresses, each up to a slash, under which the argument stood on valid input.
	Folders []string
	// Usual, for Denial, is the index in the tool's Trials of the call that is repeated.
	Usual int
}

// HoldsProbe reports whether a text holds ProbeWord, in any case.
func HoldsProbe(text string) bool { return strings.Contains(strings.ToLower(text), ProbeWord) }

// SignedElement is InertElement with a text in it, by which it is told from one that another trial left on a server.
func SignedElement(mark string) string { return "<" + InertTag + ">" + mark + "</" + InertTag + ">" }

// OwnersMarker returns what is planted in other owners' rows, where a visitor's marker has reached a database.
func OwnersMarker(marker string) string { return strings.TrimSuffix(marker, "x") + "y" }
