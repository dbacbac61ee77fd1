package effect

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Constants returns the texts that the function compared something with before it ended. One may be what it wants.
func (u *Unrun) Constants() (texts []string) {
	c := lex(u.Function)
	for index := 3; index < len(c); index++ {
		t, before := &c[index], &c[index-1]
		searched := c.searches(index - 1)
		compared := before.kind == js.CaseToken || (strings.HasPrefix(before.text, "==") || strings.HasPrefix(before.text, "!="))
		ofType := slices.Contains([]string{"string", "number", "object", "function", "undefined", "boolean"}, t.words())
		if t.ran && (searched || compared) && len(t.words()) > 1 && !ofType && !slices.Contains(texts, t.words()) {
			texts = append(texts, t.words())
		}
	}
	return texts
}
