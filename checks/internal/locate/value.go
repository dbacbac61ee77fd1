package locate

import (
	"strconv"
	"strings"
)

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

// declaration gives the token at which a constant or enum is declared. It gives -1 when the file has no such name, or
// has it twice or as a parameter too, since scopes are not followed.
func (x *syntax) declaration(name string) int {
	if x.declared == nil {
		x.declared = map[string]int{}
		for i := range x.tokens {
			if x.kind(i) != word {
				continue
			}
			_, again := x.declared[x.textOf(i)]
			isParameter := x.is(i-1, "(", ",") && x.parameters(x.parent(i)) || x.is(i+1, "=") && x.is(i+2, ">")
			switch isConstant := x.is(i-1, "const", "enum"); {
			case isParameter, isConstant && again:
				x.declared[x.textOf(i)] = -1
			case isConstant:
				x.declared[x.textOf(i)] = i
			}
		}
	}
	if i, ok := x.declared[name]; ok {
		return i
	}
	return -1
}

// follow gives the first token of the value of a constant that stands alone at a token, and any other token as it is.
func (x *syntax) follow(i int) int {
	if x.kind(i) == word && x.entryEnd(i) == i {
		if declared := x.declaration(x.textOf(i)); x.is(declared+1, "=") && declared >= 0 {
			return declared + 2
		}
	}
	return i
}

// binding gives the token that declares a variable or function, also in const { a, b } = …, that is in scope at a use of it.
// It gives -1 for one that is imported, or is a parameter.
func (x *syntax) binding(use int) int {
	const furthest = 50 * reach
	for i := use - 1; i >= max(0, use-furthest); i-- {
		if x.kind(i) != word || x.textOf(i) != x.textOf(use) {
			continue
		}
		scope := x.parent(i)
		if x.isPattern(scope) && !x.is(i+1, ":") {
			scope = x.parent(scope)
		} else if !x.is(i-1, "const", "let", "var", "function") {
			continue
		}
		if scope < 0 || x.last(scope) > use {
			return i
		}
	}
	return -1
}

// isPattern reports whether a brace takes an object apart into variables.
func (x *syntax) isPattern(open int) bool {
	return x.is(open, "{") && x.is(open-1, "const", "let", "var")
}

// constant gives the tool's name that a variable, or a member of an object or enum, is set to once and for all.
func (x *syntax) constant(reference []string) (name string) {
	declared := x.declaration(reference[0])
	if declared < 0 {
		return ""
	}
	value := x.valueOf(declared)
	if x.is(declared-1, "enum") {
		value = declared + 1
	}
	for _, member := range reference[1:] {
		if x.is(value+2, "freeze") {
			value += 4
		}
		key := x.member(value, member)
		if key < 0 {
			return ""
		}
		value = x.valueOf(key)
	}
	if x.kind(value) != literal || x.is(value+1, "+", ".") || !toolName().MatchString(x.textOf(value)) {
		return ""
	}
	return strings.Clone(x.textOf(value))
}
