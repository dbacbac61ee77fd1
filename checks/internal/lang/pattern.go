package lang

import (
	"regexp"
	"strings"
	"sync"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[a-z]+(?:\.[a-z-]+)+\}`) })

// Pattern returns a regular expression that is compiled on first use, which keeps it out of the program's start.
// In the template, a List in braces stands for any of its words, phrases and expressions, in any language.
func Pattern(template string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(placeholder().ReplaceAllStringFunc(template, func(name string) string {
			return anyOf(List(strings.Trim(name, "{}")).section().lines)
		}))
	})
}

// anyOf returns an expression, with no group of its own, for what any of a section's lines stands for.
func anyOf(lines []string) string {
	var alternatives []string
	for _, line := range lines {
		if isExpression(line) {
			alternatives = append(alternatives, line[1:len(line)-1])
			continue
		}
		for phrase := range strings.FieldsSeq(line) {
			alternatives = append(alternatives, regexp.QuoteMeta(strings.ReplaceAll(phrase, "_", " ")))
		}
	}
	return "(?:" + strings.Join(alternatives, "|") + ")"
}
