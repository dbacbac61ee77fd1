package locate

import (
	"slices"
	"sort"
	"strings"
)

// reach bounds every walk over neighbouring tokens, so that a huge list costs no more for each of its entries.
const reach = 400

// syntax answers questions about the tokens of a file. Any index is valid: out of range lies nothing.
type syntax struct {
	*source
	tokens []token
	// declared is filled on the first call of declaration.
	declared map[string]int
}

func parse(src *source) *syntax { return &syntax{source: src, tokens: tokenize(src.file, src.text)} }

// span is a range of bytes.
type span struct{ start, end int }

func (s span) holds(offset int) bool { return s.start <= offset && offset < s.end }

func (x *syntax) token(i int) token {
	if i < 0 || i >= len(x.tokens) {
		return token{parent: -1, last: int32(i)}
	}
	return x.tokens[i]
}

func (x *syntax) kind(i int) tokenKind { return x.token(i).kind }
func (x *syntax) parent(i int) int     { return int(x.token(i).parent) }
func (x *syntax) last(i int) int       { return int(x.token(i).last) }
func (x *syntax) textOf(i int) string  { return x.text[x.token(i).start:x.token(i).end] }
func (x *syntax) isString(i int) bool  { return x.kind(i) == literal || x.kind(i) == chunk }

// is reports whether a token is one of the given words or signs.
func (x *syntax) is(i int, texts ...string) bool {
	return !x.isString(i) && slices.Contains(texts, x.textOf(i))
}

// spanOf runs from one token to the end of another, and of the brackets that it opens.
func (x *syntax) spanOf(first, last int) span {
	return span{int(x.token(first).start), int(x.token(x.last(last)).end)}
}

// at gives the token that holds an offset, or -1 in a comment or in a page's text.
func (x *syntax) at(offset int) int {
	i := sort.Search(len(x.tokens), func(i int) bool { return int(x.tokens[i].end) > offset })
	if i == len(x.tokens) || int(x.tokens[i].start) > offset {
		return -1
	}
	return i
}

// before gives the previous token at the same depth, or the enclosing bracket.
func (x *syntax) before(i int) int {
	if x.kind(i-1) == closing {
		return x.parent(i - 1)
	}
	return i - 1
}

// entryStart gives the first token of the member, argument or statement that holds a token.
func (x *syntax) entryStart(i int) int {
	for range reach {
		previous := x.before(i)
		if previous <= x.parent(i) || x.is(previous, ",", ";") {
			break
		}
		i = previous
	}
	return i
}

// entryEnd gives the last token of the member, argument or statement that goes on at a token.
func (x *syntax) entryEnd(i int) int {
	for range reach {
		next := x.last(i) + 1
		if x.kind(next) == nothing || x.kind(next) == closing || x.is(next, ",", ";") {
			break
		}
		i = next
	}
	return x.last(i)
}

// members gives the first token of each entry in a bracket, past any modifiers.
func (x *syntax) members(open int) []int {
	if x.kind(open) != opening {
		return nil
	}
	var keys []int
	for i := open + 1; i < x.last(open) && len(keys) < reach/8; i = x.entryEnd(i) + 2 {
		for x.is(i, "async", "static", "readonly", "public", "private", "override", "get") && x.kind(i+1) == word {
			i++
		}
		keys = append(keys, i)
	}
	return keys
}

// member finds a key in an object, or gives -1.
func (x *syntax) member(open int, keys ...string) int {
	for _, i := range x.members(open) {
		if slices.Contains(keys, x.textOf(i)) {
			return i
		}
	}
	return -1
}

// keyOf gives the key, attribute or variable of which a token starts the value, or -1.
func (x *syntax) keyOf(i int) int {
	if x.is(i-1, "{", `"`) && x.is(i-2, "=") && x.kind(i+1) == closing {
		i--
	}
	key := i - 2
	switch {
	case x.is(i-1, ">") && x.is(i-2, "=") && x.isString(i-3):
		key = i - 3
	case !x.is(i-1, ":", "="), x.is(i-3, "?", "case"):
		return -1
	case x.is(i-1, "=") && x.is(i-2, "]"):
		key = i - 3
	case x.is(i-1, "=") && x.is(i-3, ":") && x.kind(i-4) == word && x.textOf(i-2) == "string":
		key = i - 4
	}
	if x.kind(key) != word && x.kind(key) != literal {
		return -1
	}
	return key
}

