package locate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// spelling is one reading of a file's text as a definition.
type spelling struct {
	weight int
	// name is what a finding underlines, and body the definition around it.
	name, body span
	// object is the index of the definition's brace, or -1.
	object   int
	form     bool
	constant string
}

// nameLead matches what comes before a name in markup or code that is itself in a string, or has no quotes.
var nameLead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:(toolname)\]?|\bname\\?["']?\s*:)(?:\s*=)?\s*[\\"'{` + "`" + `]*$`)
})

// spell reads one occurrence of a tool's name. The weight is 0 for a mere mention.
func (x *syntax) spell(name span) spelling {
	i := x.at(name.start)
	whole := i >= 0 && x.spanOf(i, i) == name
	var s spelling
	switch {
	case i < 0:
	case whole && x.kind(i) == literal:
		s = x.spellString(i)
	case x.isString(i) || x.isBareValue(i):
		s = x.spellInText(i, name)
	case whole:
		s = x.spellWord(i)
	}
	s.name = cmp.Or(s.name, name)
	return s
}

// isBareValue reports whether a word starts a value in HTML or YAML, which need no quotes.
func (x *syntax) isBareValue(i int) bool {
	return x.is(i-1, "=") && x.is(i-2, "toolname") && languageOf(x.file) == markup || x.is(i-1, ":") && languageOf(x.file) == manifest
}

func (x *syntax) spellString(i int) spelling {
	parent, key := x.parent(i), x.keyOf(i)
	if start := x.entryStart(i); x.is(i-1, "?", ":", "|") && isNameKey(x.textOf(start)) && x.is(start+1, ":") {
		key = start
	}
	switch {
	case x.is(i+1, "|") || x.is(i-1, "|") && !x.is(i-2, "|") || x.is(i-1, ":") && x.is(i+1, ";") && key >= 0:
		return spelling{} // a type
	case key >= 0:
		return x.spellValue(key, i)
	case x.is(i-1, "case"):
		return spelling{weight: asListed, object: -1}
	case x.is(i+1, ":") && x.is(i-1, "{", ","):
		return x.spellKey(i)
	case x.is(i-1, ",") && x.isString(i-2) && isFormKey(x.textOf(i-2)):
		return spelling{weight: asFormName, body: x.around(i), object: -1, form: true}
	case !x.is(i-1, "(", "[", ","):
		return spelling{}
	case x.is(parent, "(", "["):
		return x.spellArgument(i)
	}
	return spelling{}
}

// spellValue reads the value of a key, attribute or variable.
func (x *syntax) spellValue(key, value int) spelling {
	name, parent := x.textOf(key), x.parent(key)
	s := spelling{weight: asConstant, body: x.spanOf(key, value), object: -1}
	if x.is(key+1, "]") {
		key = parent
	}
	tag := x.tagStart(key)
	switch {
	case tag >= 0 && isFormKey(name):
		s.weight, s.body, s.form = asFormName, x.tag(tag), true
	case tag >= 0 && name == "name" && containsAny(strings.ToLower(x.textOf(tag+1)+x.textOf(tag+3)), "tool", "mcp"):
		s.weight, s.body = asFormName, x.tag(tag)
	case tag >= 0:
		s.weight = 0
	case x.is(parent, "{") && (x.is(key+1, ":") || name == "name") && (isNameKey(name) || x.member(parent, "name") < 0 && isIDKey(name)):
		s.weight, s.body, s.object = asName+x.likeness(parent), x.extent(parent), parent
		s.form = name == "toolname" || isFormKey(name) && x.member(parent, "toolDescription") >= 0
		if s.form {
			s.weight = asFormName
		} else if x.member(parent, "arguments", "args") >= 0 && s.weight == asName {
			s.weight = 0 // a call of the tool
		}
	case name == "name" && x.is(parent, "(", "["):
		s.weight, s.body = asName+someMembers, x.extent(parent)
	case isFormKey(name) && x.is(key-1, "."):
		s.weight, s.body, s.form = asRegistered, x.around(key), true
	default:
		s.constant = strings.Clone(name)
	}
	return s
}

func (x *syntax) spellArgument(i int) spelling {
	list := x.parent(i)
	s := spelling{weight: asListed, body: x.extent(list), object: -1}
	entries := x.members(list)
	if n := slices.IndexFunc(entries, func(e int) bool { return x.likeness(e) > 0 }); n >= 0 && x.is(list, "(") {
		s.object = entries[n]
	}
	callee, more := x.callee(list), x.is(i+1, ",") && x.kind(i+2) != closing
	switch {
	case usesTool(callee):
		s.weight = 0
	case registers(callee) && more, s.object >= 0 && i == list+1:
		s.weight = asRegistered + x.likeness(s.object)/2
	case registers(callee), callee != "" && more && i == list+1:
		s.weight = asArgument
	case callee != "":
		s.weight = asListed
	case i == list+1 && more && (!x.isString(i+2) || strings.Contains(x.textOf(i+2), " ")):
		s.weight = asArgument
	}
	return s
}

func (x *syntax) spellKey(i int) spelling {
	s := spelling{weight: asKey, body: x.spanOf(i, x.entryEnd(i)), object: -1}
	value := i + 2
	if x.callee(value+1) != "" {
		value += 2
	}
	if x.handedOver(x.parent(i)) {
		s.weight = asArgument
	}
	// A definition with a name of its own is found on that line.
	if x.likeness(value) > 0 && x.member(value, "name") < 0 {
		s.weight, s.object = asKey+x.likeness(value), value
	}
	return s
}

