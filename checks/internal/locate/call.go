package locate

import "strings"

// argumentLeads reads a call such as registerTool('renew', { description }, run), or a row of a table such as
// ['renew', 'Renews a loan.', run].
func (x *syntax) argumentLeads(open int) (leads []lead) {
	// A helper may take a context or two before the name.
	const furthest = 3
	callee, isRow := x.callee(open), x.is(open, "[") && x.is(x.parent(open), "[")
	if callee == "" && !isRow || x.is(x.last(open)+1, "{") {
		return nil
	}
	arguments := x.members(open)
	for n, first := range arguments[:min(len(arguments), furthest)] {
		l, ok := x.named(first, x.entryEnd(first))
		if !ok || isRow && n > 0 {
			continue
		}
		spec := x.restOfCall(&l, arguments[n+1:])
		if l.name == "" && !spec.described && !spec.schema {
			continue
		}
		if isRow {
			l.table = x.tableOf(open)
		} else {
			l.maker = maker{strings.Clone(callee), n}
		}
		if n == 0 {
			l.confidence = x.callConfidence(open, spec, len(arguments))
		}
		leads = append(leads, l)
	}
	return leads
}

// restOfCall completes a lead from the arguments after its name, and gives their traits as if they were one object.
func (x *syntax) restOfCall(l *lead, arguments []int) (spec traits) {
	runs := false
	for _, i := range arguments {
		runs = runs || x.isFunction(i) || x.is(i-1, "async")
		i = x.follow(i)
		if t := x.traits(i); t.name < 0 && (t.described || t.schema || t.handler) && spec.keys == nil {
			spec = t
			x.describe(l, i, t)
		} else if text := x.prose(i); l.description == "" && strings.Contains(text, " ") {
			l.description = text
		}
	}
	spec.described, spec.handler = spec.described || l.description != "", spec.handler || runs
	return spec
}

// callConfidence is that of a call or row which starts with a name.
func (x *syntax) callConfidence(open int, spec traits, arguments int) confidence {
	callee := x.callee(open)
	whole := spec.described && (spec.handler || spec.schema)
	// The server of MCP's own SDK has such methods too.
	onOther := x.is(open-2, ".") && !x.isAPI(open-1)
	switch {
	case spec.execute && spec.confidence() == byShape:
		return byShape
	case !onOther && (spec.confidence() == byShape || definesTool(callee) && whole):
		return byShape
	case spec.described && spec.schema && (spec.handler || arguments > 2):
		return byCompany
	case definesTool(callee) && (spec.described && arguments > 2 || spec.keys != nil), callee == "registerTool" && arguments > 1:
		return byCompany
	}
	return byKin
}
