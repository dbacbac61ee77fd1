package locate

import (
	"regexp"
	"slices"
	"strconv"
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

// valueOf gives the first token of a member's value: that of the key itself for a shorthand.
func (x *syntax) valueOf(key int) int {
	switch {
	case x.is(key+1, ":") && x.is(key+2, "string") && x.is(key+3, "="):
		return key + 4
	case x.is(key+1, ":", "="):
		return key + 2
	}
	return key
}

// prose gives the text of a string, or of several joined with +, that starts at a token. Other values have none.
func (x *syntax) prose(i int) string {
	var text strings.Builder
	for ; x.kind(i) == literal; i += 2 {
		text.WriteString(unescape(x.textOf(i)))
		if x.is(i+1, ",", ";", "as") || x.kind(i+1) == closing {
			return text.String()
		}
		if !x.is(i+1, "+") {
			break
		}
	}
	return ""
}

// unescape reads the escapes of a JavaScript string.
func unescape(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || rest == "" {
			return out.String()
		}
		if r, _, tail, err := strconv.UnquoteChar(text[len(before):], 0); err == nil {
			out.WriteRune(r)
			text = tail
			continue
		}
		out.WriteString(strings.Trim(rest[:1], "\n"))
		text = rest[1:]
	}
}

// traits are what an object's members say of it.
type traits struct {
	// description and name are the indexes of those keys, or -1.
	name, description int
	// execute and inputSchema are WebMCP's own members, and handler and schema any library's words for the same.
	execute, inputSchema, handler, schema bool
	// foreign is set when it has a member that WebMCP does not, as the command of a menu has a shortcut.
	foreign bool
	keys    []string
}

func (x *syntax) traits(open int) traits {
	t := traits{name: -1, description: -1}
	if !x.is(open, "{") {
		return t
	}
	for _, i := range x.members(open) {
		key := x.textOf(i)
		switch key {
		case "name":
			t.name = i
		case "description":
			t.description = i
		case "execute":
			t.execute, t.handler = !x.isString(x.valueOf(i)), !x.isString(x.valueOf(i))
		case "inputSchema", "annotations":
			t.inputSchema, t.schema = true, true
		case "title", "outputSchema", ".":
		case "handler", "run":
			t.handler, t.foreign = !x.isString(x.valueOf(i)), true
		case "parameters", "schema", "input_schema":
			t.schema, t.foreign = true, true
		default:
			t.foreign = true
		}
		t.keys = append(t.keys, key)
	}
	return t
}

// confidence is that of an object with a name and these traits, whatever is done with it.
func (t traits) confidence() confidence {
	described := t.description >= 0
	switch {
	case t.execute && (t.inputSchema || described && !t.foreign), described && t.handler && t.inputSchema:
		return byShape
	case described && (t.handler || t.inputSchema):
		return byCompany
	}
	return byKin
}

// describe completes a lead from the object that holds the rest of its definition.
func (x *syntax) describe(l *lead, open int, t traits) {
	if t.description >= 0 {
		l.description = x.prose(x.valueOf(t.description))
	}
	l.hints, l.schema = x.hints(open), t.schema
}

// definesTool reports whether a callee is named for making one tool, as defineTool and useWebMCP are, and not
// useWebMCPPrompt or showTooltip.
func definesTool(callee string) bool {
	callee = strings.ToLower(callee)
	return registers(callee) && (strings.HasSuffix(callee, "tool") || strings.HasSuffix(callee, "mcp"))
}