// spellWord reads an identifier.
func (x *syntax) spellWord(i int) spelling {
	switch {
	case x.isPattern(x.parent(i)):
	case x.is(i-1, "function", "const", "let", "var", "def", "func", "fn"):
		s := spelling{weight: asFunction, body: x.spanOf(i, i), object: -1}
		if x.is(i-2, "export") || x.is(i-3, "export") || x.is(i-4, "export") && x.is(i-3, "default") {
			s.weight = asExport
		} else if !x.is(i+1, "(") && !x.is(i+2, "{") && !x.makesFunction(i+2) {
			s.weight = 0
		}
		return s
	case x.is(i+1, "=") && x.makesFunction(i+2) && !x.is(i-1, ".") && x.isClass(x.parent(i)):
		return spelling{weight: asKey, body: x.spanOf(i, x.entryEnd(i)), object: -1}
	case x.is(i+1, "(") && x.is(x.last(i+1)+1, "{", ":") && !x.is(i-1, ".") && x.isClass(x.parent(i)):
		return spelling{weight: asKey, body: x.spanOf(i, x.last(i+1)+1), object: -1}
	case x.is(i-1, "{", ",") && x.is(i+1, ",", "}") && x.handedOver(x.parent(i)):
		// Another file's function of the same name is not the one that is meant.
		if declared := x.binding(i); declared >= 0 {
			return spelling{weight: asHandedOver, name: x.spanOf(declared, declared), body: x.spanOf(declared, declared), object: -1}
		}
		return spelling{weight: asShorthand, body: x.spanOf(i, i), object: -1}
	case x.is(x.parent(i), "{") && x.is(i-1, "{", ",", "async") && (x.is(i+1, ":") || x.is(i+1, "(") && x.is(x.last(i+1)+1, "{", ":")):
		return x.spellKey(i)
	case x.is(i-1, ".") && x.is(i+1, "=") && x.likeness(i+2) > 0:
		return spelling{weight: asKey + x.likeness(i+2), body: x.extent(i + 2), object: i + 2}
	}
	return spelling{}
}

// makesFunction reports whether a value is a function, bare or wrapped as in useCallback(async () => …).
func (x *syntax) makesFunction(i int) bool {
	if x.is(i+1, ".") {
		i += 2
	}
	return x.isFunction(i) || x.callee(i+1) != "" && x.isFunction(i+2)
}

// handedOver reports whether an object is the argument of a call that registers tools, as in useTools({ renew, pay }).
func (x *syntax) handedOver(open int) bool {
	return x.is(open, "{") && x.is(open-1, "(", ",") && registers(x.callee(x.parent(open)))
}

// spellInText reads a name that is part of a longer string, such as a component's template, or of a bare value.
func (x *syntax) spellInText(i int, name span) spelling {
	const lead = 40
	match := nameLead().FindStringSubmatch(x.text[max(0, name.start-lead):name.start])
	if match == nil || name.end < len(x.text) && !strings.ContainsRune("\\\"'` \r\n>,", rune(x.text[name.end])) || x.commentedInString(i, name.start) {
		return spelling{}
	}
	s := spelling{weight: asName + someMembers, body: x.around(i), object: -1}
	if x.isString(i) {
		s.weight += insideString
		s.body = span{name.start - nearby/4, name.end + nearby}
	}
	if match[1] != "" {
		s.weight, s.form = asFormName-1, true
	}
	return s
}

// commentedInString reports whether an offset is in a comment of the markup or code that a string holds.
func (x *syntax) commentedInString(i, offset int) bool {
	before := x.text[max(int(x.token(i).start), offset-8*nearby):offset]
	line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	return strings.LastIndex(before, "<!--") > strings.LastIndex(before, "-->") || strings.HasPrefix(line, "//")
}

// nearby is how many bytes away a description may stand from a name that no bracket ties it to.
const nearby = 400

func (x *syntax) around(i int) span {
	return span{int(x.token(i).start) - nearby/4, int(x.token(i).start) + nearby}
}

func isFormKey(key string) bool { return strings.EqualFold(key, "toolname") }
func isNameKey(key string) bool { return key == "name" || isFormKey(key) || key == "tool_name" }
func isIDKey(key string) bool   { return key == "id" || key == "key" || key == "tool" || key == "action" }

// registers reports whether a function's name says that it defines a tool.
func registers(callee string) bool {
	callee = strings.ToLower(callee)
	return !usesTool(callee) && (containsAny(callee, "tool", "mcp") || slices.Contains([]string{"register", "define", "def", "expose"}, callee))
}

// usesTool reports whether a function's name says that it calls, logs, looks up or removes a tool defined elsewhere.
func usesTool(callee string) bool {
	callee = strings.ToLower(callee)
	return slices.ContainsFunc([]string{
		"unregister", "deregister", "remove", "delete", "invoke", "exec", "call", "run", "dispatch", "emit", "log", "debug", "info",
		"warn", "error", "track", "record", "report", "notify", "show", "get", "has", "find", "includes", "query", "addeventlistener",
	}, func(verb string) bool { return strings.HasPrefix(callee, verb) })
}
