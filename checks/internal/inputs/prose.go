package inputs

import (
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

var (
	idInProse = lang.Pattern(`\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b|` +
		`\b[A-Za-z]{1,12}(?:[-_][A-Za-z0-9]+)*[-_]?\d[A-Za-z0-9_-]*\b|\b[A-Z]{2,5}-[A-Z0-9]{3,}\b|#\w+`)
	// labelled matches "id: x", "Order ID = x" and "(sku x)".
	labelled = lang.Pattern(`(?i)\b({phrase.id-label}|[a-z]+_?id)(?:\s*[:=]\s*["'#]?|\s+["'#])` +
		`([\pL\d][\pL\d_.-]*[\pL\d]|[\pL\d])|[(\[](id|sku) ([\w-]+)`)
	listed = lang.Pattern(`^\s*(?:[-*•]|\d+[.)])\s+\**([^:(|,*\[—–]{2,60}?)\**\s*(?:[:(|,\[—–]| - |$)`)
)

// prose takes ids, dates, times, quoted values and the heads of list items from text, line by line.
func (h *harvester) prose(text string, parent []string, in *object) {
	for line := range strings.Lines(head(text, 32*maxProse)) {
		if line = head(strings.TrimSpace(line), 4*maxProse); h.tainted(line) {
			continue
		}
		at := in.child()
		for _, m := range labelled().FindAllStringSubmatch(line, maxElements) {
			if name := words(m[1] + m[3]); idWords.Any(name) {
				h.take(m[2]+m[4], name, parent, at)
			}
		}
		for _, id := range idInProse().FindAllString(line, maxElements) {
			h.take(strings.TrimPrefix(id, "#"), []string{"id"}, parent, at)
		}
		for _, moment := range momentInProse().FindAllString(line, maxElements) {
			h.take(moment, nil, parent, at)
		}
		for _, name := range quoted(line) {
			h.take(name, []string{"name"}, parent, at)
		}
		if m := listed().FindStringSubmatch(line); m != nil {
			h.take(m[1], []string{"name"}, parent, at)
		}
	}
}
