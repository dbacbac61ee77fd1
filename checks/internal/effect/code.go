package effect

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/org/webmcp-check/checks/record"
)

// token is one of a function's own tokens.
type token struct {
	kind js.TokenType
	text string
	at   int
	ran  bool
	// opener is the index of the bracket that it stands within, or -1.
	opener int
	// leads is set for the first token of a line.
	leads bool
}

// code is a function's tokens.
type code []token

func lex(function *record.Function) (c code) {
	lexer := js.NewLexer(parse.NewInputString(function.Source))
	opener, at, leads := -1, 0, false
	for {
		kind, text := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && (len(c) == 0 || !c[len(c)-1].endsValue()) {
			kind, text = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			return c
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			leads = true
		case js.WhitespaceToken, js.CommentToken:
		default:
			if closes(kind) && opener >= 0 {
				opener = c[opener].opener
			}
			c = append(c, token{kind, string(text), at, !inSpans(function.Skipped, at), opener, leads})
			if leads = false; opens(kind) {
				opener = len(c) - 1
			}
		}
		at += len(text)
	}
}

func inSpans(spans []record.Span, offset int) bool {
	return slices.ContainsFunc(spans, func(span record.Span) bool { return span.Holds(offset) })
}

func opens(kind js.TokenType) bool {
	return kind == js.OpenBraceToken || kind == js.OpenParenToken || kind == js.OpenBracketToken || kind == js.TemplateStartToken || kind == js.TemplateMiddleToken
}

func closes(kind js.TokenType) bool {
	return kind == js.CloseBraceToken || kind == js.CloseParenToken || kind == js.CloseBracketToken || kind == js.TemplateEndToken || kind == js.TemplateMiddleToken
}

func (t *token) endsValue() bool {
	return js.IsIdentifier(t.kind) || js.IsNumeric(t.kind) || t.isText() && !opens(t.kind) || closes(t.kind) && !opens(t.kind) ||
		t.kind == js.ThisToken || t.kind == js.TrueToken || t.kind == js.FalseToken || t.kind == js.NullToken
}

func (t *token) isText() bool {
	return t.kind == js.StringToken || t.kind == js.TemplateToken || t.kind == js.TemplateStartToken ||
		t.kind == js.TemplateMiddleToken || t.kind == js.TemplateEndToken
}

