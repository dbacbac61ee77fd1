package settings

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/options"
)

// A secret is redacted wherever it stands in the evidence. Taking "dark" or "true" for one would garble reports and
// change verdicts, so only values that could be credentials count.

var (
	credentialName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)pass|pwd|senha|clave|secret|token|auth($|[^o]|oriz)|sess|jwt|csrf|xsrf|bearer|credential|api.?key|(^|[^a-z])(sid|key|pin|otp)$`)
	})
	// plainValue is a word or a few, a number or a date.
	plainValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\pL\p{Ll}{0,13}([ _/-]\pL+)*|[\d.]+|\d{4}-\d\d-\d\d[\dT :.Z+-]*)$`)
	})
	opaqueValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.~+/=%:|-]+$`) })
)

// isTypedSecret judges the value of a variable that a setup step types.
func isTypedSecret(name, value string) bool {
	if credentialName().MatchString(name) {
		return len(value) >= 4
	}
	return len(value) >= 12 || (len(value) >= 6 && !plainValue().MatchString(value))
}

// storedSecrets returns the credentials in a storage state.
func storedSecrets(state options.StorageState) []string {
	var secrets []string
	for _, cookie := range state.Cookies {
		named := isCredential(&cookie)
		secrets = append(secrets, secretsIn(cookie.Value, named)...)
		if decoded, err := url.PathUnescape(cookie.Value); err == nil {
			secrets = append(secrets, secretsIn(decoded, named)...)
		}
	}
	for _, origin := range state.Origins {
		for _, item := range origin.LocalStorage {
			secrets = append(secrets, secretsIn(item.Value, credentialName().MatchString(item.Name))...)
		}
		secrets = append(secrets, databaseSecrets(origin)...)
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

// secretsIn returns a stored value if it could be a credential or, when it is JSON, the credentials inside it.
// named is set when the value's name or flags say that it is one.
func secretsIn(value string, named bool) []string {
	var parsed any
	if strings.ContainsAny(value, `{["`) && json.Unmarshal([]byte(value), &parsed) == nil {
		return secretsInJSON(parsed, named)
	}
	if isStoredSecret(value, named, 16) {
		return []string{value}
	}
	return nil
}

func secretsInJSON(value any, named bool) []string {
	var secrets []string
	switch value := value.(type) {
	case string:
		// Records' ids stand here too, and the longest usual one, a UUID, has 36 characters.
		if isStoredSecret(value, named, 37) {
			return []string{value}
		}
	case []any:
		for _, element := range value {
			secrets = append(secrets, secretsInJSON(element, named)...)
		}
	case map[string]any:
		for key, member := range value {
			secrets = append(secrets, secretsInJSON(member, credentialName().MatchString(key))...)
		}
	}
	return secrets
}

// isStoredSecret takes a value with no telling name for a credential only when it is opaque and long enough.
func isStoredSecret(value string, named bool, opaqueLength int) bool {
	if named {
		return len(value) >= 10 || (len(value) >= 6 && !plainValue().MatchString(value))
	}
	return len(value) >= opaqueLength && opaqueValue().MatchString(value) && !plainValue().MatchString(value) && !isURL(value)
}
