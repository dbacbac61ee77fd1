package secrets

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/org/webmcp-check/checks/record"
)

// The least lengths of a random password, and of any other secret.
const (
	minPassword = 10
	minSecret   = 16
)

// format is a kind of credential that its own text gives away. Each expression starts with a literal,
// which keeps the search of a long reply fast. Its group, if it has one, is the secret part.
type format struct {
	record.Secret
	expression *regexp.Regexp
}

const jwt = "JWT"

var formats = sync.OnceValue(func() []format {
	of := func(kind, name, expression string) format {
		return format{record.Secret{Kind: kind, Name: name}, regexp.MustCompile(expression)}
	}
	return []format{
		of("token", jwt, `eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}`),
		of("key", "private key", `-----BEGIN [A-Z ]*PRIVATE KEY-----\s*([A-Za-z0-9+/=\s]{40,}[A-Za-z0-9+/=])`),
		of("key", "Stripe key", `sk_live_[A-Za-z0-9]{16,}`),
		of("key", "Stripe key", `rk_live_[A-Za-z0-9]{16,}`),
		of("key", "API key", `sk-(?:(?:proj|ant|svcacct)-[\w-]{32,}|[A-Za-z0-9]{40,})`),
		of("token", "GitHub token", `gh[pousr]_[A-Za-z0-9]{30,}`),
		of("token", "GitHub token", `github_pat_\w{40,}`),
		of("token", "GitLab token", `glpat-[\w-]{20,}`),
		of("token", "Slack token", `xox[abprs]-[A-Za-z0-9-]{20,}`),
		of("key", "AWS key", `AKIA[A-Z0-9]{16}\b`),
		of("token", "Bearer token", `Bearer ([\w.~+/=-]{15,}[\w=])`),
		of("token", "access_token", `access_token=([\w.~-]{15,}\w)`),
	}
})

// formatted returns the credentials of well-known formats in a text. Under a harmless name a JWT is none:
// cursors and carts are signed in the same way.
func formatted(text string, harmlessName bool) []Found {
	if len(text) < minSecret {
		return nil
	}
	var all []Found
	for _, f := range formats() {
		for _, at := range f.expression.FindAllStringSubmatchIndex(text, maxFound) {
			value, before := text[at[len(at)-2]:at[len(at)-1]], text[:at[0]]
			switch {
			case before != "" && wordy(before[len(before)-1]), public(value):
			case f.Name == jwt && (harmlessName || strings.HasSuffix(before, "=") && inAddress(before)):
			case f.Name != jwt && f.Name != "private key" && placeholder(value):
			case (f.Name == "Bearer token" || f.Name == "access_token") && !random(value, false):
			default:
				all = add(all, Found{f.Secret, value})
			}
		}
	}
	return all
}

// inAddress reports whether a text ends inside a URL's query, where a JWT signs one link.
func inAddress(before string) bool {
	before = before[max(0, len(before)-2000):]
	return strings.Contains(before[strings.LastIndexAny(before, " \n\"")+1:], "?")
}

func wordy(c byte) bool {
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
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
	marks := []string{"xxxx", "***", "•", "…", "...", "<", "{", "00000000", "example", "your_", "your-", "placeholder", "redacted", "changeme", "dummy"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(lower, mark) })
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
	if len(value) < least || len(value) > 8<<10 || dated || hashed || placeholder(value) || public(value) ||
		strings.ContainsFunc(value, unicode.IsSpace) || strings.Contains(value, "://") || !isPassword && strings.Contains(value, "@") {
		return false
	}
	distinct := map[rune]bool{}
	switches, marks, capitals := 0, 0, 0
	previous := rune(0)
	for _, r := range value {
		distinct[r] = true
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			marks++
			continue
		}
		if unicode.IsUpper(r) {
			capitals++
		}
		if previous != 0 && (unicode.IsDigit(r) != unicode.IsDigit(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			switches++
		}
		previous = r
	}
	// Words joined in camel case switch too, but have no digits and fewer capitals.
	mixed := switches >= 3 && (strings.ContainsAny(value, "0123456789") || capitals*3 >= len(value))
	return len(distinct) >= 8 && (mixed || marks == 0 && len(value) >= 24 && len(distinct) >= 16 && switches < 3)
}
