package locate

import (
	"slices"
	"strings"
)

// traits are what an object's members say of it.
type traits struct {
	// description and name are the indexes of those keys, or -1.
	name, description int
	described         bool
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
			t.description, t.described = i, true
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
	switch {
	case t.execute && (t.inputSchema || t.described && !t.foreign), t.described && t.handler && t.inputSchema:
		return byShape
	case t.described && (t.handler || t.inputSchema):
		return byCompany
	}
	return byKin
}

// describe completes a lead from the object that holds the rest of its definition.
func (x *syntax) describe(l *lead, open int, t traits) {
	if t.described {
		l.description = x.prose(x.follow(x.valueOf(t.description)))
	}
	l.hints, l.schema = x.hints(open), t.schema
}

// objectLeads reads an object as one definition or, when it has no name, as a table of them by name.
func (x *syntax) objectLeads(open int) []lead {
	t := x.traits(open)
	takenApart := x.isPattern(open) || x.is(x.last(open)+1, "=") || x.is(open-1, "import", "export")
	if len(t.keys) == 0 || takenApart || x.isType(open) {
		return nil
	}
	if t.name < 0 && t.described && (t.handler || t.schema) {
		t.name = x.member(open, "id", "toolName")
		t.execute = false
	}
	if t.name < 0 {
		return x.keyLeads(open, t)
	}
	l, ok := x.named(x.valueOf(t.name), x.entryEnd(t.name))
	if !ok || !t.described && !t.handler && !t.schema {
		return nil
	}
	x.describe(&l, open, t)
	l.confidence, l.table = t.confidence(), x.tableOf(open)
	if t.handler || t.schema {
		l.shape = strings.Clone(strings.Join(slices.Sorted(slices.Values(t.keys)), " "))
	}
	if callee := x.callee(x.parent(open)); callee != "" && x.is(open-1, "(", ",") {
		l.maker = maker{strings.Clone(callee), inObject}
		if definesTool(callee) && (t.execute || t.described && (t.handler || t.schema)) {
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

// keyLeads reads the keys of { renew: { description, execute }, pay: 'Pays a fine.' } or useTools({ renew, pay }).
func (x *syntax) keyLeads(open int, t traits) (leads []lead) {
	if t.described || t.handler || t.schema {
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
		case entry.described && entry.handler && entry.inputSchema:
			l.confidence = byCompany
		case strings.Contains(text, " "):
			l.description = text
		case !handedOver && (!entry.described || !entry.handler && !entry.schema):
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
