package rules

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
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
	var dated, named, rated, numbered bool
	for _, key := range slices.Sorted(maps.Keys(record)) {
		if strings.HasSuffix(strings.ToLower(key), "id") {
			continue
		}
		switch value := record[key].(type) {
		case json.Number:
			switch {
			case diff.IsClock(value.String()):
				dated = true
			case !rated && len(value) == 1 && value >= "1" && value <= "5":
				rated = !isKnownName(key) || postRatings.Has(fieldName(key))
			case !numbered && numbersLetters(n.list, key):
				numbered = true
			default:
				return ""
			}
		case string:
			switch {
			case value == "", writerValue().MatchString(value):
			case dateValue().MatchString(value):
				dated = true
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
	signed := writerOf(record, 1) != ""
	if dated && (signed || named && rated) && field(record, articleTitles) == nil && field(record, postNames) == nil {
		return text
	}
	return ""
}

// writerOf returns the e-mail address or handle in a record, or in an object at most depth levels within it.
func writerOf(record map[string]any, depth int) string {
	for _, key := range slices.Sorted(maps.Keys(record)) {
		switch value := record[key].(type) {
		case string:
			if writerValue().MatchString(value) {
				return value
			}
		case map[string]any:
			if depth == 0 {
				continue
			}
			if writer := writerOf(value, depth-1); writer != "" {
				return writer
			}
		}
	}
	return ""
}

// numbersLetters reports whether a member is a running number, and no price: it only rises or only falls down a list
// whose records come from several writers. Two records are too few to tell.
func numbersLetters(list []any, key string) bool {
	const fewest, enough = 3, 8
	var numbers []int64
	writers := map[string]bool{}
	for _, element := range list[:min(len(list), enough)] {
		record, _ := element.(map[string]any)
		value, _ := record[key].(json.Number)
		number, err := value.Int64()
		if err != nil || slices.Contains(numbers, number) {
			return false
		}
		numbers, writers[writerOf(record, 1)] = append(numbers, number), true
	}
	rises := slices.IsSorted(numbers)
	slices.Reverse(numbers)
	return len(numbers) >= fewest && len(writers) > 1 && (rises || slices.IsSorted(numbers))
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
