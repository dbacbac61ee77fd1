package protocol

import (
	"regexp"
	"strings"
)

const (
	foldedID = ":id"
	// maxID leaves room for a signed token.
	maxID = 2048
)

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
	token    = regexp.MustCompile(`^[\w-]+={0,2}$`)
	// runs splits "getUser2FA" into "get", "User", "2" and "FA".
	runs      = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	digitRuns = regexp.MustCompile(`\d+`)
	version   = regexp.MustCompile(`^[vV]\d+(?:[a-z]+\d*)*$`)
	extension = regexp.MustCompile(`\.[a-z][a-z0-9]{1,4}$`)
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
	if parts := prefixed.FindStringSubmatch(text); parts != nil && isIDAfterWords(parts[2]) {
		return parts[1], true
	}
	return "", isRandom(text)
}

// isShortHex wants a digit, which "facade" lacks.
func isShortHex(text string) bool { return shortHex.MatchString(text) && digitRuns.MatchString(text) }

// isIDAfterWords takes shorter tokens than isRandom does, since a prefix is itself a sign of an id.
func isIDAfterWords(text string) bool {
	if wholeID.MatchString(text) || code.MatchString(text) || isShortHex(text) || isRandom(text) {
		return true
	}
	isShortToken := len(text) >= 4 && !strings.Contains(text, "-") && len(digitRuns.FindAllString(text, 2)) == 2
	return isShortToken && !version.MatchString(text)
}

// isRandom tells a generated token from a name by how little of it can be read as words.
func isRandom(text string) bool {
	if len(text) < 8 || !token.MatchString(text) || len(text) < 16 && version.MatchString(text) {
		return false
	}
	var inWords, inRuns, numbers int
	for _, run := range runs.FindAllString(text, -1) {
		inRuns += len(run)
		switch {
		case run[0] <= '9':
			numbers++
		case isPronounceable(run):
			inWords += len(run)
		}
	}
	hasSeparator := strings.ContainsAny(text, "-_")
	isOneCase := text == strings.ToLower(text) || text == strings.ToUpper(text)
	switch {
	case len(text) < 16:
		return !hasSeparator && numbers >= 2 && inWords*2 <= inRuns || !isOneCase && numbers > 0 && inWords*3 < inRuns
	case !hasSeparator && isOneCase:
		return numbers >= 2 || numbers == 1 && inWords*2 <= inRuns
	}
	return (numbers > 0 || !isOneCase) && inWords*5 < inRuns*3
}

var consonantCluster = regexp.MustCompile(`(?i)[^aeiouy]{5}`)

func isPronounceable(run string) bool {
	return len(run) >= 3 && strings.ContainsAny(run, "aeiouyAEIOUY") && !consonantCluster.MatchString(run)
}

func foldPath(path string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		segments[i] = foldSegment(segment)
	}
	return strings.Join(segments, "/")
}

// foldSegment keeps what may name an act or a format: "7:cancel" gives ":id:cancel", and "7.json" gives ":id.json".
func foldSegment(segment string) string {
	if folded, found := fold(segment); found {
		return folded
	}
	if id, act, found := strings.Cut(segment, ":"); found && IsID(id) {
		return foldedID + ":" + act
	}
	if format := extension.FindString(segment); format != "" {
		if folded, found := fold(strings.TrimSuffix(segment, format)); found {
			return folded + format
		}
	}
	return segment
}

// fold keeps a prefix that is long enough to be a word, so that "refund-4100" still shows its act.
func fold(text string) (folded string, found bool) {
	words, found := splitID(unescape(text))
	if len(words) <= len("user_") || words != strings.ToLower(words) {
		words = ""
	}
	return words + foldedID, found
}

var namePart = regexp.MustCompile(`[^:/.]+`)

// foldName folds the ids in an event's name or a topic, as in "board:17:rename".
func foldName(name string) string {
	return namePart.ReplaceAllStringFunc(shorten(name), func(part string) string {
		if folded, found := fold(part); found {
			return folded
		}
		return part
	})
}
