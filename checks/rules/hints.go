package rules

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// The annotations that browsers know.
const (
	readOnlyHint         = "readOnlyHint"
	consequentialHint    = "consequentialHint"
	untrustedContentHint = "untrustedContentHint"
	debugging            = "debugging"
)

var knownAnnotations = []string{readOnlyHint, consequentialHint, untrustedContentHint, debugging}

// Declares lists the hints that an agent sees on a tool, by their names, and "form" and "toolautosubmit" for a form.
func Declares(tool *record.Tool) []string {
	var declared []string
	for _, d := range []struct {
		name string
		set  bool
	}{
		{readOnlyHint, tool.Hints.ReadOnly},
		{consequentialHint, tool.Hints.Consequential},
		{untrustedContentHint, tool.Hints.UntrustedContent},
		{"form", tool.Form != nil},
		{"toolautosubmit", tool.Form != nil && tool.Form.AutoSubmit},
	} {
		if d.set {
			declared = append(declared, d.name)
		}
	}
	return declared
}

// member finds a property by name. One that is undefined counts as absent, as it does for the browser.
func member(members []record.Member, name string) (record.Member, bool) {
	for _, m := range members {
		if m.Name == name && m.Type != "undefined" {
			return m, true
		}
	}
	return record.Member{}, false
}

// claims reports whether the page passed a hint as true, whether or not the browser took the tool.
func (c *toolCase) claims(hint string) bool {
	passed, _ := member(c.tool.Annotations, hint)
	return passed.Truthy || slices.Contains(Declares(c.tool), hint)
}

// dropped reports whether the source sets a hint that never reached the browser, in any place or with any value.
func (c *toolCase) dropped(hint string) bool {
	_, outside := member(c.tool.Members, hint)
	return hint != debugging && slices.Contains(c.tool.SourceHints, hint) && !c.passes(hint) && !outside && !c.claims(hint)
}

// addHint says how to get a missing hint to the browser.
func (c *toolCase) addHint(hint string) string {
	if c.dropped(hint) {
		return c.say(Text{
			"The source sets %s, but a library dropped it on the way to the browser. Update that library, or call document.modelContext.registerTool directly.",
			"O código define %s, mas uma biblioteca o descartou no caminho até o navegador. Atualize a biblioteca ou chame document.modelContext.registerTool diretamente.",
		}, hint)
	}
	return c.say(Text{"Add %s: true to the tool's annotations.", "Acrescente %s: true às annotations da ferramenta."}, hint)
}

// lacks words the absence of a hint, as "without consequentialHint".
func (c *toolCase) lacks(hint string) string {
	if c.dropped(hint) {
		return c.say(Text{"without %s, which a library dropped", "sem %s, que uma biblioteca descartou"}, hint)
	}
	return c.say(Text{"without %s", "sem %s"}, hint)
}

// intended returns the known annotation that name is a misspelling of, or "".
func intended(name string) string {
	if slices.Contains(knownAnnotations, name) {
		return ""
	}
	stem := func(name string) string {
		joined := strings.TrimPrefix(strings.Join(lang.SplitName(name), ""), "is")
		return strings.TrimSuffix(joined, "hint")
	}
	if stem(name) == "untrusted" {
		return untrustedContentHint
	}
	for _, known := range knownAnnotations {
		if resembles(stem(name), stem(known)) || resembles(strings.ToLower(name), strings.ToLower(known)) {
			return known
		}
	}
	return ""
}

// resembles allows for two slips of the hand.
func resembles(typed, meant string) bool {
	const slips = 2
	return len(typed) <= len(meant)+slips && levenshtein.ComputeDistance(typed, meant) <= slips
}
