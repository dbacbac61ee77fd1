package inputs

import (
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// accepts reports whether a value meets the node. A validator library would refuse the broken schemas that
// browsers accept, and cannot judge one field at a time.
func (n *node) accepts(value any) bool {
	if n.never || n.enum != nil && !slices.ContainsFunc(n.enum, func(each any) bool { return same(each, value) }) {
		return false
	}
	if len(n.alternatives) > 0 {
		met := 0
		for _, alternative := range n.alternatives {
			if alternative.accepts(value) {
				met++
			}
		}
		return met == 1 || met > 1 && !n.exclusive
	}
	if slices.ContainsFunc(n.not, func(not *node) bool { return not.accepts(value) }) {
		return false
	}
	switch v := value.(type) {
	case string:
		return n.allows("string") && n.length.holds(float64(utf8.RuneCountInString(v))) && hasFormat(n.format, v) &&
			!slices.ContainsFunc(n.patterns, func(p *pattern) bool { return !p.matches(v) })
	case json.Number:
		x, ok := number(v)
		return ok && (n.allows("number") || n.allows("integer") && x == math.Trunc(x)) && n.value.holds(x) &&
			!slices.ContainsFunc(n.multiples, func(step float64) bool { return !multiple(x, step) })
	case bool:
		return n.allows("boolean")
	case []any:
		return n.allows("array") && n.acceptsItems(v)
	case map[string]any:
		return n.allows("object") && n.acceptsMembers(v)
	}
	return n.allows("null")
}

func (n *node) acceptsItems(items []any) bool {
	seen := map[string]bool{}
	for i, item := range items {
		if !n.element(i).accepts(item) {
			return false
		}
		if n.unique {
			seen[diff.Encode(item)] = true
		}
	}
	return n.count.holds(float64(len(items))) && (!n.unique || len(seen) == len(items))
}

func (n *node) acceptsMembers(object map[string]any) bool {
	for name, value := range object {
		if !n.member(name).accepts(value) {
			return false
		}
	}
	return n.members.holds(float64(len(object))) && !slices.ContainsFunc(n.names, func(name string) bool {
		_, present := object[name]
		return n.required[name] && !present
	})
}

func same(a, b any) bool {
	if x, ok := number(a); ok {
		y, ok := number(b)
		return ok && x == y
	}
	return reflect.DeepEqual(a, b)
}

// multiple divides in decimal, where 0.3 is a multiple of 0.1.
func multiple(x, step float64) bool {
	a, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	b, _ := new(big.Rat).SetString(strconv.FormatFloat(step, 'g', -1, 64))
	return a.Quo(a, b).IsInt()
}

// fit returns a value in the type that the node wants, as 7 for "7", and whether the node accepts it.
func (n *node) fit(value any) (any, bool) {
	if n.accepts(value) {
		return value, true
	}
	switch v := value.(type) {
	case json.Number:
		value = v.String()
	case string:
		parsed, ok := diff.Parse(v)
		if !ok || parsed == nil {
			return nil, false
		}
		value = parsed
	default:
		return nil, false
	}
	return value, n.accepts(value)
}

// numeral writes a number without the noise of binary fractions.
func numeral(x float64) json.Number {
	if x != math.Trunc(x) {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 14, 64), 64)
	}
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return "0"
	}
	return json.Number(strconv.FormatFloat(x, 'f', -1, 64))
}
