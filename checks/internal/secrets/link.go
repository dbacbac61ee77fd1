package secrets

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

var link = lang.Pattern(`(?:\b[a-z][a-z+]{1,15}://|\B/)[^\s"'<>()\\]+`)

// inLinks returns the credentials in the addresses of a field's text. A bare "token" or "key" mostly opens one file or
// one page that is meant to be passed on, so it counts only where the address signs someone in.
func inLinks(field, text string) (all []Found) {
	const (
		embedded lang.List = "secret.embedded"
		signIn   lang.List = "secret.sign-in-link"
	)
	if !strings.ContainsAny(text, "?@") {
		return nil
	}
	for _, address := range link().FindAllString(text, maxFound) {
		u, err := url.Parse(strings.TrimRight(address, ".,;"))
		if err != nil {
			continue
		}
		if password, _ := u.User.Password(); random(password, true) {
			all = append(all, Found{record.Secret{Kind: "key", Name: u.Scheme + " password"}, password})
		}
		// The key in the address of a map or a picture is one that is made for browsers.
		if embedded.Any(words(field + " " + u.Host + " " + u.Path)) {
			continue
		}
		query := u.Query()
		for _, name := range slices.Sorted(maps.Keys(query)) {
			kind := plainKind(words(name), nil)
			if kind == "" && keyMembers.Ends(words(name)) && !harmless(words(name)) && signIn.Any(words(u.Path)) {
				kind = "token"
			}
			if kind != "" && random(query.Get(name), false) {
				all = append(all, Found{record.Secret{Kind: kind, Name: "?" + name}, query.Get(name)})
			}
		}
	}
	return all
}

// keysInCookie returns the key that follows an id in a cookie, as in a cart's "c-1?key=…". The id may be shown, and
// with the key any browser has the cart. A cookie that remembers an address holds no such key.
func keysInCookie(name, value string) (all []Found) {
	id, rest, _ := strings.Cut(value, "?")
	query, err := url.ParseQuery(rest)
	if err != nil || strings.ContainsAny(id, "/{") {
		return nil
	}
	for _, member := range slices.Sorted(maps.Keys(query)) {
		if keyMembers.Has(member) && random(query.Get(member), false) {
			all = append(all, Found{record.Secret{Kind: "cookie", Name: name + "." + member}, query.Get(member)})
		}
	}
	return all
}
