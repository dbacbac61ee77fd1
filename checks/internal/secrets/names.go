package secrets

import (
	"slices"
	"strings"
	"unicode"
)

// words splits a name such as "accessToken" or "connect.sid" into words in lower case.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func has(name []string, list ...string) bool {
	return slices.ContainsFunc(name, func(word string) bool { return slices.Contains(list, word) })
}

// ends reports whether a name's last words, joined, are one of those listed.
func ends(name []string, list ...string) bool {
	for n := 1; n <= min(3, len(name)); n++ {
		if slices.Contains(list, strings.Join(name[len(name)-n:], "")) {
			return true
		}
	}
	return false
}

// harmless reports whether a name says that its value opens no account: it counts visitors, continues a list
// or a dialogue, names a cart, or is meant to be seen.
func harmless(name []string) bool {
	if has(name, "auth", "access", "refresh") && !has(name, "public", "anon", "example", "mapbox", "storefront") {
		return false
	}
	return has(name,
		"ga", "gid", "gcl", "fbp", "hj", "amp", "amplitude", "ajs", "mp", "mixpanel", "ph", "posthog", "segment", "sentry", "dd", "clarity", "uet", "uetsid",
		"analytics", "tracking", "telemetry", "visitor", "anonymous", "anon", "guest", "device", "experiment", "consent",
		"cart", "basket", "carrinho", "carrito", "checkout", "quote", "chat", "game",
		"page", "pagination", "cursor", "continuation", "sync", "resume", "confirm", "confirmation", "approval", "idempotency",
		"captcha", "recaptcha", "share", "invite", "ticket",
		"public", "publishable", "mapbox", "maps", "storefront", "wifi", "example", "sample", "hash", "hashed") ||
		has(name, "next", "prev", "previous") && !has(name, "session")
}

func password(name []string) bool {
	return ends(name, "password", "passwd", "senha", "contraseña", "contrasena")
}

// plainKind returns the kind of secret that a field's name plainly says it holds, or "".
func plainKind(name, parent []string) string {
	switch {
	case harmless(name) || has(parent, "wifi", "example", "examples", "firebase", "algolia"):
		return ""
	case ends(name, "sessioncookie", "authcookie"):
		return "cookie"
	case ends(name, "accesstoken", "refreshtoken", "idtoken", "authtoken", "sessiontoken", "bearertoken", "apitoken", "authorization", "jwt",
		"tokendeacesso", "tokenacesso", "tokendeacceso") && !slices.Equal(name, []string{"authorization"}),
		slices.Equal(name, []string{"token"}) && ends(parent, "auth", "session", "credentials"):
		return "token"
	case ends(name, "csrf", "xsrf", "csrftoken", "xsrftoken", "csrfmiddlewaretoken", "authenticitytoken", "requestverificationtoken"):
		return "token"
	case ends(name, "apikeys", "secretkeys"), ends(parent, "apikey", "apikeys", "secretkeys") && len(name) == 1 && has(name, "key", "value", "token"):
		return "key"
	case ends(name, "clientsecret") && has(parent, "payment", "intent"):
		return ""
	case password(name), ends(name, "apikey", "secret", "secretkey", "privatekey", "secretaccesskey", "chaveapi", "segredo", "secreto"):
		return "key"
	}
	return ""
}

// storedKind returns the kind of secret that the name of a stored value suggests, or "".
// A session's id signs in only as a cookie: in storage it mostly groups analytics events or a chat's messages.
func storedKind(name, parent []string, cookie bool) string {
	switch {
	case harmless(name) || harmless(parent):
		return ""
	case cookie && (has(name, "session", "sess", "sid", "auth", "remember", "sessao", "sesion") || ends(name, "sessionid", "phpsessid", "jsessionid", "sessid")):
		return "cookie"
	case ends(name, "token", "auth", "authorization", "bearer", "session", "sessao", "sesion", "credential"):
		return "token"
	}
	return ""
}
