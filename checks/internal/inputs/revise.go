package inputs

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

// maxRevisions is the most inputs that Revise returns.
const maxRevisions = 8

const (
	digitWords     lang.List = "argument.reply.digit"
	characterWords lang.List = "argument.reply.character"
	mustWords      lang.List = "argument.reply.must"
)

var wantsNumber = lang.Pattern(`\b{phrase.wants-number}`)

// remedy holds the values to try at one place.
type remedy struct {
	at     leaf
	values []any
}

// Revise returns inputs that answer what a failed call's reply objects to, by changing the fields that it is about.
// The first mends all of them at once. None claims the person's consent, whatever the reply asks for.
func (s *Spec) Revise(input json.RawMessage, reply string, now time.Time) []json.RawMessage {
	g := generator{Spec: s, now: now}
	root := decode(input)
	leaves := s.leaves(root)
	var remedies []remedy
	found := complaints(reply)
	// What offers values is a better guide than what only objects.
	slices.SortStableFunc(found, func(a, b complaint) int { return min(1, len(b.values)) - min(1, len(a.values)) })
	for _, c := range found {
		for _, l := range s.blamed(c, leaves) {
			if _, special := l.modest(); special || !l.needed && s.guardedBy(l.field) {
				continue
			}
			if values := g.mend(l, c); values != nil {
				remedies = append(remedies, remedy{l, values})
			}
		}
	}

	revised := choices{field: field{node: s.root}, seen: map[string]bool{diff.Encode(root): true}}
	if !s.root.accepts(root) {
		// The caller's own input need not meet the schema.
		revised.node = newNode()
	}
	all := root
	for _, r := range slices.Backward(remedies) {
		all = put(all, r.at.path, r.values[0])
	}
	revised.add(option{value: all})
	for round := range maxRevisions {
		for _, r := range remedies {
			if round < len(r.values) {
				revised.add(option{value: put(root, r.at.path, r.values[round])})
			}
		}
	}
	var inputs []json.RawMessage
	for _, o := range first(revised.options, maxRevisions) {
		inputs = append(inputs, encode(o.value))
	}
	return inputs
}

// blamed returns the places that a complaint is about: those it names, else those whose value it repeats,
// else a field that it misses, else any that could take the values that it offers.
func (s *Spec) blamed(c complaint, leaves []leaf) []leaf {
	// The offered values may be the names of other fields.
	said := words(c.text)
	if at := listLead().FindStringSubmatchIndex(c.text); at != nil && !missing().MatchString(c.text) {
		said = words(c.text[:at[2]])
	}
	named := strings.Join(words(c.field), "")
	tests := []func(leaf) bool{
		func(l leaf) bool { return named != "" && l.key == named },
		func(l leaf) bool {
			return l.namedIn(said) && !stopWords.Has(l.key) || strings.Contains(c.text, `"`+l.name()+`"`)
		},
		func(l leaf) bool {
			text, _ := l.value.(string)
			return len(text) > 2 && strings.Contains(c.text, text) && !slices.Contains(c.values, l.value)
		},
		func(l leaf) bool { return shared(l.nouns, said) > 0 },
		func(l leaf) bool { return l.moment() != "" && layoutIn(c.text) != "" },
	}
	for _, test := range tests {
		found := slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return l.present && !l.scalar() || !test(l) })
		if len(found) > 0 {
			return first(found, maxRevisions)
		}
	}
	name := c.field
	if m := missing().FindStringSubmatch(c.text); m != nil && name == "" {
		name = m[1] + m[2]
	}
	if name != "" && len(s.root.names) == 0 {
		return []leaf{{field: newField(newNode(), name, nil), path: []*string{&name}}}
	}
	open := slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return !l.present || !l.scalar() || l.enum != nil })
	if len(open) > 1 {
		open = slices.DeleteFunc(open, func(l leaf) bool {
			return len(c.values) == 0 || l.guess(textGuesses).own || !isText(l.value)
		})
	}
	return first(open, maxAlone)
}

// mend returns other values for a place: what the complaint offers or bounds, and else the field's next options.
func (g *generator) mend(l leaf, c complaint) []any {
	better := choices{field: l.field, seen: map[string]bool{diff.Encode(l.value): true}}
	if l.guess(textGuesses).names != linkWords {
		better.offer(c.values, maxRevisions, false)
	}
	text, wasText := l.value.(string)
	said := words(c.text)
	if layout := layoutIn(c.text); layout != "" && l.scalar() {
		better.offer(g.moments(l.field, l.moment(), layout), 1, true)
	}
	for _, limit := range c.limits() {
		exact := interval{low: limit, high: limit}
		switch {
		case wasText && digitWords.Any(said):
			better.offer([]any{strings.ReplaceAll(resize("2025550142", exact), "x", "0")}, 1, true)
		case wasText && characterWords.Any(said):
			better.offer([]any{resize(text, exact)}, 1, true)
		default:
			better.offer([]any{numeral(limit)}, 1, true)
		}
	}
	if l.kind() == "" && wantsNumber().MatchString(lang.Fold(c.text)) {
		better.offer([]any{numeral(2)}, 1, true)
	}
	if len(better.options) == 0 {
		// What a message quotes is mostly the wrong value or the field's name, unless it says what must be.
		if mustWords.Any(said) {
			better.offer(anys(slices.DeleteFunc(quoted(c.text), func(q string) bool { return q == l.name() })), 3, false)
		}
		for _, o := range first(g.options(l.field), 3) {
			better.add(o)
		}
	}
	var values []any
	for _, o := range better.options {
		values = append(values, o.value)
	}
	if l.present && !l.needed {
		values = append(values, omitted{})
	}
	return values
}
