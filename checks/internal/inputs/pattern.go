package inputs

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// pattern is a JavaScript regular expression, as far as Go can run it. One that Go cannot run matches anything.
type pattern struct {
	source string
	tree   *syntax.Regexp
	// must and mustNot hold the expression itself and the lookaheads at its start.
	must, mustNot []*regexp.Regexp
}

var unicodeEscape = lang.Pattern(`\\u\{?([0-9a-fA-F]{4})\}?`)

func (p *parser) pattern(source string) *pattern {
	if p.patterns[source] == nil {
		if p.patterns == nil {
			p.patterns = map[string]*pattern{}
		}
		p.patterns[source] = compilePattern(source, p.form)
	}
	return p.patterns[source]
}

func compilePattern(source string, whole bool) *pattern {
	p := &pattern{source: source}
	if len(source) > maxProse {
		return p
	}
	rest, anchored := strings.CutPrefix(unicodeEscape().ReplaceAllString(source, `\x{$1}`), "^")
	for strings.HasPrefix(rest, "(?=") || strings.HasPrefix(rest, "(?!") {
		end := groupEnd(rest)
		if end < 0 {
			return &pattern{source: source}
		}
		ahead, err := regexp.Compile("^(?:" + rest[3:end] + ")")
		switch {
		case err != nil:
		case rest[2] == '=':
			p.must = append(p.must, ahead)
		default:
			p.mustNot = append(p.mustNot, ahead)
		}
		rest = rest[end+1:]
	}
	if whole {
		rest = "^(?:" + rest + ")$"
	} else if anchored {
		rest = "^" + rest
	}
	if compiled, err := regexp.Compile(rest); err == nil {
		p.must = append(p.must, compiled)
		p.tree, _ = syntax.Parse(rest, syntax.Perl)
	}
	return p
}

// groupEnd returns the index of the parenthesis that closes the one at the start, or -1.
func groupEnd(source string) int {
	depth, class := 0, false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			class = c == '['
		case c == '(' && !class:
			depth++
		case c == ')' && !class:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (p *pattern) matches(text string) bool {
	return !slices.ContainsFunc(p.must, func(r *regexp.Regexp) bool { return !r.MatchString(text) }) &&
		!slices.ContainsFunc(p.mustNot, func(r *regexp.Regexp) bool { return r.MatchString(text) })
}

// samples returns strings of several lengths that are likely to match. The caller checks them.
func (p *pattern) samples(minLength int) []string {
	if p.tree == nil {
		return nil
	}
	var texts []string
	for variety := range 3 {
		w := sampler{variety: variety}
		w.write(p.tree)
		shortest := len(w.out)
		for _, extra := range []int{max(minLength-shortest, 0), 3, 8} {
			w = sampler{variety: variety, extra: extra}
			w.write(p.tree)
			texts = append(texts, string(w.out))
		}
	}
	return texts
}

// sampler writes one match. Variety picks among branches and characters, and extra is how many characters
// are still to be added through optional repeats.
type sampler struct {
	out                   []rune
	variety, extra, steps int
}

func (w *sampler) write(r *syntax.Regexp) {
	if w.steps++; w.steps > MaxInput {
		return
	}
	switch r.Op {
	case syntax.OpLiteral:
		w.out = append(w.out, r.Rune...)
	case syntax.OpCharClass:
		w.class(r.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.class([]rune{'!', '~'})
	case syntax.OpAlternate:
		w.write(r.Sub[w.variety%len(r.Sub)])
	case syntax.OpStar:
		w.repeat(r.Sub[0], 0, -1)
	case syntax.OpPlus:
		w.repeat(r.Sub[0], 1, -1)
	case syntax.OpQuest:
		w.repeat(r.Sub[0], 0, 1)
	case syntax.OpRepeat:
		w.repeat(r.Sub[0], r.Min, r.Max)
	default:
		for _, sub := range r.Sub {
			w.write(sub)
		}
	}
}

func (w *sampler) repeat(r *syntax.Regexp, least, most int) {
	for range least {
		w.write(r)
	}
	for n := least; w.extra > 0 && n != most && w.steps <= MaxInput; n++ {
		extra, length := w.extra, len(w.out)
		w.extra = 0
		w.write(r)
		w.extra = extra - max(1, len(w.out)-length)
	}
}

// class writes a character from the ranges. The last variety mixes kinds, as rules for passwords demand.
func (w *sampler) class(ranges []rune) {
	var choices []rune
	for _, r := range "a1A!b2B-_0" {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				choices = append(choices, r)
			}
		}
	}
	switch {
	case len(choices) > 0 && w.variety == 2:
		w.out = append(w.out, choices[len(w.out)%len(choices)])
	case len(choices) > 0:
		w.out = append(w.out, choices[w.variety%len(choices)])
	case len(ranges) > 0:
		w.out = append(w.out, min(ranges[0]+rune(w.variety), ranges[1]))
	}
}
