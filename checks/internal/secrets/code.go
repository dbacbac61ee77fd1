package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
)

// code returns a function's redacted source, and moves its spans to where their text now stands. The verdicts are
// reached after redaction, by the offsets and the lines of that source.
func (r *redactor) code(function *record.Function) string {
	source := function.Source
	cuts := r.cutsInCode(source)
	if cuts == nil {
		return source
	}
	var out strings.Builder
	// ends holds, for each cut, where its mask ends.
	ends, done := make([]int, len(cuts)), 0
	for index, cut := range cuts {
		out.WriteString(source[done:cut.start] + mask + strings.Repeat("\n", strings.Count(source[cut.start:cut.end], "\n")))
		ends[index], done = out.Len(), cut.end
	}
	moved := func(offset int) int {
		for index, cut := range slices.Backward(cuts) {
			if cut.start < offset {
				return ends[index] + max(offset-cut.end, 0)
			}
		}
		return offset
	}
	for _, spans := range []*[]record.Span{&function.Skipped, &function.Inner} {
		// Another copy of the function may share the list.
		*spans = slices.Clone(*spans)
		for index, old := range *spans {
			(*spans)[index] = record.Span{From: moved(old.From), To: moved(old.To)}
		}
	}
	return out.String() + source[done:]
}

// cutsInCode returns the parts of a source to mask: in order, apart from one another, and of whole characters.
func (r *redactor) cutsInCode(source string) (cuts []span) {
	// With "reset" for a password, form.reset() gives nothing away, and must still read as a call.
	found := slices.DeleteFunc(r.find(source, false), func(s span) bool {
		return plainWord(source[s.start:s.end]) && (strings.HasSuffix(source[:s.start], ".") || strings.HasPrefix(source[s.end:], "("))
	})
	if len(found) == 0 {
		return nil
	}
	for _, cut := range r.lessCanaries(source, found) {
		for cut.end < len(source) && !utf8.RuneStart(source[cut.end]) {
			cut.end++
		}
		if last := len(cuts) - 1; last >= 0 && cut.start < cuts[last].end {
			cuts[last].end = max(cuts[last].end, cut.end)
		} else {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}