// objectLeads reads an object as one definition or, when it has no name, as a table of them by name.
func (x *syntax) objectLeads(open int) []lead {
	t := x.traits(open)
	takenApart := x.is(x.last(open)+1, "=") || x.is(open-1, "const", "let", "var", "import", "export")
	if len(t.keys) == 0 || takenApart || x.isType(open) {
		return nil
	}
	if t.name < 0 && t.description >= 0 && (t.handler || t.schema) {
		t.name = x.member(open, "id", "toolName")
		t.execute = false
	}
	if t.name < 0 {
		return x.keyLeads(open, t)
	}
	l, ok := x.named(x.valueOf(t.name), x.entryEnd(t.name))
	if !ok || t.description < 0 && !t.handler && !t.schema {
		return nil
	}
	x.describe(&l, open, t)
	l.confidence, l.table = t.confidence(), x.tableOf(open)
	if t.handler || t.schema {
		l.shape = strings.Clone(strings.Join(slices.Sorted(slices.Values(t.keys)), " "))
	}
	if callee := x.callee(x.parent(open)); callee != "" && x.is(open-1, "(", ",") {
		l.maker = maker{strings.Clone(callee), inObject}
		if definesTool(callee) && (t.execute || t.description >= 0 && (t.handler || t.schema)) {
			l.confidence = min(l.confidence+1, byShape)
		} else if definesTool(callee) {
			l.confidence = max(l.confidence, byCompany)
		}
		if callee == "registerTool" && x.isAPI(x.parent(open)-1) {
			l.confidence = byShape
		}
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

// keyLeads reads the keys of { renew: { description, execute }, pay: 'Pays a fine.' } or useTools({ renew, pay }).
func (x *syntax) keyLeads(open int, t traits) (leads []lead) {
	if t.description >= 0 || t.handler || t.schema {
		return nil
	}
	handedOver := x.handedOver(open)
	for key := open + 1; key < x.last(open); key = x.entryEnd(key) + 2 {
		if x.is(key, "async") && x.kind(key+1) == word {
			key++
		}
		if x.kind(key) != word && x.kind(key) != literal || !x.is(key+1, ":") && (!handedOver || !x.is(key+1, ",", "}", "(")) {
			continue
		}
		l, value := lead{at: x.spanOf(key, key), table: int(x.token(open).end)}, x.valueOf(key)
		if x.callee(value+1) != "" && x.is(value+2, "{") {
			value += 2
		}
		entry := x.traits(value)
		x.describe(&l, value, entry)
		switch text := x.prose(value); {
		case entry.name >= 0:
			continue
		case entry.description >= 0 && entry.handler && entry.inputSchema:
			l.confidence = byCompany
		case strings.Contains(text, " "):
			l.description = text
		case !handedOver && (entry.description < 0 || !entry.handler && !entry.schema):
			continue
		}
		if handedOver && !x.isString(value) && !x.is(value, "true", "false") {
			l.maker = maker{strings.Clone(x.callee(x.parent(open))), asKeys}
		}
		if l.name = strings.Clone(x.textOf(key)); toolName().MatchString(l.name) {
			leads = append(leads, l)
		}
	}
	return leads
}

// argumentLeads reads a call such as registerTool('renew', { description }, run), or a row such as ['renew', 'Renews.', run].
func (x *syntax) argumentLeads(open int) (leads []lead) {
	// A helper may take a context or two before the name.
	const furthest = 3
	callee, arguments := x.callee(open), x.members(open)
	isRow := x.is(open, "[") && x.is(x.parent(open), "[")
	if callee == "" && !isRow || x.is(x.last(open)+1, "{") {
		return nil
	}
	for n, first := range arguments[:min(len(arguments), furthest)] {
		l, ok := x.named(first, x.entryEnd(first))
		if !ok || isRow && n > 0 {
			continue
		}
		spec, runs := traits{description: -1}, false
		for _, i := range arguments[n+1:] {
			if t := x.traits(i); t.name < 0 && (t.description >= 0 || t.schema || t.handler) && spec.keys == nil {
				spec = t
				x.describe(&l, i, t)
			} else if text := x.prose(i); l.description == "" && strings.Contains(text, " ") {
				l.description = text
			}
			runs = runs || x.isFunction(i) || x.is(i-1, "async")
		}
		if l.name == "" && l.description == "" && spec.keys == nil {
			continue
		}
		if isRow {
			l.table = x.tableOf(open)
		} else {
			l.maker = maker{strings.Clone(callee), n}
		}
		described := l.description != "" || spec.description >= 0
		switch {
		case n > 0 || isRow:
		case spec.confidence() == byShape, definesTool(callee) && described && (runs || spec.handler || spec.schema):
			l.confidence = byShape
		case definesTool(callee) && (described && len(arguments) > 2 || spec.keys != nil), callee == "registerTool" && len(arguments) > 1:
			l.confidence = byCompany
		}
		// The server of MCP's own SDK has such methods too.
		if x.is(open-2, ".") && !x.isAPI(open-1) && !spec.execute {
			l.confidence = min(l.confidence, byCompany)
		}
		leads = append(leads, l)
	}
	return leads
}