// words returns what a string, or a part of a template, says before its first escape.
func (t *token) words() string {
	if !t.isText() {
		return ""
	}
	text := t.text[1 : len(t.text)-1]
	if opens(t.kind) {
		text = strings.TrimSuffix(text, "$")
	}
	text, _, _ = strings.Cut(strings.TrimLeft(text, `\"'`), `\`)
	return strings.TrimSpace(text)
}

// isBlock reports whether the bracket at index opens statements, and not an object or the like.
func (c code) isBlock(index int) bool {
	if index < 0 || c[index].kind != js.OpenBraceToken {
		return index < 0
	}
	switch c[max(index-1, 0)].kind {
	case js.CloseParenToken, js.ArrowToken, js.ElseToken, js.TryToken, js.CatchToken, js.FinallyToken, js.DoToken:
		return true
	case js.ColonToken:
		return c.isBlock(c[index].opener) && c.startsCase(index-1)
	}
	return false
}

// startsCase reports whether the colon at index ends the label of a case.
func (c code) startsCase(index int) bool {
	const longest = 4
	for before := index - 1; before >= max(index-longest, 0); before-- {
		if c[before].kind == js.CaseToken || c[before].kind == js.DefaultToken {
			return true
		}
	}
	return false
}

// starts reports whether a statement starts at index.
func (c code) starts(index int) bool {
	t := &c[index]
	if index == 0 || !c.isBlock(t.opener) || closes(t.kind) {
		return index == 0
	}
	switch before := &c[index-1]; {
	case t.kind == js.ReturnToken, t.kind == js.ThrowToken, t.opener == index-1, before.kind == js.SemicolonToken, before.kind == js.ElseToken:
		return true
	case before.kind == js.CloseBraceToken && c.isBlock(c.partner(index-1)), before.kind == js.ColonToken && c.startsCase(index-1):
		return true
	case before.kind == js.CloseParenToken && c[max(c.partner(index-1)-1, 0)].kind == js.IfToken:
		return true
	default:
		return t.leads && before.endsValue() && js.IsIdentifierName(t.kind)
	}
}

// partner returns the index of the bracket that the one at index closes.
func (c code) partner(index int) int {
	if index == 0 || opens(c[index-1].kind) {
		return index - 1
	}
	return c[index-1].opener
}

// statementAt returns the range of the innermost statement that holds the token at index.
func (c code) statementAt(index int) (from, to int) {
	for !c.isBlock(c[index].opener) {
		index = c[index].opener
	}
	block := c[index].opener
	for from = index; from > 0 && (c[from].opener != block || !c.starts(from)); {
		from--
	}
	for to = index + 1; to < len(c) && c[to].opener >= block && (c[to].opener != block || !c.starts(to)); {
		to++
	}
	return from, to
}

// inCatch reports whether the token at index stands in a catch block.
func (c code) inCatch(index int) bool {
	for block := c[index].opener; block > 0; block = c[block].opener {
		before := block - 1
		if c[before].kind == js.CloseParenToken {
			before = c.partner(before) - 1
		}
		if c[block].kind == js.OpenBraceToken && before > 0 && c[before].kind == js.CatchToken {
			return true
		}
	}
	return false
}

// work measures what the tokens in a range do that ran, or that did not: calls, assignments and waits. Putting a
// message together is no work, and neither is handling an error that did not come.
func (c code) work(from, to int, ran bool) (total int) {
	messageStart, messageEnd := 0, 0
	for index := from; index < to; index++ {
		t := &c[index]
		if t.ran != ran || !ran && c.inCatch(index) {
			continue
		}
		if index >= messageEnd && (t.kind == js.ReturnToken || t.kind == js.ThrowToken) {
			if _, end := c.statementAt(index); t.kind == js.ThrowToken || c.isMessage(index, end) {
				messageStart, messageEnd = c.lastOperand(index, end, ran), end
			} else if c.namesData(index, end) {
				total++
			}
		}
		if index >= messageEnd && c.setsMessage(index) {
			messageStart, messageEnd = c.statementAt(index)
		}
		switch {
		case t.kind == js.AwaitToken:
			total += 2
		case messageStart <= index && index < messageEnd, index == 0:
		// A test of a text is how one branch is told from the next.
		case c.searches(index):
		case t.kind == js.OpenParenToken && (js.IsIdentifier(c[index-1].kind) || index > 1 && c[index-2].kind == js.DotToken):
			total++
		case t.kind == js.EqToken, t.kind == js.AddEqToken, t.kind == js.SubEqToken, t.kind == js.IncrToken, t.kind == js.DecrToken, t.kind == js.DeleteToken:
			total++
		}
	}
	return total
}

// lastOperand returns where a statement's value starts, by the commas that ran or that did not. A minifier turns
// "save(); return 'Done'" into "return save(), 'Done'".
func (c code) lastOperand(from, to int, ran bool) int {
	for index := to - 1; index > from; index-- {
		if c[index].kind == js.CommaToken && c[index].ran == ran && c.joinsOperands(index, c[from].opener) {
			return index + 1
		}
	}
	return from
}

// joinsOperands reports whether the comma at index is the operator, in a statement of the given block.
func (c code) joinsOperands(index, block int) bool {
	opener := c[index].opener
	if opener <= block {
		return true
	}
	for index < len(c) && c[index].opener >= opener {
		index++
	}
	parameters := index+1 < len(c) && c[index+1].kind == js.ArrowToken
	arguments := opener > 0 && (c[opener-1].endsValue() || opener > 1 && c[opener-2].kind == js.DotToken)
	return c[opener].kind == js.OpenParenToken && !parameters && !arguments
}

// searches reports whether the bracket at index opens a search for a text.
func (c code) searches(index int) bool {
	return index > 0 && c[index].kind == js.OpenParenToken && slices.Contains([]string{"includes", "startsWith", "endsWith"}, c[index-1].text)
}

// setsMessage reports whether the token at index assigns prose to what an element shows.
func (c code) setsMessage(index int) bool {
	return c[index].kind == js.EqToken && index > 0 && index+1 < len(c) && strings.Contains(c[index+1].words(), " ") &&
		(c[index-1].text == "textContent" || c[index-1].text == "innerText")
}

// negates reports whether the branch that starts at index is that of "if (!…)", as most guards are.
func (c code) negates(branch int) bool {
	if branch > 0 && c[branch-1].kind == js.OpenBraceToken {
		branch--
	}
	if branch == 0 || c[branch-1].kind != js.CloseParenToken {
		return false
	}
	open := c.partner(branch - 1)
	return open > 0 && c[open-1].kind == js.IfToken && c[open+1].kind == js.NotToken
}

// isMessage reports whether a statement holds prose, and no statements of its own.
func (c code) isMessage(from, to int) (prose bool) {
	for index := from; index < to; index++ {
		if c[index].kind == js.ArrowToken {
			return false
		}
		prose = prose || strings.Contains(c[index].words(), " ")
	}
	return prose
}

// namesData reports whether a range names a variable, other than as a key or as what is called.
func (c code) namesData(from, to int) bool {
	for index := from; index < to; index++ {
		last := index+1 == len(c)
		if js.IsIdentifier(c[index].kind) && (last || c[index+1].kind != js.ColonToken && c[index+1].kind != js.OpenParenToken) {
			return true
		}
	}
	return false
}
