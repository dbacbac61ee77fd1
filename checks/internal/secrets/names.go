package secrets

import (
	"slices"
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	sessionNames       lang.List = "secret.session"
	sessionIDNames     lang.List = "secret.session-id"
	sessionCookieNames lang.List = "secret.session-cookie"
	passwordNames      lang.List = "secret.password"
	// describing words end the name of what only describes a secret.
	describing lang.List = "secret.describing"
	// keyMembers hold the key itself in a record about one.
	keyMembers lang.List = "secret.key-member"
)

// words returns the words of a name such as "accessToken" or "_hjSession_12". Its numbers say nothing.
func words(name string) []string {
	return slices.DeleteFunc(lang.SplitName(name), func(word string) bool { return unicode.IsDigit(rune(word[0])) })
}

// harmless reports whether a name says that its value opens no account: it counts visitors, continues a list
// or a dialogue, names a cart, or is meant to be seen.
func harmless(name []string) bool {
	const (
		signsIn   lang.List = "secret.signs-in"
		published lang.List = "secret.published"
		harmless  lang.List = "secret.harmless"
		paging    lang.List = "secret.paging"
	)
	if signsIn.Any(name) && !published.Any(name) {
		return false
	}
	return harmless.Any(name) || paging.Any(name) && !sessionNames.Any(name)
}

// plainKind returns the kind of secret that a field's name plainly says it holds, or "".
func plainKind(name, parent []string) string {
	const (
		publishedParents lang.List = "secret.published-parent"
		cookies          lang.List = "secret.cookie"
		tokens           lang.List = "secret.token"
		tokenParents     lang.List = "secret.token-parent"
		keys             lang.List = "secret.key"
		keyParents       lang.List = "secret.key-parent"
		payments         lang.List = "secret.payment"
	)
	// By itself, "authorization" is as often a payment's.
	isHeader := len(name) > 1 && name[len(name)-1] == "authorization"
	// Stripe hands a payment's client secret to the page on purpose.
	isStripes := strings.HasSuffix(strings.Join(name, ""), "clientsecret") && payments.Any(parent)
	switch {
	case harmless(name), publishedParents.Any(parent), isStripes:
		return ""
	case cookies.Ends(name):
		return "cookie"
	case tokens.Ends(name), isHeader, slices.Equal(name, []string{"token"}) && tokenParents.Ends(parent):
		return "token"
	case passwordNames.Ends(name), keys.Ends(name), len(name) == 1 && keyMembers.Any(name) && keyParents.Ends(parent):
		return "key"
	}
	return ""
}

// storedKind returns the kind of secret that the name of a stored value suggests, or "".
// A session's id signs in only as a cookie: in storage it mostly groups analytics events or a chat's messages.
func storedKind(name, parent []string, cookie bool) string {
	const tokens lang.List = "secret.stored-token"
	switch {
	case harmless(name) || harmless(parent):
		return ""
	case cookie && (sessionNames.Any(name) || sessionCookieNames.Any(name) || sessionIDNames.Ends(name)):
		return "cookie"
	case tokens.Ends(name), sessionNames.Ends(name):
		return "token"
	}
	return ""
}
