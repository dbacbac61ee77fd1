package inputs

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// Variant is an input that departs from another for a purpose.
type Variant struct {
	Input json.RawMessage
	// Field names the changed field, as "items[].sku", or several parted by ", ".
	// Breach, from Forbidden, is the broken constraint as the schema writes it, such as "minimum: 2".
	Field, Breach string
}

const (
	maxForbidden = 3
	// maxAlone is for how many fields WithText adds a variant of their own.
	maxAlone = 3
)

// breach is a value that breaks one constraint. A lower order makes a more telling trial.
type breach struct {
	order int
	value any
	note  string
	at    leaf
}

// Forbidden returns up to three variants that each break one stated constraint in one field:
// bounds first, then enums, lengths and patterns, and types last.
func (s *Spec) Forbidden(input json.RawMessage) []Variant {
	root := decode(input)
	var all []breach
	for _, l := range s.leaves(root) {
		if _, special := l.modest(); !special && l.scalar() && !l.never {
			all = append(all, breaches(l)...)
		}
	}
	slices.SortStableFunc(all, func(a, b breach) int { return a.order - b.order })
	var variants []Variant
	for _, b := range first(all, MaxCandidates) {
		if broken := put(root, b.at.path, b.value); len(variants) < maxForbidden && !s.root.accepts(broken) {
			variants = append(variants, Variant{Input: encode(broken), Field: b.at.name(), Breach: b.note})
		}
	}
	return variants
}

func breaches(l leaf) []breach {
	n := l.shape(l.value)
	var found []breach
	add := func(order int, value any, keyword, limit string) {
		if !l.accepts(value) {
			found = append(found, breach{order, value, keyword + ": " + head(limit, 60), l})
		}
	}
	kind := n.kind()
	numeric := kind == "number" || kind == "integer"
	// Libraries write the range of safe integers as bounds, which no author means as a constraint.
	const unbounded = 1 << 52
	if low := n.value.low; numeric && math.Abs(low) < unbounded {
		// Zero is passed over: code often reads it as "not given" or "remove".
		below := math.Ceil(low) - 1
		if below == 0 {
			below = -1
		}
		add(0, numeral(below), bound("minimum", n.value.openLow), numeral(low).String())
	}
	if high := n.value.high; numeric && math.Abs(high) < unbounded {
		add(0, numeral(math.Floor(high)+1), bound("maximum", n.value.openHigh), numeral(high).String())
	}
	if len(n.enum) > 0 {
		if _, ok := n.enum[0].(string); ok {
			add(1, "not-listed", "enum", diff.Encode(first(n.enum, 8)))
		} else if _, ok := number(n.enum[0]); ok {
			add(1, json.Number("7919"), "enum", diff.Encode(first(n.enum, 8)))
		}
		return found
	}
	text, _ := l.value.(string)
	if kind == "string" && n.length.high < MaxInput/2 && n.patterns == nil {
		add(2, resize(text, interval{low: n.length.high + 1, high: math.Inf(1)}), "maxLength", numeral(n.length.high).String())
	}
	for _, p := range n.patterns {
		if off := resize("~ ~", n.length); kind == "string" && !p.matches(off) {
			add(2, off, "pattern", p.source)
		}
	}
	if kind == "string" && n.length.low > 1 && n.patterns == nil && text != "" {
		add(3, string([]rune(text)[:1]), "minLength", numeral(n.length.low).String())
	}
	switch {
	case n.types == nil:
	case numeric:
		add(4, "many", "type", kind)
	case kind == "string":
		add(5, map[string]any{"not": "text"}, "type", kind)
	}
	return found
}

func bound(keyword string, open bool) string {
	if open {
		return "exclusiveM" + keyword[1:]
	}
	return keyword
}

// WithText returns the input with a text in all its free-text fields, and then, where there are several, in each of
// the first few alone. A field that is too short for the text is left as it is. It returns nil if no field takes it.
func (s *Spec) WithText(input json.RawMessage, text string) []Variant {
	root := decode(input)
	all := root
	var names []string
	var alone []Variant
	for _, l := range s.leaves(root) {
		n := l.shape(text)
		var value any = resize(text, interval{low: n.length.low, high: math.Inf(1)})
		if items, _ := l.value.([]any); n.kind() == "array" && len(items) == 0 && n.items != nil {
			n, value = n.items, []any{value}
		}
		if !l.with(n).freeText() || !l.accepts(value) || n.kind() == "" && l.present && !isText(l.value) {
			continue
		}
		all, names = put(all, l.path, value), append(names, l.name())
		if len(alone) < maxAlone {
			alone = append(alone, Variant{Input: encode(put(root, l.path, value)), Field: l.name()})
		}
	}
	if len(names) <= 1 {
		return alone
	}
	return append([]Variant{{Input: encode(all), Field: strings.Join(names, ", ")}}, alone...)
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

// freeText reports whether a field takes any words, by its schema and by its name.
func (f field) freeText() bool {
	if !f.takesText() || f.enum != nil || f.format != "" || f.patterns != nil {
		return false
	}
	_, special := f.modest()
	classes := f.classes()
	return !special && (classes == nil || classes[0] == nameClass) && !f.contact()
}

// contact reports whether a field wants an e-mail address, a link, a phone number or a password.
func (f field) contact() bool {
	shaped := slices.Contains([]lang.List{emailWords, linkWords, phoneWords, passwordWords}, f.guess(textGuesses).names)
	return shaped && !proseWords.Any(f.words)
}

// Texts returns the string values of an input that are distinctive enough to recognise in an address or a body.
// Short values, dates, times and plain numbers could stand there by chance.
func Texts(input json.RawMessage) []string {
	const common lang.List = "value.common"
	var texts []string
	rewrite(decode(input), "", func(_ string, value any) any {
		text, _ := value.(string)
		length := utf8.RuneCountInString(text)
		worded := strings.ContainsFunc(text, unicode.IsLetter)
		long := worded && length >= 6 || length >= 10
		if long && momentOf(text) == "" && !common.Has(lang.Fold(text)) && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		return value
	})
	return texts
}
