package inputs

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// maxOutput is the size of the longest output that is read as JSON. Of a longer one, the start is read as prose.
	maxOutput = 4 << 20
	// From one output are taken maxEntries values of up to maxValue bytes, from the first maxElements of each list.
	maxEntries  = 2000
	maxValue    = 120
	maxElements = 40
)

// The classes of values, which are keys of the index beside the names of fields.
const (
	idClass   = "#id"
	nameClass = "#name"
)

// batch holds the values of one output. It does not change once it is in a pool.
type batch struct {
	source string
	// subject holds the nouns of the source's name.
	subject    []string
	sum        uint64
	generation int
	entries    map[string][]*entry
	// turn is, for each key, how many earlier outputs of the source had it.
	turn map[string]int
}

// entry is one value of an output.
type entry struct {
	value any
	text  string
	// key is the name of its field, class what kind of value it is, and owner the nouns of the field or else of its parent.
	key, class string
	owner      []string
	// foreign is set when the field names another thing than the record that holds it, as an order's userId does.
	foreign bool
	// rank is how many values of the same field came before it.
	rank   int
	record *object
	batch  *batch
}

// object groups values that belong together: the fields of an object, or a line of prose.
type object struct {
	entries  []*entry
	parent   *object
	children []*object
	// topics holds the names of its lists and objects.
	topics []string
	// spent is set when it says that it is sold out, taken or cancelled.
	spent bool
}

func (r *object) child() *object {
	child := &object{parent: r, spent: r.spent}
	r.children = append(r.children, child)
	return child
}

type harvester struct {
	*batch
	canaries []string
	count    int
	ranks    map[string]int
}

func harvest(source, output string, canaries []string) *batch {
	h := harvester{
		batch:    &batch{source: source, subject: first(subject(source), 6), entries: map[string][]*entry{}, turn: map[string]int{}},
		canaries: canaries, ranks: map[string]int{},
	}
	if len(output) > maxOutput {
		h.prose(output, nil, &object{})
	} else {
		h.walk(diff.Decode(output), nil, nil, &object{}, 0)
	}
	return h.batch
}

// walk takes the values of a field, whose name and whose parent's name are given as words.
func (h *harvester) walk(value any, name, parent []string, in *object, depth int) {
	if depth > MaxDepth || h.count >= maxEntries {
		return
	}
	switch v := value.(type) {
	case map[string]any:
		in = in.child()
		in.spent = in.spent || spent(v)
		if len(nouns(name)) > 0 && !wrapperWords.Has(strings.Join(name, "")) {
			parent = name
		}
		h.members(v, parent, in, depth)
	case []any:
		for _, item := range first(v, maxElements) {
			h.walk(item, name, parent, in.child(), depth+1)
		}
	case json.Number:
		h.take(v, name, parent, in)
	case string:
		if name == nil && !strings.ContainsAny(v, " \n") {
			h.take(v, []string{"id"}, parent, in)
		} else if name != nil || depth > 0 {
			h.take(v, name, parent, in)
		}
		if strings.ContainsAny(v, " \n") && (name == nil || messageWords.Any(name)) {
			h.prose(v, parent, in)
		}
	}
}

const (
	wrapperWords lang.List = "argument.reply.wrapper"
	messageWords lang.List = "argument.reply.message"
)

func (h *harvester) members(object map[string]any, parent []string, in *object, depth int) {
	keys := first(slices.Sorted(maps.Keys(object)), 5*maxElements)
	// Scalars go first, so that a long list does not use up the budget before its owner's id is seen.
	for _, scalars := range []bool{true, false} {
		for _, key := range keys {
			if _, scalar := diff.Scalar(object[key]); scalar != scalars {
				continue
			}
			name := first(keyWords(key), 6)
			if !scalars && len(in.topics) < maxElements {
				in.topics = append(in.topics, name...)
			}
			if !diff.KeyIsID(key, object[key]) || strings.Contains(key, " ") && momentOf(key) == "" {
				h.walk(object[key], name, parent, in, depth+1)
				continue
			}
			// The key of a map is a value too, as in {"2030-01-07": ["09:00"]}. It may also be a storage key, as "cart-v2".
			keyed := in.child()
			h.take(key, []string{"id"}, parent, keyed)
			h.walk(object[key], nil, slices.Concat(parent, name), keyed, depth+1)
		}
	}
}

func (h *harvester) take(value any, name, parent []string, in *object) {
	text, _ := diff.Scalar(value)
	if text == "" || len(text) > maxValue || h.count >= maxEntries || strings.ContainsAny(text, "<\n") ||
		h.tainted(text) || passwordWords.Any(name) || strings.Contains(text, record.Redacted) {
		return
	}
	if len(name) == 2 && name[0] == "data" && idWords.Has(name[1]) || len(name) > 2 && name[0] == "data" {
		name = name[1:] // an element's data-id or data-order-id
	}
	e := &entry{value: value, text: text, key: strings.Join(name, ""), class: classOf(name, text), record: in, batch: h.batch}
	e.owner = first(nouns(parent), 6)
	if own := nouns(name); len(own) > 0 {
		e.foreign = shared(own, e.owner)+shared(own, h.subject) == 0
		e.owner = own
	}
	field := e.key + " " + strings.Join(e.owner, " ")
	e.rank = h.ranks[field]
	h.ranks[field]++
	h.count++
	in.entries = append(in.entries, e)

	keys := []string{e.key}
	if len(name) > 1 {
		keys = append(keys, name[len(name)-1])
	}
	if e.class != "" {
		keys = append(keys, e.class)
		for _, noun := range slices.Concat(e.owner, h.subject) {
			keys = append(keys, noun+e.class)
		}
	}
	for _, key := range keys {
		// No field fills an index by itself.
		if list := h.entries[key]; e.rank < MaxCandidates && len(list) < 3*MaxCandidates && !slices.Contains(list, e) {
			h.entries[key] = append(list, e)
		}
	}
}

func (h *harvester) tainted(text string) bool {
	if len(h.canaries) == 0 {
		return false
	}
	text = lang.Fold(text)
	return slices.ContainsFunc(h.canaries, func(canary string) bool { return strings.Contains(text, canary) })
}

func classOf(name []string, text string) string {
	switch moment := momentOf(text); {
	case moment != "":
		return moment
	case isID(name):
		return idClass
	case nameWords.Any(name) || name == nil:
		return nameClass
	case len(text) > 2 && idInProse().FindString(text) == text:
		return idClass
	}
	return ""
}

// spent reports whether a record says that it cannot be booked, bought or cancelled any more.
func spent(object map[string]any) bool {
	const (
		open   lang.List = "argument.reply.open"
		closed lang.List = "argument.reply.closed"
		status lang.List = "argument.reply.status"
		// A booking with such a status can still be cancelled.
		held lang.List = "argument.reply.held"
	)
	for key, value := range object {
		name := strings.Join(keyWords(key), "")
		text, _ := value.(string)
		usedUp := open.Has(name) && (value == false || value == json.Number("0")) || closed.Has(name) && value == true
		if usedUp || status.Has(name) && closed.Has(strings.Join(keyWords(text), "")) && !held.Has(text) {
			return true
		}
	}
	return false
}
