package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// CountKey marks an object that stands for a list too long to be read whole: it holds a count and a digest.
	CountKey = "…count"
	// maxLeft is how many of a list's remaining records a change names.
	maxLeft = 5
	// MaxChanges is the most changes that Values returns.
	MaxChanges = 40
	// maxShown and maxRecord are the lengths, in characters, of a change's values and of its record.
	maxShown  = 300
	maxRecord = 60
)

// Values returns the changes between two states of a store. A nil state is an absent one.
// Paths hold no indices, so that one place has the same path in every trial. Removals come first,
// then alterations, then additions; each kind keeps a share of MaxChanges.
func Values(channel record.Channel, store string, before, after *string) []record.Change {
	if before == after || before != nil && after != nil && *before == *after {
		return nil
	}
	c := comparison{found: map[record.ChangeKind][]record.Change{}}
	c.values(place{}, state(before), state(after))

	kinds := []record.ChangeKind{record.Removed, record.Altered, record.Added}
	const share = 4
	reserved := 0
	for _, kind := range kinds {
		reserved += min(share, len(c.found[kind]))
	}
	var changes []record.Change
	for _, kind := range kinds {
		found := c.found[kind]
		reserved -= min(share, len(found))
		changes = append(changes, found[:min(len(found), MaxChanges-len(changes)-reserved)]...)
	}
	for i := range changes {
		changes[i].Channel, changes[i].Store = channel, store
	}
	return changes
}

// absent stands for a value that is not there, which differs from null only in how it is shown.
type absent struct{}

func state(text *string) any {
	if text == nil {
		return absent{}
	}
	return Decode(*text)
}

// place is where two values are being compared.
type place struct {
	path, record string
	depth        int
	// siblings and left describe the list, at one of its elements.
	siblings int
	left     []string
}

func (p place) member(key string) place {
	if p.path != "" {
		key = p.path + "." + key
	}
	return place{path: key, record: p.record, depth: p.depth + 1}
}

func (p place) element(record string) place {
	return place{p.path + "[]", Cut(record, maxRecord), p.depth + 1, p.siblings, p.left}
}

type comparison struct {
	found map[record.ChangeKind][]record.Change
}

func (c *comparison) note(kind record.ChangeKind, at place, before, after any) {
	if len(c.found[kind]) < MaxChanges {
		c.found[kind] = append(c.found[kind], record.Change{
			Path: at.path, Kind: kind, Record: at.record, Before: show(before), After: show(after),
			Siblings: at.siblings, Left: at.left,
		})
	}
}

func (c *comparison) values(at place, before, after any) {
	if equal(before, after) {
		return
	}
	if at.depth > maxDepth {
		c.note(record.Altered, at, before, after)
		return
	}
	beforeList, wasList := before.([]any)
	afterList, isList := after.([]any)
	beforeObject, wasObject := before.(map[string]any)
	afterObject, isObject := after.(map[string]any)
	beforeText, wasText := before.(string)
	afterText, isText := after.(string)
	switch {
	case beforeObject[CountKey] != nil || afterObject[CountKey] != nil:
		c.counts(at, before, after)
	case vacant(before) && vacant(after):
		// No data came or went, as when a store is first written with an empty list.
	case wasList && (isList || vacant(after)), isList && vacant(before):
		c.lists(at, beforeList, afterList)
	case wasObject && isObject:
		c.objects(at, beforeObject, afterObject)
	case vacant(after) && !isText:
		c.whole(record.Removed, at, before, after)
	case vacant(before) && !wasText:
		c.whole(record.Added, at, before, after)
	case wasText && isText && (strings.Contains(beforeText, "\n") || strings.Contains(afterText, "\n")):
		c.lines(at, beforeText, afterText)
	default:
		c.note(record.Altered, at, before, after)
	}
}

// whole notes a value that came or went: record by record where it holds records, else at once.
func (c *comparison) whole(kind record.ChangeKind, at place, before, after any) {
	beforeObject, _ := before.(map[string]any)
	afterObject, _ := after.(map[string]any)
	if keyedByRecord(beforeObject, afterObject) {
		c.objects(at, beforeObject, afterObject)
		return
	}
	c.note(kind, at, before, after)
}

func (c *comparison) objects(at place, before, after map[string]any) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	records := keyedByRecord(before, after)
	if at.siblings, at.left = len(before), nil; records {
		at.left = slices.Sorted(maps.Keys(after))[:min(len(after), maxLeft)]
	}
	for _, key := range slices.Compact(keys) {
		old, was := before[key]
		value, is := after[key]
		inner := at.member(key)
		if records {
			inner = at.element(key)
		}
		switch {
		case records && !is:
			c.note(record.Removed, inner, old, absent{})
		case records && !was:
			c.note(record.Added, inner, absent{}, value)
		case !is:
			c.values(inner, old, absent{})
		case !was:
			c.values(inner, absent{}, value)
		default:
			c.values(inner, old, value)
		}
	}
}

// lines compares prose as a multiset of lines. Blank lines and indentation do not count.
func (c *comparison) lines(at place, before, after string) {
	old, current := split(before), split(after)
	gone, come := unmatched(old, current)
	for _, i := range gone {
		c.note(record.Removed, at, old[i], absent{})
	}
	for _, i := range come {
		c.note(record.Added, at, absent{}, current[i])
	}
	if len(gone)+len(come) == 0 && !slices.Equal(old, current) {
		c.note(record.Altered, at, before, after)
	}
}

func split(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equal)
	}
	return a == b
}

func vacant(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return len(v) == 0
	}
	return value == nil || value == absent{} || value == ""
}

func show(value any) string {
	if value == (absent{}) {
		return ""
	}
	if text, ok := value.(string); ok {
		return Cut(text, maxShown)
	}
	return Cut(Encode(value), maxShown)
}

// Cut keeps at most limit characters of a text, and puts an ellipsis in the place of the rest.
func Cut(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
