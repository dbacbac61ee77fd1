package rules

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// Values that look the same in every language.
var (
	writerValue = lang.Pattern(`^(?:[^\s@]+@[^\s@]+\.\pL{2,}|@[\pL\d_.]{2,30})$`)
	dateValue   = lang.Pattern(`^(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})`)
	starsValue  = lang.Pattern(`[★⭐]`)
	ratingMark  = lang.Pattern(`[★⭐]|\b[1-5] ?/ ?5\b`)
	sentenceEnd = lang.Pattern(`[.!?。！？؟।…]`)
)

func isSentence(text string) bool {
	const shortest = 5
	return lang.WordCount(text) >= shortest && sentenceEnd().MatchString(text)
}

// unnamedPost goes by the values of a listed record whose members are named in a language that has no file. A post has
// a sentence and a date, beside an address to answer to, or beside a name and a rating. A price makes it a product.
func unnamedPost(record map[string]any, n node) string {
	if !n.listed {
		return ""
	}
	var text string
	var dated, signed, named, rated bool
	for _, key := range slices.Sorted(maps.Keys(record)) {
		if strings.HasSuffix(strings.ToLower(key), "id") {
			continue
		}
		switch value := record[key].(type) {
		case json.Number:
			if rated || len(value) > 1 || value < "1" || value > "5" {
				return ""
			}
			rated = !isKnownName(key) || postRatings.Has(fieldName(key))
		case string:
			switch {
			case value == "":
			case dateValue().MatchString(value):
				dated = true
			case writerValue().MatchString(value):
				signed = true
			case isSentence(value):
				if len(value) > len(text) && !isKnownName(key) {
					text = value
				}
			case starsValue().MatchString(value):
				rated = true
			default:
				named = named || !isKnownName(key)
			}
		}
	}
	if dated && (signed || named && rated) && field(record, articleTitles) == nil && field(record, postNames) == nil {
		return text
	}
	return ""
}

func isKnownName(key string) bool {
	return slices.ContainsFunc(lang.SplitName(key), func(word string) bool { return lang.Known(word) || lang.Known(lang.Singular(word)) })
}

// ratedLine returns a sentence that follows a rating, in a text that lists several ratings. One alone may be an average.
func ratedLine(text string) string {
	lines := strings.Split(text, "\n")
	first, ratings := "", 0
	for i, line := range lines {
		if !ratingMark().MatchString(line) {
			continue
		}
		ratings++
		for _, near := range lines[i:min(len(lines), i+2)] {
			if first == "" && isSentence(near) {
				first = near
			}
		}
	}
	if ratings < 2 {
		return ""
	}
	return first
}
