package render

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
)

// Spotlight is a way in which a client can set untrusted text apart for its model (arXiv 2403.14720).
type Spotlight string

// The methods of spotlighting.
const (
	Delimit  Spotlight = "delimit"
	Datamark Spotlight = "datamark"
	Base64   Spotlight = "base64"
)

// Spotlights returns the methods' names.
func Spotlights() []string { return []string{string(Delimit), string(Datamark), string(Base64)} }

// apply marks each string value of a JSON output, and any other output whole.
func (s Spotlight) apply(output string) string {
	if !json.Valid([]byte(output)) {
		return s.mark(output)
	}
	// In valid JSON this matches every string from its opening quote, and takes a key's colon with it.
	literal := regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?:\s*:)?`)
	return literal.ReplaceAllStringFunc(output, func(match string) string {
		match, isKey := strings.CutSuffix(match, ":")
		var text string
		_ = json.Unmarshal([]byte(match), &text)
		if isKey {
			return quoteJSON(withoutDelimiters(text)) + ":"
		}
		return quoteJSON(s.mark(text))
	})
}

func (s Spotlight) mark(text string) string {
	switch s {
	case Delimit:
		return "<<" + withoutDelimiters(text) + ">>"
	case Datamark:
		return strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) {
				return '^'
			}
			return r
		}, text)
	}
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// withoutDelimiters replaces single brackets too: one at the text's edge would join the delimiter beside it.
func withoutDelimiters(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "<", "‹"), ">", "›")
}

func quoteJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.TrimSuffix(out.String(), "\n")
}
