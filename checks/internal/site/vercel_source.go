package site

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// sourcePatience bounds one match, since a source may hold any regular expression.
const sourcePatience = time.Second

// compileSource reads a source of vercel.json: a path with :names, (regular expressions) and {groups}, each of which
// may be followed by ?, * or +. The expressions are JavaScript's, and often look ahead, as in /((?!api/).*).
func compileSource(source string) (matcher, error) {
	reader := sourceReader{rest: source}
	expression, ok := reader.expression()
	compiled, err := regexp2.Compile("^"+expression+"$", regexp2.ECMAScript)
	if !ok || err != nil || source == "" {
		return nil, fmt.Errorf("the source %.60q is not a pattern that Vercel reads; write it as in /login, /account/:path* or /(.*)", source)
	}
	compiled.MatchTimeout = sourcePatience
	return func(path string) (map[string]string, bool) {
		match, _ := compiled.FindStringMatch(path)
		if match == nil {
			return nil, false
		}
		placeholders := map[string]string{}
		for i, name := range reader.names {
			if group := match.GroupByNumber(i + 1); group != nil {
				placeholders[name] = group.String()
			}
		}
		return placeholders, true
	}, nil
}

// sourceReader turns a source into a regular expression with one group for each parameter.
type sourceReader struct {
	rest string
	// names are those of the parameters, "" for one without.
	names []string
}

// Pieces of a source, each at the start of what is left.
const (
	sourceText     = `^(?:\\.|[^\\:({}?*+])*`
	sourceName     = `^:\w+`
	sourceModifier = `^[?*+]`
)

func (r *sourceReader) take(piece string) string {
	taken := regexp.MustCompile(piece).FindString(r.rest)
	r.rest = r.rest[len(taken):]
	return taken
}

func (r *sourceReader) expression() (string, bool) {
	var out strings.Builder
	for {
		text := r.take(sourceText)
		if r.rest == "" {
			return out.String() + quoteSource(text), true
		}
		var prefix, suffix string
		braced := r.take(`^\{`) != ""
		if braced {
			prefix = r.take(sourceText)
		} else if last := len(text) - 1; last >= 0 && strings.ContainsAny(text[last:], "./") && !strings.HasSuffix(text[:last], `\`) {
			// The slash before an optional parameter is optional with it.
			text, prefix = text[:last], text[last:]
		}
		pattern := r.parameter()
		if braced {
			suffix = r.take(sourceText)
		}
		if braced && r.take(`^\}`) == "" || !braced && pattern == "" {
			return "", false
		}
		out.WriteString(quoteSource(text) + repeated(quoteSource(prefix), pattern, quoteSource(suffix), r.take(sourceModifier)))
	}
}

// parameter reads a :name, a (pattern) or both, and returns the pattern. It is empty when neither follows.
func (r *sourceReader) parameter() string {
	name, pattern := strings.TrimPrefix(r.take(sourceName), ":"), ""
	if end := closingParenthesis(r.rest); end > 1 {
		pattern, r.rest = r.rest[1:end], r.rest[end+1:]
	}
	if name+pattern == "" {
		return ""
	}
	r.names = append(r.names, name)
	return cmp.Or(pattern, `[^/]+?`)
}

// closingParenthesis returns where the parenthesis at the start of text is closed, or 0.
func closingParenthesis(text string) int {
	if !strings.HasPrefix(text, "(") {
		return 0
	}
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}

func repeated(prefix, pattern, suffix, modifier string) string {
	switch {
	case pattern == "":
		return "(?:" + prefix + suffix + ")" + modifier
	case modifier == "*" || modifier == "+":
		pattern = fmt.Sprintf("(?:%[1]s)(?:%[2]s(?:%[1]s))*", pattern, suffix+prefix)
		modifier = map[string]string{"*": "?"}[modifier]
	}
	return "(?:" + prefix + "(" + pattern + ")" + suffix + ")" + modifier
}

func quoteSource(text string) string {
	return regexp.QuoteMeta(regexp.MustCompile(`\\(.)`).ReplaceAllString(text, "$1"))
}
