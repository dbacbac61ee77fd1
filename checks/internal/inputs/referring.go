package inputs

import (
	"encoding/json"
	"slices"
)

const maxReferring = 4

// Referring returns up to four variants of the input, each with an id from another tool's reply in one field that
// could take it, optional ones too. A field that has the name of the reply's own comes first.
func (s *Spec) Referring(input json.RawMessage, reply string) []Variant {
	root := decode(input)
	values := harvest("", reply, nil).entries
	var all []placing
	for _, l := range s.leaves(root) {
		if !l.open() {
			continue
		}
		asksID := slices.Contains(l.classes(), idClass)
		// A reply that is a bare number has no key.
		for _, e := range slices.Concat(values[l.key], values[idClass], values[""]) {
			if e.key == "" && isText(e.value) {
				continue
			}
			rank := slices.Index([]bool{
				e.key == l.key && (asksID || e.class == idClass),
				shared(l.nouns, e.owner) > 0 && (asksID || e.class != nameClass),
				asksID,
				e.class == idClass,
			}, true)
			if rank >= 0 {
				all = append(all, placing{l, e.value, rank})
			}
		}
	}
	return best(root, all, maxReferring)
}
