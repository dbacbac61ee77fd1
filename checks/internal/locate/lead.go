package locate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// confidence says what a lead needs in order to count as a tool.
type confidence uint8

const (
	// byKin needs a tool that a page offered and that is written the same way.
	byKin confidence = iota
	// byCompany may also do with standing in, or being imported by, a file that uses WebMCP.
	byCompany
	// byShape is a tool wherever a browser may run it.
	byShape
)

// lead is code that gives a name to something that may be a tool.
type lead struct {
	// name is empty when it is the value of reference, as in name: NAMES.renew.
	name, description string
	reference         []string
	at                span
	hints             []string
	form              bool
	// schema is set when it describes its input.
	schema     bool
	confidence confidence
	// maker is the call that takes it, table the offset of the list or object that holds it, and shape its sorted keys.
	maker maker
	table int
	shape string
}

// maker is a function, and the way in which a call of it names a tool.
type maker struct {
	callee string
	// argument is the index of the name among the arguments, or one of the constants below.
	argument int
}

const (
	inObject = -1 // add({ name: 'renew', … })
	asKeys   = -2 // addAll({ renew, pay: … })
)

var toolName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9_][\w.-]{0,127}$`) })

// leads lists those of a file.
func (x *syntax) leads() (leads []lead) {
	for i := range x.tokens {
		switch {
		case x.is(i, "{"):
			leads = append(leads, x.objectLeads(i)...)
		case x.is(i, "(", "["):
			leads = append(leads, x.argumentLeads(i)...)
		case x.is(i, "<"):
			leads = append(leads, x.elementLeads(i)...)
		case x.kind(i) != punctuation:
			leads = append(leads, x.markupLeads(i)...)
		}
	}
	return leads
}

// named starts a lead from the value between two tokens, if that is a tool's name or a reference to a constant.
func (x *syntax) named(first, last int) (l lead, ok bool) {
	if x.is(last-1, "as") {
		last -= 2
	}
	l.at = x.spanOf(first, last)
	if first == last && x.kind(first) == literal {
		l.name = strings.Clone(x.textOf(first))
		return l, toolName().MatchString(l.name)
	}
	for i := first; i <= last; i += 2 {
		if x.kind(i) != word || i < last && !x.is(i+1, ".") {
			return l, false
		}
		l.reference = append(l.reference, strings.Clone(x.textOf(i)))
	}
	return l, l.reference != nil
}

// definesTool reports whether a callee is named for making one tool, as defineTool and useWebMCP are, and not
// useWebMCPPrompt or showTooltip.
func definesTool(callee string) bool {
	callee = strings.ToLower(callee)
	return registers(callee) && (strings.HasSuffix(callee, "tool") || strings.HasSuffix(callee, "mcp"))
}

// elementLeads reads a component such as <Tool name="renew" description="…" onCall={renew} />.
func (x *syntax) elementLeads(tag int) []lead {
	if x.kind(tag+1) != word || !definesTool(x.textOf(tag+1)) {
		return nil
	}
	name, description := x.attribute(tag, "name"), x.attribute(tag, "description")
	l, ok := x.named(name, name)
	if !ok || description < 0 {
		return nil
	}
	if x.kind(description) == literal {
		l.description = strings.Clone(x.textOf(description))
	}
	l.confidence, l.maker = byKin, maker{strings.Clone(x.textOf(tag + 1)), inObject}
	// Without these it may as well be a card that presents the tool.
	has := func(key string) bool { return x.attribute(tag, key) >= 0 }
	if slices.ContainsFunc([]string{"execute", "handler", "onCall", "onExecute"}, has) {
		l.confidence = byShape
	}
	return []lead{l}
}

// tableOf identifies the list or object of which a bracket is an entry, or gives 0.
func (x *syntax) tableOf(open int) int {
	if parent := x.parent(open); x.is(parent, "[") || x.is(parent, "{") && x.is(open-1, ":") {
		return int(x.token(parent).end)
	}
	return 0
}
