package locate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// formula is the expression that gives a definition its name.
type formula struct {
	// pieces are its strings, in order, and variable its last identifier.
	pieces   []string
	variable string
	// fixed is set when it is one plain string.
	fixed bool
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$#]?\{[^}]*\}+|<[%?].*?[%?]>`) })

// formula reads the tokens from first to last.
func (x *syntax) formula(first, last int) (f formula) {
	const longest = 128
	if x.is(first, "{", `"`) {
		first, last = first+1, x.last(first)-1
	}
	for i := first; i <= last && i < first+reach; i = x.last(i) + 1 {
		switch text := x.textOf(i); {
		case len(text) > longest:
		case x.is(i, "as", "satisfies"):
			last = i - 1
		case x.kind(i) == word:
			f.variable = strings.Clone(text)
		case x.isString(i):
			f.pieces = append(f.pieces, placeholder().Split(strings.Clone(text), -1)...)
		}
	}
	f.fixed = first == last && len(f.pieces) == 1 && x.kind(first) == literal
	return f
}

// fit weighs how well the formula could give a name, and is 0 when it cannot.
func (f formula) fit(name string) int {
	const telling, fullyTelling = 3, 10
	if f.fixed {
		// A library may put a prefix before every name.
		prefix, ok := strings.CutSuffix(squash(name), squash(f.pieces[0]))
		if ok && len(f.pieces[0]) >= telling && (prefix == "" || endsInWord(name, f.pieces[0])) {
			return asComputed
		}
		return 0
	}
	matched := 0
	for _, piece := range f.pieces {
		_, rest, found := strings.Cut(name, piece)
		if !found {
			return 0
		}
		name, matched = rest, matched+len(piece)
	}
	if matched < telling {
		return asAnyName
	}
	return asComputed + min(matched, fullyTelling)
}

func endsInWord(name, word string) bool {
	prefix, ok := strings.CutSuffix(name, word)
	return ok && strings.TrimRight(prefix, "_.-") != prefix
}

// definition is code that defines or registers some tool, whose name may not stand in it.
type definition struct {
	candidate
	formula formula
	form    bool
	// method is set for a use of the browser's API, as in modelContext.registerTool.
	method string
}

// naming reads the token as the key or the callee before a definition's name.
func (x *syntax) naming(i int) (s spelling, f formula, ok bool) {
	text, first, last := x.textOf(i), i+2, 0
	if x.is(i+1, "]") {
		first++
	}
	s = spelling{object: -1}
	switch {
	case isFormKey(text) && x.is(first-1, "=") && (first > i+2 || x.tagStart(i) >= 0):
		last, s.body, s.form = x.last(first), x.around(i), true
	case isFormKey(text) && x.isString(i) && x.is(i+1, ","):
		last, s.body, s.form = x.entryEnd(first), x.around(i), true
	case text == "name" && x.is(i-1, "{", ",") && x.likeness(x.parent(i)) > 0:
		if x.isType(x.parent(i)) || x.isClass(x.parent(i)) {
			return s, f, false
		}
		if !x.is(i+1, ":") {
			first = i
		}
		last, s.object, s.body = x.entryEnd(first), x.parent(i), x.extent(x.parent(i))
		// A pattern that takes an object apart is no definition.
		if x.is(x.last(s.object)+1, "=", ":") || x.is(x.last(s.object)+1, ")") && x.is(x.last(s.object)+2, "=", "{") {
			return s, f, false
		}
	case x.is(i+1, "(") && !x.is(first, "{") && x.is(x.entryEnd(first)+1, ",") && registers(x.callee(i+1)):
		last, s.body = x.entryEnd(first), x.extent(i+1)
	default:
		return s, f, false
	}
	s.name = x.spanOf(first, last)
	return s, x.formula(first, last), s.name.start < s.name.end
}

// described reads the object or tag that holds a tool's description, for a tool whose name may be computed.
func (x *syntax) described(offset int, name string) spelling {
	i := x.at(offset)
	if !x.isString(i) {
		return spelling{}
	}
	parent, key := x.parent(i), -1
	if tag := x.tagStart(i); tag >= 0 {
		for j, end := tag, x.tag(tag).end; j < len(x.tokens) && int(x.token(j).start) < end && key < 0; j++ {
			if isFormKey(x.textOf(j)) {
				key = j
			}
		}
		if key < 0 {
			return spelling{}
		}
	} else if x.is(parent, "(") {
		key = parent - 1
	} else if key = x.member(parent, "name"); key < 0 && x.is(parent-1, ",") {
		key = x.parent(parent) - 1
	}
	if s, f, ok := x.naming(key); ok {
		if s.weight = f.fit(name); s.weight > 0 {
			s.weight = max(s.weight, asComputed)
		}
		// A name spelt out is weighed where it is found.
		if f.fixed && f.pieces[0] == name {
			s.weight = 0
		}
		return s
	}
	if !x.is(parent, "{") || x.member(parent, "description") != x.entryStart(i) {
		return spelling{}
	}
	// The description is all there is, so it counts once: the body is left empty.
	line := x.wholeSpan(x.lineAt(int(x.token(parent).start)))
	return spelling{weight: asDescribed - descriptionNear, name: line, object: parent}
}

// exported finds the export that gives a file's tool its name: the handler of an HTTP method, or else the first.
func (x *syntax) exported(method string) (found span, ok bool) {
	for i := range x.tokens {
		if !x.is(i, "export") || x.parent(i) >= 0 || x.is(i+1, "type", "interface") {
			continue
		}
		name := i + 1
		for x.is(name, "async", "function", "const", "let") {
			name++
		}
		if text := x.textOf(name); strings.EqualFold(text, method) || text == "default" {
			return x.spanOf(name, name), true
		}
		if !ok && x.kind(name) == word {
			found, ok = x.spanOf(name, name), true
		}
	}
	return found, ok
}

// squash leaves a name's letters and digits, in lower case, so that add_to_cart and AddToCart are one.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func nameWords(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '-' || r == '.' })
}

// camelCase is the identifier from which a name such as add_to_cart may be derived.
func camelCase(name string) string {
	words := nameWords(name)
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// splitMethod takes the HTTP method off a name such as get_api_cart, and squashes the rest.
func splitMethod(name string) (method, route string) {
	words := nameWords(strings.ToLower(name))
	if len(words) > 1 && slices.Contains([]string{"get", "post", "put", "patch", "delete"}, words[0]) {
		return words[0], squash(strings.Join(words[1:], ""))
	}
	return "", squash(name)
}

// derivedName is the squashed name that a tool would take from the file's path, which is a route's or its own.
func derivedName(file string) (name string, isRoute bool) {
	if route, ok := routeOf(file, "route", "+server"); ok {
		return squash(strings.Join(route, "")), true
	}
	return squash(stem(file)), false
}
