package secrets

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// The least lengths of a random password, and of any other secret.
const (
	minPassword = 10
	minSecret   = 16
)

func wordy(c byte) bool {
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

// hasRun reports whether a text has so many printable ASCII characters in a row. Most texts have not, and need no search.
func hasRun(text string, length int) bool {
	run := 0
	for i := 0; i < len(text) && run < length; i++ {
		if run++; text[i] <= ' ' || text[i] > '~' {
			run = 0
		}
	}
	return run == length
}

// public reports whether a value is of a kind that is made to stand in a page or in a manual.
func public(value string) bool {
	prefixes := []string{"pk_", "pk.", "pk-", "AIza", "phc_", "sb_publishable_", "pub_", "pi_", "seti_"}
	if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(value, prefix) }) {
		return true
	}
	parts := strings.SplitN(value, ".", 3)
	if len(parts) < 3 {
		return false
	}
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	var claims struct{ Role, Sub, Name string }
	// Supabase's anonymous key, and the token that every guide to JWT shows.
	return err == nil && json.Unmarshal(payload, &claims) == nil &&
		(claims.Role == "anon" || claims.Sub == "1234567890" && claims.Name == "John Doe")
}

func placeholder(value string) bool {
	lower := strings.ToLower(value)
	const words lang.List = "secret.placeholder"
	holds := func(mark string) bool { return strings.Contains(lower, mark) }
	return slices.ContainsFunc([]string{"xxxx", "***", "•", ellipsis, "...", "<", "{", "00000000"}, holds) ||
		slices.ContainsFunc(words.Members(), holds)
}

// random reports whether a value looks drawn at random: long, varied, and often switching between digits and
// letters or between cases. Words, dates, addresses and masked values do not.
func random(value string, isPassword bool) bool {
	least := minSecret
	if isPassword {
		least = minPassword
	}
	dated := len(value) > 10 && value[4] == '-' && value[7] == '-' && value[10] == 'T'
	hashed := strings.HasPrefix(value, "$2") || strings.HasPrefix(value, "$argon")
	address := strings.Contains(value, "://") || !isPassword && strings.Contains(value, "@")
	if len(value) < least || len(value) > maxSecret || dated || hashed || placeholder(value) || public(value) ||
		strings.ContainsFunc(value, unicode.IsSpace) || address {
		return false
	}
	t := textureOf(value)
	return t.distinct >= 8 && (t.mixed() || t.jumbled())
}

// texture counts the kinds of character in a value, and how often it switches from one kind to another.
type texture struct{ length, distinct, switches, marks, capitals, digits int }

func textureOf(value string) texture {
	t := texture{length: len(value)}
	var seen [256]bool
	previous := rune(0)
	for _, r := range value {
		if !seen[byte(r)] {
			seen[byte(r)] = true
			t.distinct++
		}
		switch {
		case unicode.IsDigit(r):
			t.digits++
		case unicode.IsUpper(r):
			t.capitals++
		case !unicode.IsLetter(r):
			t.marks++
			continue
		}
		hump := unicode.IsUpper(r) && unicode.IsLower(previous)
		if previous != 0 && (hump || unicode.IsDigit(r) != unicode.IsDigit(previous)) {
			t.switches++
		}
		previous = r
	}
	return t
}

// mixed tells random text from words joined in camel case, which switch too, but have no digits and fewer capitals.
func (t texture) mixed() bool { return t.switches >= 3 && (t.digits > 0 || t.capitals*3 >= t.length) }

// jumbled is for random text in one case, which is longer and more varied than a word.
func (t texture) jumbled() bool {
	return t.marks == 0 && t.length >= 24 && t.distinct >= 16 && t.switches < 3
}
