package inputs

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// node is a subschema with its references and allOf merged in.
type node struct {
	// never is set when no value meets it, or none within the limits.
	never bool
	// types is nil when any type will do.
	types       []string
	description string
	// enum is nil when any value will do. It also stands for const.
	enum               []any
	defaults, examples []any

	format   string
	patterns []*pattern
	// length bounds a string, count an array and members an object.
	value, length, count, members interval
	multiples                     []float64

	items  *node
	tuple  []*node
	unique bool

	// names lists the properties, the required ones first.
	names      []string
	properties map[string]*node
	required   map[string]bool
	others     *node

	// alternatives, when there are any, each hold all of this node's constraints too.
	alternatives []*node
	exclusive    bool
	not          []*node
}

// interval is a range of numbers. An open end is not part of it.
type interval struct {
	low, high         float64
	openLow, openHigh bool
}

func (i interval) holds(x float64) bool {
	return (x > i.low || x == i.low && !i.openLow) && (x < i.high || x == i.high && !i.openHigh)
}

func (i *interval) narrow(low, high any, open bool) {
	if x, ok := number(low); ok && (x > i.low || x == i.low && open) {
		i.low, i.openLow = x, open
	}
	if x, ok := number(high); ok && (x < i.high || x == i.high && open) {
		i.high, i.openHigh = x, open
	}
}

func number(value any) (float64, bool) {
	text, _ := value.(json.Number)
	x, err := text.Float64()
	return x, err == nil
}

func newNode() *node {
	size := interval{high: math.Inf(1)}
	return &node{
		value: interval{low: math.Inf(-1), high: math.Inf(1)}, length: size, count: size, members: size,
		properties: map[string]*node{}, required: map[string]bool{},
	}
}

// constrain adds the keywords of one schema that hold no subschema.
func (p *parser) constrain(n *node, part map[string]any) {
	n.allow(part["type"])
	for _, keyword := range []string{"title", "description"} {
		if text, ok := part[keyword].(string); ok {
			n.description = head(strings.TrimSpace(n.description+"\n"+head(text, maxProse)), maxProse)
		}
	}
	if values, ok := part["enum"].([]any); ok && len(values) > 0 {
		n.restrict(values)
	}
	if value, ok := part["const"]; ok {
		n.restrict([]any{value})
	}
	if part["default"] != nil {
		n.defaults = append(n.defaults, part["default"])
	}
	if part["example"] != nil {
		n.examples = append(n.examples, part["example"])
	}
	examples, _ := part["examples"].([]any)
	n.examples = append(n.examples, first(examples, MaxCandidates)...)

	if source, ok := part["pattern"].(string); ok {
		n.patterns = append(n.patterns, p.pattern(source))
	}
	// Chromium puts the pattern of a time, month or colour control in "format".
	if format, _ := part["format"].(string); strings.ContainsAny(format, `^[\`) {
		n.patterns = append(n.patterns, p.pattern(format))
	} else if format != "" {
		n.format = strings.ToLower(format)
	}

	// In draft 4 the exclusive bounds are booleans beside the plain ones.
	n.value.narrow(part["minimum"], nil, part["exclusiveMinimum"] == true)
	n.value.narrow(nil, part["maximum"], part["exclusiveMaximum"] == true)
	n.value.narrow(part["exclusiveMinimum"], part["exclusiveMaximum"], true)
	n.length.narrow(part["minLength"], part["maxLength"], false)
	n.count.narrow(part["minItems"], part["maxItems"], false)
	n.members.narrow(part["minProperties"], part["maxProperties"], false)
	if step, ok := number(part["multipleOf"]); ok && step > 0 {
		n.multiples = append(n.multiples, step)
	}
	n.unique = n.unique || part["uniqueItems"] == true
}

// allow narrows the node's types to those named.
func (n *node) allow(declared any) {
	list, ok := declared.([]any)
	if !ok {
		list = []any{declared}
	}
	var types []string
	named := false
	for _, each := range list {
		text, _ := each.(string)
		name := typeName(text)
		named = named || name != ""
		if name == "number" && !n.allows(name) {
			name = "integer"
		}
		if name != "" && n.allows(name) && !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	if named {
		n.types, n.never = types, n.never || types == nil
	}
}

func (n *node) allows(kind string) bool {
	return n.types == nil || slices.Contains(n.types, kind) || kind == "integer" && slices.Contains(n.types, "number")
}

// restrict narrows the node's enum to the given values.
func (n *node) restrict(values []any) {
	values = first(values, MaxNodes)
	if n.enum != nil {
		known := map[string]bool{}
		for _, value := range n.enum {
			known[diff.Encode(value)] = true
		}
		values = slices.DeleteFunc(slices.Clone(values), func(value any) bool { return !known[diff.Encode(value)] })
	}
	n.enum, n.never = values, n.never || len(values) == 0
}

// kind returns the type of value to make, which is "" when nothing says.
func (n *node) kind() string {
	if i := slices.IndexFunc(n.types, func(kind string) bool { return kind != "null" }); i >= 0 {
		return n.types[i]
	}
	switch {
	case n.types != nil:
		return "null"
	case n.names != nil:
		return "object"
	case n.items != nil || n.tuple != nil:
		return "array"
	case !math.IsInf(n.value.low, 0) || !math.IsInf(n.value.high, 0):
		return "number"
	}
	return ""
}

// shape returns the alternative that a value meets, or else the first, or the node itself when it has none.
func (n *node) shape(value any) *node {
	for len(n.alternatives) > 0 {
		n = n.alternatives[max(0, slices.IndexFunc(n.alternatives, func(a *node) bool { return a.accepts(value) }))]
	}
	return n
}

// member returns the node of an object's property.
func (n *node) member(name string) *node {
	if property := n.properties[name]; property != nil {
		return property
	}
	return orAny(n.others)
}

// element returns the node of an array's item.
func (n *node) element(i int) *node {
	if i < len(n.tuple) {
		return n.tuple[i]
	}
	return orAny(n.items)
}

func orAny(n *node) *node {
	if n == nil {
		return newNode()
	}
	return n
}
