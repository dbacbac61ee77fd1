package protocol

import (
	"regexp"
	"strings"
)

// maxID leaves room for a signed token.
const maxID = 2048

var (
	// wholeID matches a number, a date or a list of numbers; a UUID; long hex; an e-mail address; and a signed token.
	wholeID = regexp.MustCompile(`^(?:-?\d+(?:[-_,:T]\d+)*Z?` +
		`|(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:0x)?[0-9a-f]{16,})` +
		`|[^@\s/]+@[^@\s/]+\.\pL{2,}` +
		`|eyJ[\w-]+\.[\w-]+\.[\w-]*)$`)
	shortHex = regexp.MustCompile(`^(?:[0-9a-f]{6,}|[0-9A-F]{6,})$`)
	// code matches "A1234", "INV20240007" and "u1234", and not "v1", "sha256" or "v20240101".
	code = regexp.MustCompile(`^(?:[A-UW-Z][A-Z]{0,3}\d{3,}[A-Z]?|[a-uw-z]\d{3,})$`)
	// prefixed splits "o-4100" and "inv_8f3k2" after their words.
	prefixed = regexp.MustCompile(`^((?:[A-Za-z]+[-_])+)([A-Za-z0-9][A-Za-z0-9-]*)$`)
	version  = regexp.MustCompile(`^[vV]\d+(?:[a-z]+\d*)*$`)
)

// IsID reports whether a path segment or a value is a record's id: a number, a UUID, hex, "o-4100", "inv_8f3k2", a
// random token or an e-mail address, and not "v1", "oauth2", "2fa" or a word.
func IsID(segment string) bool {
	_, found := splitID(unescape(segment))
	return found
}

// splitID also returns the words that stand ahead of the id, as "order-" in "order-4100".
func splitID(text string) (words string, found bool) {
	if len(text) > maxID {
		return "", false
	}
	if wholeID.MatchString(text) || code.MatchString(text) || isShortHex(text) {
		return "", true
	}
	if parts := prefixed.FindStringSubmatch(text); parts != nil && isIDAfterWords(parts[1], parts[2]) {
		return parts[1], true
	}
	return "", isRandom(text)
}

// isShortHex wants a digit, which "facade" lacks.
func isShortHex(text string) bool {
	return shortHex.MatchString(text) && strings.ContainsAny(text, "0123456789")
}

// isIDAfterWords takes shorter tokens than isRandom does, since a prefix is itself a sign of an id.
func isIDAfterWords(words, text string) bool {
	if wholeID.MatchString(text) || code.MatchString(text) || isShortHex(text) || isRandom(text) {
		return true
	}
	if len(text) < 4 || strings.Contains(text, "-") || version.MatchString(text) {
		return false
	}
	shape := shapeOf(text)
	// An underscore is the custom for typed ids, and a hyphen for words: "inv_a3zxz" and "enable-2step".
	isTyped := strings.HasSuffix(words, "_") && len(text) >= 5
	return shape.numbers >= 2 || isTyped && (shape.numbers == 1 && (shape.inWords == 0 || shape.runs > 2) || shape.runs > 5)
}
