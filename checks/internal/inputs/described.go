package inputs

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

var (
	// An apostrophe inside a word opens and closes nothing.
	quotation = lang.Pattern("\"([^\"\n]{1,80})\"|“([^”\n]{1,80})”|`([^`\n]{1,80})`|«([^»\n]{1,80})»|" +
		"\\B['‘]([^'’\n]{1,80})['’]\\B")
	listLead = lang.Pattern(`(?i)(?:\b{phrase.example-short}|\b{phrase.example}\b|` +
		`\b{phrase.values}\b[\pL _]{0,30}?(?::|\b{phrase.are}\s))` +
		`(?: {phrase.following})?[\s:,]*\[?((?:[^\n.;()\]]|\.[^\s)]|\([^()\n]*\)|\n\s*[-*•] )+)`)
	// bareList is a list with no words to lead it: "(small, medium or large)", "Size: S, M, L", "asc|desc".
	bareList = lang.Pattern(`(?:[(:]\s*|^)((?:[\pL\d_+-]+(?:, ?| ?\| ?|,? {phrase.or} ))+[\pL\d_+-]+)\s*(?:[).]|$)`)
	// advice is an order to pick among values: "Use small or large", "Escolha azul, verde ou rosa".
	advice    = lang.Pattern(`(?i)\b{phrase.choose} ((?:[\pL\d_+-]+(?:, ?|,? {phrase.or} ))+[\pL\d_+-]+)\s*(?:[).]|$)`)
	separator = lang.Pattern(`,? (?:{phrase.or}|{phrase.and}) |[,|\n]| / `)
	aside     = lang.Pattern(`\s*\([^()]*\)`)
)

func quoted(text string) []string {
	var values []string
	for _, m := range quotation().FindAllStringSubmatch(text, maxElements) {
		values = append(values, strings.Join(m[1:], ""))
	}
	return values
}

// offered returns the values that a text lists after words such as "e.g.", "one of" or "Valid fares:".
func offered(text string) []string {
	var values []string
	for _, m := range listLead().FindAllStringSubmatch(text, 8) {
		values = append(values, items(m[1])...)
	}
	if m := advice().FindStringSubmatch(text); m != nil && values == nil {
		return items(m[1])
	}
	return values
}

// described returns the values that a description gives or quotes.
func described(text string) []string {
	if text == "" {
		return nil
	}
	values := slices.Concat(offered(text), quoted(text))
	if m := bareList().FindStringSubmatch(text); m != nil && values == nil {
		values = items(m[1])
	}
	return slices.DeleteFunc(values, func(value string) bool { return layoutIn(value) != "" })
}

func items(list string) []string {
	if values := quoted(list); values != nil {
		return values
	}
	var values []string
	for _, item := range first(separator().Split(aside().ReplaceAllString(list, ""), -1), maxElements) {
		item = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(item), "- "), "* ")
		item = strings.Trim(strings.TrimSuffix(item, "etc"), " ?!•…")
		if item != "" && strings.Count(item, " ") < 4 {
			values = append(values, item)
		}
	}
	return values
}

var (
	sentenceEnd  = lang.Pattern(`[.!?]\s+\p{Lu}|\n\s*\n`)
	abbreviation = lang.Pattern(`{phrase.no-full-stop}$`)
)

// sentences splits a text where a full stop is followed by a capital, except after "e.g.".
func sentences(text string) []string {
	var list []string
	start := 0
	for _, at := range sentenceEnd().FindAllStringIndex(text, -1) {
		if !abbreviation().MatchString(text[start:at[0]]) {
			list, start = append(list, text[start:at[0]+1]), at[0]+1
		}
	}
	return append(list, text[start:])
}

// sentencesOn returns the sentences of the tool's own description that name a field, or all when it is the only one.
func (s *Spec) sentencesOn(f field) []string {
	return slices.DeleteFunc(sentences(s.description), func(sentence string) bool {
		return len(s.root.names) != 1 && !f.namedIn(words(sentence))
	})
}

// told returns the values that the tool's own description gives for a field.
func (s *Spec) told(f field) []string {
	var values []string
	for _, sentence := range s.sentencesOn(f) {
		values = append(values, described(sentence)...)
	}
	return values
}
