package effect

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// longestRefusal is the length beyond which a reply is more than a word on why there is none.
	longestRefusal = 600
	// dataMargin is how much more work must have been skipped when the reply holds more than the exit's own words.
	dataMargin = 2
)

// Unrun is the part of a function that a call ended ahead of.
type Unrun struct {
	Function *record.Function
	record.Span
}

// Lines returns how many lines into the function the part starts and ends, counting from 0.
func (u *Unrun) Lines() (first, last int) {
	return strings.Count(u.Function.Source[:u.From], "\n"), strings.Count(u.Function.Source[:u.To], "\n")
}

// Text returns the code.
func (u *Unrun) Text() string { return u.Function.Source[u.From:u.To] }

// ranIn reports whether a trial ran the start of a part that was skipped.
func (u *Unrun) ranIn(trial *record.Trial) bool {
	return inSpans(u.Function.Skipped, u.From) && slices.ContainsFunc(trial.Coverage, func(function record.Function) bool {
		return function.Source == u.Function.Source && !inSpans(function.Skipped, u.From)
	})
}

// remarkOf returns the texts of a reply that is no more than a remark.
func remarkOf(reply any) (said string, short bool) {
	if plain, isText := reply.(string); isText {
		return plain, len(plain) <= longestRefusal
	}
	text := diff.Encode(reply)
	if len(text) > longestRefusal || holdsRecords(reply) {
		return "", false
	}
	return strings.Join(diff.Leaves(text), "\n"), true
}

// Blind reports whether a call that shows no change in data may have ended at a guard that could not be seen: its
// reply stands in a function that has branches and is Blind.
func (s *Seen) Blind() bool {
	said, short := remarkOf(diff.Decode(s.Reply.Text))
	return short && s.Stop == nil && !s.Changed() && !s.Sent() && slices.ContainsFunc(s.Coverage, func(function record.Function) bool {
		if !function.Blind {
			return false
		}
		c := lex(&function)
		branches := slices.ContainsFunc(c, func(t token) bool {
			return t.kind == js.IfToken || t.kind == js.QuestionToken || t.kind == js.CatchToken
		})
		return branches && c.exit(&function, said) >= 0
	})
}

// guardOf returns the work that a call left undone by ending at a guard or in a catch, or nil. It finds the exit that
// gave the reply, and compares the work on that branch with the work on the branch that was not taken.
func guardOf(trial *record.Trial, reply any) *Unrun {
	said, short := remarkOf(reply)
	if !short {
		return nil
	}
	for index := range trial.Coverage {
		function := &trial.Coverage[index]
		if function.Blind || len(function.Skipped) == 0 && !strings.Contains(function.Source, "catch") {
			continue
		}
		c := lex(function)
		exit := c.exit(function, said)
		if exit < 0 {
			continue
		}
		from, to := c.statementAt(exit)
		margin := dataMargin
		if !c.namesData(from, to) && c[exit].isText() || c.explains(from, to, said, trial) {
			margin = 0
		}
		if start, end := c.untaken(exit, margin); start < end {
			return &Unrun{function, record.Span{From: c[start].at, To: c[end-1].at + len(c[end-1].text)}}
		}
	}
	return nil
}

// exit returns the index of the last text that ran and that the reply holds or, in the tool's own execute, else that
// of the last return that ran. It returns -1 if the function did not give the reply.
func (c code) exit(function *record.Function, said string) int {
	const shortest = 5
	lastReturn := -1
	for index := len(c) - 1; index >= 0; index-- {
		t := &c[index]
		if !t.ran || inSpans(function.Inner, t.at) {
			continue
		}
		// A text that is compared with, or that names a member, is none of the reply's.
		compared := index > 0 && (c[index-1].kind == js.CaseToken || strings.Contains(c[index-1].text, "=="))
		if words := t.words(); len(words) >= shortest && !compared && strings.Contains(said, words) && (strings.Contains(words, " ") || function.IsExecute) {
			return index
		}
		if t.kind == js.ReturnToken && lastReturn < 0 {
			lastReturn = index
		}
	}
	if !function.IsExecute {
		return -1
	}
	return lastReturn
}

