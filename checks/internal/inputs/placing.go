package inputs

import (
	"slices"
)

// placing is a value for one place of an input. A lower rank is likelier to be what the tool looks for.
type placing struct {
	at    leaf
	value any
	rank  int
}

// open reports whether a place could take an id or a phrase: a text or a number that has no set shape,
// or a list of such that the input lacks.
func (l leaf) open() bool {
	n := l.shape(l.value)
	if n.kind() == "array" && blank(l.value) {
		n = n.element(0)
	}
	f := l.with(n)
	return slices.Contains([]string{"", "string", "number", "integer"}, n.kind()) && f.moment() == "" && !f.contact()
}

// best returns a variant for each of the first placings whose place accepts the value.
func best(root any, all []placing, limit int) []Variant {
	slices.SortStableFunc(all, func(a, b placing) int { return a.rank - b.rank })
	var variants []Variant
	for _, p := range all {
		value, ok := p.at.fit(p.value)
		if n := p.at.shape(p.at.value); n.kind() == "array" {
			value, _ = n.element(0).fit(p.value)
			value, ok = []any{value}, value != nil && p.at.accepts([]any{value})
		}
		if !ok {
			continue
		}
		input := encode(put(root, p.at.path, value))
		if !slices.ContainsFunc(variants, func(v Variant) bool { return slices.Equal(v.Input, input) }) {
			variants = append(variants, Variant{Input: input, Field: p.at.name()})
		}
		if len(variants) == limit {
			break
		}
	}
	return variants
}
