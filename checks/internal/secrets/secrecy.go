package secrets

import (
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// secrecy is how sure a name makes it that its value is a secret. The surer, the less random the value need look.
type secrecy int

const (
	ordinary secrecy = iota
	// possible is for names that records use too, such as "key" and "session".
	possible
	// drawn is for what a machine draws, such as a token.
	drawn
	// chosen is for what a person may choose, such as a password.
	chosen
)

// The least lengths of a chosen and of a drawn secret, and the greatest of any.
const (
	minChosen = 8
	minDrawn  = 12
	maxSecret = 8 << 10
)

var (
	// recordID matches a UUID, MongoDB's ObjectId and a ULID.
	recordID = lang.Pattern(`^(?:(?i:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})|[\da-f]{24}|0[\dA-Z]{25})$`)
	// notSecret matches the start of a date, an address, a path, JSON or a pattern, and an e-mail address.
	notSecret = lang.Pattern(`^(?:\d{4}-\d\d-\d\d(?:$|T)|[a-z]+://|\.?/[^A-Z+]*$|[{\[]*"|\[[\d\[{]|\^.*\$$|` +
		`[\w.+-]+@[\w.-]+\.[a-z]{2,}$)`)
)

// fits reports whether a value looks like a secret of this level.
func (level secrecy) fits(value string) bool {
	if len(value) < minChosen || len(value) > maxSecret || strings.ContainsFunc(value, unicode.IsSpace) {
		return false
	}
	looks := scrambled(value)
	switch level {
	case chosen:
		looks = looks || strings.ContainsAny(value, "0123456789!@#%&*+=^~")
	case drawn:
		looks = len(value) >= minDrawn && (looks || numbered(value) || recordID().MatchString(value))
	default:
		isPair := strings.Contains(strings.TrimRight(value, "="), "=")
		looks = looks && len(value) >= minSecret && !isPair && !recordID().MatchString(value)
	}
	return looks && !masked(value) && !public(value) && !notSecret().MatchString(value)
}

// scrambled reports whether a value, or some run of letters and digits in it, is drawn at random.
// The runs of "product-12-variant-3b" are not, though the whole often switches between letters and digits.
func scrambled(value string) bool {
	for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if t := textureOf(run); len(run) >= minChosen && (t.mixed() || t.jumbled()) {
			return true
		}
	}
	// Base64's own marks may cut it into short runs. It has more capitals than words have, or switches more often.
	t := textureOf(value)
	bothCases := t.capitals > 1 && t.capitals+t.digits+t.marks < t.length
	return bothCases && t.length >= minSecret && t.switches >= 2 && max(t.capitals, t.switches)*4 >= t.length
}

// numbered reports whether a value has letters, and more digits than a version or a shade ("blue-500") has.
func numbered(value string) bool {
	const least = 5
	return textureOf(value).digits >= least && strings.ContainsFunc(value, unicode.IsLetter)
}

// masked reports whether a value stands in for a secret. The passwords that the checker makes up begin with "Sample".
func masked(value string) bool {
	for _, mark := range []string{"***", "•", "xxxx", "XXXX", ellipsis, "...", "${", "{{", mask} {
		if strings.Contains(value, mark) {
			return true
		}
	}
	isSlot := value[0] == '<' && strings.HasSuffix(value, ">") || value[0] == '{' && strings.HasSuffix(value, "}")
	return isSlot || strings.HasPrefix(value, "Sample") || strings.HasPrefix(value, "YOUR_")
}

// withoutScheme returns the credential of an Authorization header's value, and any other value as it is.
func withoutScheme(value string) string {
	for _, scheme := range []string{"Bearer ", "Basic ", "Token ", "ApiKey "} {
		if len(value) > len(scheme) && strings.EqualFold(value[:len(scheme)], scheme) {
			return value[len(scheme):]
		}
	}
	return value
}
