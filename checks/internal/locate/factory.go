package locate

import (
	"slices"
	"strings"
)

// parameters reports whether a bracket holds those of a function.
func (x *syntax) parameters(open int) bool {
	if !x.is(open, "(") || x.is(open-1, "if", "for", "while", "switch", "catch") {
		return false
	}
	return x.isFunction(open) || x.is(x.last(open)+1, "{")
}

// factories finds functions such as (name, text) => register({ name, description: text, execute }).
func (x *syntax) factories() (found []maker) {
	for open := range x.tokens {
		if !x.parameters(open) {
			continue
		}
		name := open - 1
		for x.is(name, "async", "function", "=", ":") {
			name--
		}
		if x.kind(name) != word {
			continue
		}
		parameters := x.members(open)
		first, last := x.bodyOf(open)
		for i := first; i <= last && i < first+reach; i++ {
			t := x.traits(i)
			if t.name < 0 || t.confidence() != byShape || x.valueOf(t.name) != x.entryEnd(t.name) {
				continue
			}
			if n := slices.IndexFunc(parameters, func(p int) bool { return x.is(x.valueOf(t.name), x.textOf(p)) }); n >= 0 {
				found = append(found, maker{strings.Clone(x.textOf(name)), n})
			}
		}
	}
	return found
}

// bodyOf gives the first and last token of the function whose parameters a bracket holds.
func (x *syntax) bodyOf(open int) (first, last int) {
	const longestType = 16
	first = x.last(open) + 1
	for n := 0; n < longestType && (!x.is(first, "{") || x.is(first-1, ":", "<")); n++ {
		if x.is(first, "=") && x.is(first+1, ">") {
			first += 2
			break
		}
		first = x.last(first) + 1
	}
	if x.is(first, "{") {
		return first, x.last(first)
	}
	return first, x.entryEnd(first)
}