// callee names the function of which a bracket holds the arguments, or gives "".
func (x *syntax) callee(open int) string {
	if !x.is(open, "(") {
		return ""
	}
	i := open - 1
	if x.is(i, ".") && x.is(i-1, "?") {
		i -= 2
	}
	if x.is(i, ">") {
		i = x.tagStart(i) - 1
	}
	if x.kind(i) != word || x.is(i-1, "function") {
		return ""
	}
	return x.textOf(i)
}

// tagStart gives the < before a token, when no > or statement's end comes between, or -1.
func (x *syntax) tagStart(i int) int {
	parent := x.parent(i)
	for range reach {
		if i = x.before(i); i <= parent || x.is(i, ">", ";") {
			break
		}
		if x.is(i, "<") && x.kind(i+1) != punctuation {
			return i
		}
	}
	return -1
}

// tag gives the span of the HTML or JSX tag that a < starts.
func (x *syntax) tag(start int) span {
	end := start
	for n := 0; n < reach && !x.is(end, ">") && x.kind(x.last(end)+1) != nothing; n++ {
		end = x.last(end) + 1
	}
	return x.spanOf(start, end)
}

// extent is the span of a bracket, with the call of which it is an argument.
func (x *syntax) extent(open int) span {
	if call := x.parent(open); x.is(open, "{") && x.callee(call) != "" && !x.is(open-1, ")", ">") {
		open = call
	}
	if x.callee(open) != "" {
		return x.spanOf(open-1, open)
	}
	return x.spanOf(open, open)
}

// likeness scores how much an object's members are those of a tool.
func (x *syntax) likeness(open int) (score int) {
	if !x.is(open, "{") {
		return 0
	}
	for _, i := range x.members(open) {
		switch x.textOf(i) {
		case "execute", "inputSchema", "input_schema", "annotations", "handler":
			return toolMembers
		case "description", "parameters", "schema", "run", ".":
			score = someMembers
		}
	}
	return score
}

// isType reports whether a brace opens a TypeScript type and not a value.
func (x *syntax) isType(open int) bool {
	isAlias := x.is(open-1, "=") && x.is(open-3, "type")
	if isAlias || x.is(open-2, "interface", "extends") && !x.isClass(open) {
		return true
	}
	return slices.ContainsFunc(x.members(open), func(i int) bool {
		optional := x.is(i+1, "?") && x.is(i+2, ":")
		end := x.entryEnd(i)
		primitive := x.is(i+2, "string", "number", "boolean", "unknown", "object") && !x.is(i+3, "(", ".")
		// A class's fields have types and semicolons too, but a value after them.
		return (optional || x.is(i+1, ":") && (primitive || x.is(end+1, ";"))) && !x.isClass(open)
	})
}

// isAPI reports whether a token is a member of modelContext.
func (x *syntax) isAPI(i int) bool {
	return x.is(i-1, ".") && (x.is(i-2, "modelContext") || x.is(i-2, "?", "!") && x.is(i-3, "modelContext"))
}

// isFunction reports whether a function starts at a token.
func (x *syntax) isFunction(i int) bool {
	next := x.last(i) + 1
	arrow := x.is(next, "=") && x.is(next+1, ">")
	return x.is(i, "async", "function") || x.kind(i) == word && arrow || x.is(i, "(") && (arrow || x.is(next, ":"))
}

// isClass reports whether a brace opens the body of a class.
func (x *syntax) isClass(open int) bool {
	const longestHeading = 16
	for i := open - 1; i >= open-longestHeading && (x.kind(i) == word || x.is(i, ".", "<", ">", ",")); i-- {
		if x.is(i, "class") {
			return true
		}
	}
	return false
}

// hints lists those that an object's annotations set to true, unless a spread could override them.
func (x *syntax) hints(open int) (hints []string) {
	annotations := -1
	for _, i := range x.members(open) {
		if x.is(i, ".") {
			annotations = -1
		} else if x.textOf(i) == "annotations" && x.is(i+1, ":") && x.is(i+2, "{") && x.endsValue(x.last(i+2)+1) {
			annotations = i + 2
		}
	}
	for _, i := range x.members(annotations) {
		if x.is(i, ".") {
			hints = nil
		} else if key := x.textOf(i); strings.HasSuffix(key, "Hint") && x.is(i+1, ":") && x.is(i+2, "true") && x.endsValue(i+3) {
			hints = append(hints, strings.Clone(key))
		}
	}
	return hints
}

func (x *syntax) endsValue(i int) bool { return x.is(i, ",", "}", "as", "satisfies") }
