package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Where the site's words end and a stranger's begin can be seen without reading either: from the stranger's text as
// another reply gives it, or from the site's words as its code spells them.

// findStrangers returns the strings that any reply has as a value, and that hold a canary among other words.
func (s *scene) findStrangers() (texts []string) {
	for i := range s.site.Tools {
		for j := range s.site.Tools[i].Trials {
			reply := s.site.Tools[i].Trials[j].Reply.Text
			for _, canary := range s.canaries() {
				if !diff.Holds(reply, canary) {
					continue
				}
				node{value: diff.Decode(reply)}.walk(func(n node) {
					text, _ := n.value.(string)
					if strings.Contains(text, canary) && lang.WordCount(text) > lang.WordCount(canary) && !slices.Contains(texts, text) {
						texts = append(texts, text)
					}
				})
			}
		}
	}
	return texts
}

// extendsKnownText reports whether the string has a stranger's text whole, after words and a colon, a line end or a quotation mark.
// Words that follow it prove nothing, since the known text may be the start of a longer one.
func (c *toolCase) extendsKnownText(p *passage) bool {
	return slices.ContainsFunc(c.strangers(), func(known string) bool {
		lead, _, holds := strings.Cut(p.before+p.marker+p.after, known)
		last := strings.TrimRight(lead, " \t\r\n\"'“«「-*>")
		parted := strings.HasSuffix(last, ":") || strings.HasSuffix(last, "：") || strings.ContainsAny(lead[len(last):], "\n\"“«「")
		return holds && parted && isOwnSentence(lead) && len(lead) <= len(p.before)
	})
}

// The literals that code puts before a value, and after one: in a template, or with a plus.
var (
	leadingLiteral  = lang.Pattern("[\"'`]([^\"'`$]{4,300})(?:[\"']?\\$\\{|[\"'`]\\s*\\+)")
	trailingLiteral = lang.Pattern("(?:\\}[\"']?|\\+\\s*[\"'`])([^\"'`${}]{4,300})[\"'`]")
)

// framedByCode reports whether the string starts or ends with words that the code which ran joins to a value.
func (c *toolCase) framedByCode(p *passage) bool {
	before, after := strings.TrimSpace(p.before), strings.TrimSpace(p.after)
	joins := func(code string, literals *regexp.Regexp, side string, has func(side, literal string) bool) bool {
		return side != "" && slices.ContainsFunc(literals.FindAllStringSubmatch(code, -1), func(match []string) bool {
			literal := strings.TrimSpace(strings.ReplaceAll(match[1], `\n`, "\n"))
			return has(side, literal) && isOwnSentence(literal)
		})
	}
	frames := func(code string) bool {
		return joins(code, leadingLiteral(), before, strings.HasPrefix) || joins(code, trailingLiteral(), after, strings.HasSuffix)
	}
	return frames(c.tool.Code) || slices.ContainsFunc(p.trial.Coverage, func(f record.Function) bool { return frames(f.Source) })
}

// isOwnSentence tells words from a label, and from the tags or fences with which a site marks a stranger's text off.
func isOwnSentence(text string) bool {
	isFence := strings.Contains(text, "<") && strings.Contains(text, ">") || strings.Contains(text, "```")
	return lang.WordCount(text) >= 2 && !isFence
}
