package inputs

import (
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// generator makes values for one tool from one pool.
type generator struct {
	*Spec
	pool *Pool
	now  time.Time
}

// option is a value that a field accepts.
type option struct {
	value any
	// record is where it was harvested, if it was.
	record *object
	// madeUp is set when nothing on the site suggested it.
	madeUp bool
}

// choices collects distinct options for a field, in order.
type choices struct {
	field
	options []option
	seen    map[string]bool
}

func (c *choices) add(o option) bool {
	if len(c.options) >= MaxCandidates {
		return false
	}
	value, ok := c.fit(o.value)
	if !ok {
		return false
	}
	text := diff.Encode(value)
	if c.seen[text] || len(text) > MaxInput {
		return false
	}
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	o.value, c.seen[text] = value, true
	c.options = append(c.options, o)
	return true
}

// offer adds up to limit of the values.
func (c *choices) offer(values []any, limit int, madeUp bool) {
	for _, value := range values {
		if limit > 0 && c.add(option{value: value, madeUp: madeUp}) {
			limit--
		}
	}
}

func (c *choices) harvested(matches []match, limit int) {
	for _, m := range matches {
		if limit > 0 && c.add(option{value: m.value, record: m.record}) {
			limit--
		}
	}
}

// options returns values that a field accepts, the most likely to work first.
func (g *generator) options(f field) []option {
	c := &choices{field: f}
	switch kind := f.kind(); {
	case f.never:
	case len(f.alternatives) > 0:
		g.alternatives(c)
	case f.enum != nil:
		g.enumerated(c)
	case kind == "object":
		c.offer(slices.Concat(f.examples, f.defaults), 2, false)
		g.objects(c)
	case kind == "array":
		g.arrays(c)
	case kind == "boolean":
		c.offer([]any{f.defaults == nil || f.defaults[0] != true || g.reads || termsWords.Any(f.words), true, false}, 2, true)
	case kind == "number" || kind == "integer":
		g.numbers(c)
	case kind != "null":
		g.texts(c)
	}
	// Without a type any scalar meets a schema of properties, but no tool means that.
	if len(c.options) == 0 && (f.types != nil || f.kind() != "object") {
		others := []any{true, false, []any{}, map[string]any{}, nil}
		c.offer(slices.Concat(numbersWithin(f.node), textsWithin(f.node, "sample"), others), 1, true)
	}
	return c.options
}

// alternatives takes the options of each branch in turn. Null is a last resort.
func (g *generator) alternatives(c *choices) {
	var lists [][]option
	for _, alternative := range c.alternatives {
		if alternative.kind() != "null" {
			lists = append(lists, g.options(c.with(alternative)))
		}
	}
	for i := range MaxCandidates {
		for _, list := range lists {
			if i < len(list) {
				c.add(list[i])
			}
		}
	}
}

// enumerated offers each value. For a tool that writes, those that the page is likely to hold already come last.
func (g *generator) enumerated(c *choices) {
	const neutral, lookAlike lang.List = "argument.neutral", "argument.not-neutral"
	var early, late []any
	for i, value := range c.enum {
		text, _ := value.(string)
		usual := g.edits && i == 0 && c.defaults == nil || g.edits && c.defaults != nil && same(value, c.defaults[0]) ||
			!lookAlike.Has(text) && neutral.Has(lang.Singular(lang.Fold(text)))
		if value == nil || value == "" || usual && !g.reads {
			late = append(late, value)
		} else {
			early = append(early, value)
		}
	}
	c.offer(slices.Concat(early, late), MaxCandidates, false)
}

func (g *generator) numbers(c *choices) {
	const year, pageSize lang.List = "argument.year", "argument.page-size"
	if slices.Contains(c.classes(), idClass) {
		c.harvested(g.matches(c.field), MaxCandidates)
		c.offer([]any{"1"}, 1, true)
	}
	c.offer(c.examples, 2, false)
	if !g.edits {
		c.offer(c.defaults, 1, false)
	}
	if year.Any(c.words) {
		c.offer([]any{numeral(float64(g.now.Year() + 1)), numeral(float64(g.now.Year()))}, 2, true)
	}
	c.offer(c.guess(numberGuesses).list(), 2, true)
	c.offer(anys(described(c.description)), 2, false)
	c.offer(slices.Concat([]any{"2", "1"}, c.defaults, numbersWithin(c.node)), 2-len(c.options), true)
	// To a reader a short range, as of pages or stars, is an enum: each value may show other records.
	const shortRange = 10
	if g.reads && c.value.high-c.value.low < shortRange && !pageSize.Any(c.words) {
		for step := range shortRange {
			c.offer([]any{numeral(c.value.low + float64(step))}, 1, true)
		}
	}
}

// arrays offers, for each option of the items, the shortest list that starts with it and is not empty.
func (g *generator) arrays(c *choices) {
	c.offer(c.examples, 2, false)
	size := min(max(1, c.count.low, float64(len(c.tuple))), c.count.high)
	if size > MaxNodes {
		return
	}
	columns := make([][]option, len(c.tuple)+1)
	for i := range columns {
		item := *c.element(i)
		if item.description == "" {
			item.description = c.description
		}
		columns[i] = g.options(c.with(&item))
	}
	for start, lead := range columns[0] {
		var list []any
		bytes := 0
		for i := 0; i < int(size) && bytes <= MaxInput; i++ {
			column := columns[min(i, len(c.tuple))]
			if len(column) == 0 {
				break
			}
			value := column[(start+i)%len(column)].value
			if c.unique && i >= len(column) {
				value = nth(value, i)
			}
			list, bytes = append(list, value), bytes+len(diff.Encode(value))
		}
		if bytes > MaxInput {
			break
		}
		lead.value = append([]any{}, list...)
		c.add(lead)
	}
	c.offer(c.defaults, 1, false)
}

// nth returns a value like the given one that differs for each n.
func nth(value any, n int) any {
	if x, ok := number(value); ok {
		return numeral(x + float64(n))
	}
	if text, ok := value.(string); ok {
		return numeral(float64(n)).String() + text
	}
	return value
}
