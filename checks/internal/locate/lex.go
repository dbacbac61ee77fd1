package locate

import "strings"

// maxTokens bounds the memory that one file takes. What follows them is not searched.
const maxTokens = 400_000

type tokenKind uint8

const (
	nothing tokenKind = iota
	word
	// literal is a whole string, and chunk the text between the substitutions of a template. Both exclude the quotes.
	literal
	chunk
	punctuation
	opening
	closing
)

type token struct {
	kind       tokenKind
	start, end int32
	// parent is the index of the enclosing bracket, or -1. Of an opening bracket, last is the index of its closing one.
	parent, last int32
}

// lexer splits code into words, strings and brackets, and drops comments. It takes JavaScript, TypeScript, JSX and
// their likes without knowing which, and never fails: a quote or slash that does not close is punctuation.
type lexer struct {
	text   string
	tokens []token
	// open is the index of the innermost open bracket, or -1.
	open int32
	// hashComments is set where # starts a comment, and inTag among the attributes of an HTML tag, which has none.
	hashComments, inTag bool
}

func tokenize(file, text string) []token {
	l := &lexer{text: text, open: -1}
	if languageOf(file) == markup {
		l.markup(file)
	} else {
		l.hashComments = hashComments(file)
		l.code(0, len(text))
	}
	return l.tokens
}

func (l *lexer) emit(kind tokenKind, start, end int) {
	index := int32(len(l.tokens))
	l.tokens = append(l.tokens, token{kind, int32(start), int32(end), l.open, index})
	if kind == opening {
		l.open = index
	}
}

// pop ends the innermost bracket at the latest token.
func (l *lexer) pop() {
	l.tokens[l.open].last = int32(len(l.tokens) - 1)
	l.open = l.tokens[l.open].parent
}

// opener is the first character of the innermost bracket: $ for a template's substitution.
func (l *lexer) opener() byte { return l.text[l.tokens[l.open].start] }

// code takes the text from at to end, and leaves no bracket of its own open.
func (l *lexer) code(at, end int) {
	outer, text := l.open, l.text[:end]
	for at < end && len(l.tokens) < maxTokens {
		switch c := text[at]; {
		case c <= ' ':
			at++
		case isWordByte(c):
			start := at
			for at < end && isWordByte(text[at]) {
				at++
			}
			l.emit(word, start, at)
		case c == '"' || c == '\'':
			at = l.quoted(text, at)
		case c == '`':
			at = l.template(text, at+1, literal)
		case c == '\\':
			// An escaped quote opens nothing; trying each of a run of them would take quadratic time.
			at += 2
		case c == '/' && !l.inTag:
			at = l.slash(text, at)
		case c == '#' && l.hashComments:
			at = lineEnd(text, at)
		case c == '(' || c == '[' || c == '{':
			l.emit(opening, at, at+1)
			at++
		case c == ')' || c == ']' || c == '}':
			at = l.closer(text, at, outer)
		default:
			l.emit(punctuation, at, at+1)
			at++
		}
	}
	for l.open != outer {
		l.pop()
	}
}

// closer trusts braces over other brackets, which JSX text may leave unbalanced.
func (l *lexer) closer(text string, at int, outer int32) int {
	c := text[at]
	for c == '}' && l.open != outer && (l.opener() == '(' || l.opener() == '[') {
		l.pop()
	}
	if l.open == outer || c == ')' && l.opener() != '(' || c == ']' && l.opener() != '[' {
		l.emit(punctuation, at, at+1)
		return at + 1
	}
	inTemplate := l.opener() == '$'
	l.emit(closing, at, at+1)
	l.pop()
	if inTemplate {
		return l.template(text, at+1, chunk)
	}
	return at + 1
}

func (l *lexer) quoted(text string, at int) int {
	if triple := strings.Repeat(text[at:at+1], 3); l.hashComments && strings.HasPrefix(text[at:], triple) {
		if n := strings.Index(text[at+3:], triple); n >= 0 {
			l.emit(literal, at+3, at+3+n)
			return at + n + 6
		}
	}
	apostrophe := text[at] == '\'' && at > 1 && isWordByte(text[at-1]) && isWordByte(text[at-2]) && !l.expectsValue()
	attribute := l.inTag || text[at] == '"' && at > 1 && text[at-1] == '=' && isWordByte(text[at-2])
	for i := at + 1; i < len(text) && !apostrophe; i++ {
		switch c := text[i]; {
		case c == text[at]:
			l.emit(literal, at+1, i)
			return i + 1
		case c == '\\' && !l.inTag:
			i++
		case (c == '\n' || c == '\r') && !attribute:
			i = len(text)
		}
	}
	l.emit(punctuation, at, at+1)
	return at + 1
}

// template takes a template's text up to its end or its next substitution.
func (l *lexer) template(text string, start int, kind tokenKind) int {
	for i := start; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`':
			l.emit(kind, start, i)
			return i + 1
		case strings.HasPrefix(text[i:], "${"):
			l.emit(chunk, start, i)
			l.emit(opening, i, i+2)
			return i + 2
		}
	}
	return start
}

// slash skips a comment or a regular expression.
func (l *lexer) slash(text string, at int) int {
	const longestPattern = 500
	before, rest := text[:at], text[at:]
	switch {
	case strings.HasPrefix(rest, "//"):
		if strings.HasSuffix(before, "http:") || strings.HasSuffix(before, "https:") {
			return at + 2
		}
		return lineEnd(text, at)
	case strings.HasPrefix(rest, "/*") && at > 0 && isWordByte(text[at-1]) && (len(rest) == 2 || strings.IndexByte("<.,)", rest[2]) >= 0):
		// A wildcard in JSX text, as in <p>image/*</p>, opens no comment.
	case strings.HasPrefix(rest, "/*") && !l.hashComments || strings.HasPrefix(rest, "/* ") || strings.HasPrefix(rest, "/**"):
		if n := strings.Index(rest[2:], "*/"); n >= 0 {
			return at + n + 4
		}
		return len(text)
	case l.expectsValue() && !strings.HasSuffix(before, "<"):
		inClass := false
		for i := 1; i < min(len(rest), longestPattern) && rest[i] != '\n' && rest[i] != '\r'; i++ {
			switch c := rest[i]; {
			case c == '\\':
				i++
			case c == '[' || c == ']':
				inClass = c == '['
			case c == '/' && !inClass:
				l.emit(punctuation, at, at+1)
				return at + i + 1
			}
		}
	}
	l.emit(punctuation, at, at+1)
	return at + 1
}

// expectsValue reports whether the latest token is one that a value follows.
func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	latest := l.tokens[len(l.tokens)-1]
	if latest.kind != word {
		return latest.kind == punctuation || latest.kind == opening
	}
	switch l.text[latest.start:latest.end] {
	case "return", "case", "from", "import", "in", "of", "else", "typeof", "throw", "yield", "await", "default":
		return true
	}
	return false
}

func lineEnd(text string, at int) int {
	if n := strings.IndexAny(text[at:], "\r\n"); n >= 0 {
		return at + n
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}
