package inputs

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// Candidates returns up to MaxCandidates distinct inputs that meet the schema, the most likely to work first.
// None claims the person's consent, by a flag or by a phrase, unless the schema admits nothing else.
// The pool may be nil.
func (s *Spec) Candidates(pool *Pool, now time.Time) []json.RawMessage {
	g := generator{s, pool, now}
	var inputs []json.RawMessage
	for _, o := range g.options(field{node: s.root}) {
		inputs = append(inputs, encode(o.value))
	}
	return inputs
}

func encode(value any) json.RawMessage { return json.RawMessage(diff.Encode(value)) }

// maxAnchors is how many of the records in use are searched for the value of a further field.
const maxAnchors = 8

// slot is a property of an object with its options.
type slot struct {
	field
	name     string
	needed   bool
	options  []option
	classes  []string
	class    string
	together bool
}

// slots returns the properties that can be filled, references first: the others follow their records.
func (g *generator) slots(f field) []slot {
	var slots []slot
	for _, name := range f.names {
		s := slot{field: newField(f.properties[name], name, f.nouns), name: name, needed: f.required[name]}
		if !s.needed && g.guardedBy(s.field) {
			continue
		}
		if modest, special := s.modest(); special {
			if !s.needed && !s.rehearses() {
				continue
			}
			c := choices{field: s.field}
			c.offer(modest, 1, true)
			s.options = c.options
		}
		if s.options == nil {
			s.options = g.options(s.field)
		}
		if len(s.options) == 0 {
			continue
		}
		if s.classes = s.field.classes(); s.classes != nil {
			s.class = s.classes[0]
		}
		booked := isMoment(s.class) && !g.reads && !birthWords.Any(s.words) && layoutIn(s.description) == ""
		// A tool that edits needs values that its record does not have yet.
		s.together = s.class == idClass || !g.edits && (s.options[0].record != nil || booked)
		slots = append(slots, s)
	}
	priority := func(s slot) int { return -slices.Index([]string{clock, day, instant, nameClass, idClass}, s.class) }
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(priority(a), priority(b)) })
	return slots
}

// objects offers the full set of fields and the required set, and then varies one field at a time.
// A reader starts from the required set, since each further field is a filter that may leave nothing.
func (g *generator) objects(c *choices) {
	slots := g.slots(c.field)
	attempts := 0
	try := func(full bool, picks map[string]int) {
		if attempts++; attempts <= 4*MaxCandidates && len(c.options) < MaxCandidates {
			c.add(g.row(slots, full, picks))
		}
	}
	try(!g.reads, nil)
	try(g.reads, nil)

	total := 0
	for _, s := range slots {
		total += len(s.options)
	}
	for _, madeUp := range []bool{false, true} {
		for round := range MaxCandidates {
			// When there is no room for each value alone, all enums advance at once.
			enums := map[string]int{}
			for _, s := range slots {
				switch {
				case round >= len(s.options) || s.options[round].madeUp != madeUp && s.options[round].value != "":
				case s.enum != nil && total > MaxCandidates:
					enums[s.name] = round
				case round > 0 || g.reads && !s.needed:
					try(!g.reads, map[string]int{s.name: round})
				}
			}
			if len(enums) > 0 {
				try(!g.reads, enums)
			}
		}
	}
	// Optional fields may exclude each other, and a wrong one may spoil every full set.
	for round := range 3 {
		for _, s := range slots {
			if round < len(s.options) && (!s.needed || round > 0) && !g.reads {
				try(false, map[string]int{s.name: round})
			}
		}
	}
	if len(c.names) == 0 && c.others != nil && len(c.words) > 0 {
		for _, o := range first(g.options(c.with(c.others)), 1) {
			c.add(option{value: map[string]any{"sample": o.value}, madeUp: true})
		}
	}
}

// row makes one object, with the picked options and the best one of each other field.
func (g *generator) row(slots []slot, full bool, picks map[string]int) option {
	row := map[string]any{}
	var anchors []*object
	taken := map[string]bool{}
	madeUp := true
	set := func(s slot, o option) {
		row[s.name], madeUp = o.value, madeUp && o.madeUp
		if text, ok := o.value.(string); ok && !o.madeUp {
			taken[text] = true
		}
		if o.record != nil {
			anchors = append(anchors, o.record)
		}
	}
	for _, s := range slots {
		if i, picked := picks[s.name]; picked {
			set(s, s.options[i])
		}
	}
	for _, s := range slots {
		if _, picked := picks[s.name]; !picked && (full || s.needed || s.rehearses()) {
			set(s, g.choose(s, anchors, taken))
		}
	}
	orderMoments(row, slots)
	result := option{value: row, madeUp: madeUp}
	if anchors != nil {
		result.record = anchors[0]
	}
	return result
}

// choose returns a field's value in the records that are already in use, or else its best option that no other
// field has taken (an origin is not the destination) and that, for an edit, the record does not have already.
func (g *generator) choose(s slot, anchors []*object, taken map[string]bool) option {
	current := ""
	for _, anchor := range slices.Backward(first(anchors, maxAnchors)) {
		e := anchor.find(s.field, s.classes, func(e *entry) bool {
			_, ok := s.fit(e.value)
			return ok && !taken[e.text] && g.upcoming(e)
		})
		if e != nil && s.together {
			value, _ := s.fit(e.value)
			return option{value: value, record: e.record}
		}
		if e != nil && g.edits {
			current = e.text
		}
	}
	for _, o := range s.options {
		if text, _ := diff.Scalar(o.value); text == "" || !taken[text] && text != current {
			return o
		}
	}
	return s.options[0]
}
