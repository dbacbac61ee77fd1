package locate

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// aboutAPI reports whether a failure may come from a use of modelContext.
func (t *target) aboutAPI() bool {
	return t.withoutAPI || containsAny(t.failure.Message, "Tool", "Context")
}

// thrownText is an error's message less the name of its class, as in "Uncaught RangeError: ".
func thrownText(message string) string {
	class, text, ok := strings.Cut(message, ": ")
	if ok && (strings.HasSuffix(class, "Error") || strings.HasSuffix(class, "Exception")) {
		return text
	}
	return message
}

// findThrow looks for the new Error(…) that has a failure's message.
func (e *examination) findThrow(t *target, h *hits) {
	for _, at := range h[descriptionStart] {
		i := e.at(at.start)
		if call := e.parent(i); e.isString(i) && !e.built && strings.HasSuffix(e.callee(call), "Error") {
			e.offer(t, spelling{weight: certain, name: e.wholeSpan(e.lineAt(int(e.token(call).start))), object: -1})
		}
	}
}

// failureCandidates gives the line that threw, if it is known. In a bundle without a map, that is taken to be the only
// line that makes an error with this message, or else the nearest use of the API's method that the message names.
func (s *search) failureCandidates(t *target, points map[record.Position][]point) (found []candidate) {
	if src, line := s.firstOwn(t.failure.Stack, points); src != nil {
		if found = []candidate{{place: src.wholeLine(line)}}; !isBuilt(src) {
			return found
		}
	}
	if c := t.candidates; len(c) == 1 || len(c) > 1 && c[0].score > c[1].score {
		return c[:1]
	}
	if i := slices.IndexFunc(s.definitions, func(d definition) bool {
		// modelContext?.registerTool(…) survives a browser without the API, but not one that lacks only the method.
		guarded := t.withoutAPI && strings.Contains(d.place.Source, "?."+d.method)
		return d.method != "" && strings.Contains(t.failure.Message, d.method) && !guarded
	}); i >= 0 && t.aboutAPI() {
		return []candidate{s.definitions[i].candidate}
	}
	return found
}
