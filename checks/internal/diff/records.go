package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/record"
)

// lists compares two lists as multisets of records: equal ones first, then those with the same identity,
// then, when as many are left on both sides, nameless ones by position.
func (c *comparison) lists(at place, before, after []any) {
	gone, come := unmatched(encodeAll(before), encodeAll(after))
	if len(gone)+len(come) == 0 {
		c.note(record.Altered, at, before, after)
		return
	}
	at.siblings, at.left = len(before), nil
	for _, value := range after[:min(len(after), maxLeft)] {
		at.left = append(at.left, Cut(label(value), maxRecord))
	}
	waiting := map[identity][]int{}
	for _, j := range come {
		if who := identify(after[j]); who.value != "" {
			waiting[who] = append(waiting[who], j)
		}
	}
	paired := map[int]bool{}
	gone = slices.DeleteFunc(gone, func(i int) bool {
		who := identify(before[i])
		queue := waiting[who]
		if len(queue) == 0 {
			return false
		}
		waiting[who], paired[queue[0]] = queue[1:], true
		c.values(at.element(who.value), before[i], after[queue[0]])
		return true
	})
	come = slices.DeleteFunc(come, func(j int) bool { return paired[j] })

	byPosition := len(gone) == len(come)
	for n, i := range gone {
		if byPosition && successor(before[i], after[come[n]], i == come[n]) {
			paired[come[n]] = true
			c.values(at.element(label(before[i])), before[i], after[come[n]])
		} else {
			c.note(record.Removed, at.element(label(before[i])), before[i], absent{})
		}
	}
	for _, j := range come {
		if !paired[j] {
			c.note(record.Added, at.element(label(after[j])), absent{}, after[j])
		}
	}
}

// counts compares two lists of which at least one is known only by its count and its digest.
func (c *comparison) counts(at place, before, after any) {
	was, summedBefore := countOf(before)
	is, summedAfter := countOf(after)
	element := at.element("")
	element.siblings, element.left = was, nil
	summary := func(count int) any { return map[string]any{CountKey: count} }
	switch {
	case is < was:
		c.note(record.Removed, element, summary(was-is), absent{})
	case is > was:
		c.note(record.Added, element, absent{}, summary(is-was))
	case summedBefore && summedAfter:
		c.note(record.Altered, element, before, after)
	}
}

func countOf(value any) (count int, summed bool) {
	switch v := value.(type) {
	case []any:
		return len(v), false
	case map[string]any:
		text, summed := Scalar(v[CountKey])
		if count, _ = strconv.Atoi(text); summed {
			return count, true
		}
		return len(v), false
	}
	return 0, false
}

// Counted returns how many records came or went, for a change in a list that was too long to be read whole.
func Counted(change *record.Change) (count int, ok bool) {
	return countOf(Decode(change.Before + change.After))
}

// successor reports whether after may be before, altered. Records with different ids never are,
// and others only if they stand at the same index: in a log of fixed length, one entry went and another came.
func successor(before, after any, sameIndex bool) bool {
	return sameIndex && !identify(before).certain && !identify(after).certain
}

func encodeAll(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = Encode(value)
	}
	return texts
}

// unmatched returns the indices on each side that have no equal on the other. Equals at one index pair first.
func unmatched(before, after []string) (gone, come []int) {
	surplus := func(these, those []string) (indices []int) {
		counts := map[string]int{}
		for i, text := range those {
			if i >= len(these) || these[i] != text {
				counts[text]++
			}
		}
		for i, text := range these {
			switch {
			case i < len(those) && those[i] == text:
			case counts[text] > 0:
				counts[text]--
			default:
				indices = append(indices, i)
			}
		}
		return indices
	}
	return surplus(before, after), surplus(after, before)
}

// identity is the field that tells a record from its neighbours. It is certain when that is an id, not a name.
type identity struct {
	field, value string
	certain      bool
}

var (
	idFields   = []string{"id", "_id", "uuid", "guid", "sku", "code", "codigo", "código", "key", "slug", "ref", "reference"}
	nameFields = []string{"name", "title", "nome", "nombre", "titulo", "título", "label", "email"}
)

func identify(value any) identity {
	record, ok := value.(map[string]any)
	if !ok {
		return identity{}
	}
	var best identity
	bestRank := len(idFields) + 1 + len(nameFields)
	for key, member := range record {
		text, _ := Scalar(member)
		if text == "" {
			continue
		}
		lower := strings.ToLower(key)
		rank := slices.Index(idFields, lower)
		if rank < 0 && (strings.HasSuffix(key, "Id") || strings.HasSuffix(key, "ID") || strings.HasSuffix(lower, "_id") || strings.HasPrefix(lower, "id_")) {
			rank = len(idFields)
		}
		if n := slices.Index(nameFields, lower); rank < 0 && n >= 0 {
			rank = len(idFields) + 1 + n
		}
		if rank >= 0 && (rank < bestRank || rank == bestRank && key < best.field) {
			best, bestRank = identity{key, text, rank <= len(idFields)}, rank
		}
	}
	return best
}

// label names a list's element for a reader. It is never empty.
func label(value any) string {
	if who := identify(value); who.value != "" {
		return who.value
	}
	if record, ok := value.(map[string]any); ok {
		// A cart's line often holds its product whole.
		for _, key := range slices.Sorted(maps.Keys(record)) {
			if who := identify(record[key]); who.value != "" {
				return who.value
			}
		}
	}
	if text, _ := Scalar(value); text != "" {
		return text
	}
	return Encode(value)
}

// keyedByRecord reports whether the two states of an object are a map from ids to records, not a set of fields.
func keyedByRecord(before, after map[string]any) bool {
	for _, object := range []map[string]any{before, after} {
		for key, value := range object {
			if !KeyIsID(key, value) {
				return false
			}
		}
	}
	return len(before)+len(after) > 0
}

// KeyIsID reports whether an object's key reads as the id of its value, and not as the name of a field:
// the value repeats it as its own id, or it has a shape such as "17", "o-1", "ana@example.com" or a UUID.
func KeyIsID(key string, value any) bool {
	if key == "" {
		return false
	}
	if identify(value).value == key || strings.Contains(key[1:], "@") {
		return true
	}
	digits := 0
	for _, r := range key {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	// A word with a digit or two at its end, such as line1 or base64, is a field.
	word := strings.TrimRight(key, "0123456789")
	field := digits <= 2 && len(word) > 2 && len(word)+digits == len(key) && !strings.ContainsAny(word[len(word)-1:], "-_:#")
	return digits > 0 && !field
}
