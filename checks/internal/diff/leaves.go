package diff

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*(?:"\s*:?|$)|-?\d[\d.e+-]*`)
})

// Leaves returns the strings and numbers in JSON that may be cut short, without its keys. Other text is its own leaf.
func Leaves(text string) (leaves []string) {
	text = strings.TrimSuffix(text, "…")
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return []string{text}
	}
	for _, found := range token().FindAllString(text, -1) {
		var leaf string
		switch {
		case strings.HasSuffix(found, ":") && strings.Count(found, `"`) > 1:
		case json.Unmarshal([]byte(found), &leaf) == nil:
			leaves = append(leaves, leaf)
		default:
			leaves = append(leaves, strings.Trim(found, `"\`))
		}
	}
	return leaves
}

// Holds reports whether a document holds text, as it stands or under JSON's escapes.
func Holds(document, text string) bool {
	if strings.Contains(document, text) {
		return true
	}
	if !strings.Contains(document, `\`) {
		return false
	}
	encoded := Encode(text)
	escaped := encoded[1 : len(encoded)-1]
	return strings.Contains(document, escaped) || strings.Contains(Encode(Decode(document)), escaped)
}

// Quotes reports whether a document holds most of what a value says. A copy may add a time or a count of its own.
func Quotes(document, value string) bool {
	held, all := 0, 0
	for _, leaf := range Leaves(value) {
		if all += len(leaf); Holds(document, leaf) {
			held += len(leaf)
		} else if IsClock(leaf) {
			all -= len(leaf)
		}
	}
	return all > 0 && 4*held >= 3*all
}

var clockValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^"?(?:\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*|\d\d?:\d\d:\d\d(?:\W[AP]M)?|1[5-9]\d{8}(?:\d{3})?(?:\.\d+)?|2[0-4]\d{8}(?:\d{3})?)"?$`)
})

// IsClock reports whether a value is a moment, to the second or finer.
func IsClock(value string) bool { return clockValue().MatchString(value) }