// explains reports whether a statement's own texts and the input make up all that a reply says.
func (c code) explains(from, to int, said string, trial *record.Trial) bool {
	pieces := diff.Leaves(string(trial.Input))
	for index := from; index < to; index++ {
		pieces = append(pieces, c[index].words())
	}
	slices.SortFunc(pieces, func(a, b string) int { return len(b) - len(a) })
	for _, piece := range pieces {
		said = strings.Replace(said, piece, "", 1)
	}
	return strings.Trim(strings.TrimSuffix(said, "null"), " \n.,:;!?\"'`()") == ""
}

// untaken returns the range of the branch that the exit stands in place of, if that holds more work than was done
// on the exit's own.
func (c code) untaken(exit, margin int) (start, end int) {
	from, to := c.statementAt(exit)
	if c.inCatch(exit) {
		// V8 does not see where in a block an error was thrown.
		start = max(slices.IndexFunc(c, func(t token) bool { return t.kind == js.TryToken }), 0)
		return start, max(slices.IndexFunc(c, func(t token) bool { return t.kind == js.CatchToken }), start+1)
	}
	within := c.work(from+1, c.lastOperand(from, to, true), true)
	done := func(since int) int { return c.work(since, from, true) + within + c.work(to, len(c), true) + margin }

	// In "if (guard) return …; work", the work comes after.
	branch := from
	if block := c[from].opener; from > 0 && c[from-1].kind != js.CloseParenToken && c[from-1].kind != js.ElseToken && block >= 0 {
		for branch > block+1 && (c[branch-1].kind != js.ColonToken || !c.startsCase(branch-1)) {
			branch--
		}
	}
	if rest := c.work(to, len(c), false); rest > done(branch) || c.negates(branch) && c.onlyLeaves(branch, to) && c.acts(to) {
		return c.skippedWithin(to, len(c))
	}
	// In "guard ? … : work" and the other way round, it is in the same statement.
	if c.work(from, to, false) > done(from)+1 {
		return c.skippedWithin(from, to)
	}
	// In "if (ok) { work; return … } return …", it comes before.
	start, end = c.skippedBefore(from)
	leaves := slices.ContainsFunc(c[start:end], func(t token) bool { return t.kind == js.ReturnToken }) || end < len(c) && c[end].kind == js.ElseToken
	if leaves && c[start].kind != js.CaseToken && c[start].kind != js.DefaultToken && c.work(start, end, false) > done(end)+1 {
		return start, end
	}
	return 0, 0
}

// onlyLeaves reports whether the branch that starts at an index ends in a return, and waits for nothing on the way.
func (c code) onlyLeaves(branch, to int) bool {
	for to < len(c) && c[to].ran && c[to].opener >= c[branch].opener {
		to++
	}
	has := func(kind js.TokenType) bool {
		return slices.ContainsFunc(c[branch:to], func(t token) bool { return t.kind == kind })
	}
	return has(js.ReturnToken) && !has(js.AwaitToken)
}

// acts reports whether the code from an index on that did not run does more than return something.
func (c code) acts(from int) bool {
	for ; from < len(c); from++ {
		if c[from].ran || !c.starts(from) {
			continue
		}
		if _, to := c.statementAt(from); c[from].kind != js.ReturnToken && c[from].kind != js.IfToken && c.work(from, to, false) > 0 {
			return true
		}
	}
	return false
}

// skippedWithin returns the range from the first name to the last token that did not run.
func (c code) skippedWithin(from, to int) (start, end int) {
	for start = from; start < to && (c[start].ran || !js.IsIdentifierName(c[start].kind)); {
		start++
	}
	for end = to; end > start && (c[end-1].ran || c[end-1].kind == js.CloseBraceToken); {
		end--
	}
	return start, end
}

// skippedBefore returns the last run of tokens before index that did not run.
func (c code) skippedBefore(index int) (start, end int) {
	for end = index; end > 0 && c[end-1].ran; {
		end--
	}
	for start = end; start > 0 && !c[start-1].ran; {
		start--
	}
	return start, end
}
