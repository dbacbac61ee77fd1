package settings

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

// Chromium's limits, in bytes.
const (
	longestCookie     = 4096
	longestCookiePath = 1024
)

// cookieFaults are what makes Chromium refuse a cookie, or drop or misfile it. It names neither the cookie nor the
// cause itself, and one that it refuses takes all the others with it.
var cookieFaults = []struct {
	cause string
	has   func(c *options.Cookie) bool
}{
	{`has no domain; add one, as "domain": "localhost"`, func(c *options.Cookie) bool { return c.Domain == "" }},
	{
		`has a domain that is not a host's name or address; write it as "localhost", ".example.com" or "[::1]"`,
		func(c *options.Cookie) bool { return !isCookieDomain(c.Domain) },
	},
	{"has no name; give it one", func(c *options.Cookie) bool {
		return c.Name == "" && (c.Value == "" || strings.Contains(c.Value, "=") || hasPrefix(c.Value, securePrefixes...))
	}},
	{
		`has "=", ";", a control character or an outer space in its name; give the name alone`,
		func(c *options.Cookie) bool { return strings.Contains(c.Name, "=") || breaksHeader(c.Name) },
	},
	{
		`has ";", a control character or an outer space in its value; copy the value as the server sent it`,
		func(c *options.Cookie) bool { return breaksHeader(c.Value) },
	},
	{
		fmt.Sprintf("is longer than the %d bytes that a browser keeps; copy it again", longestCookie),
		func(c *options.Cookie) bool { return len(c.Name)+len(c.Value) > longestCookie },
	},
	{`has a path that is not valid; write it as "/" or "/shop"`, func(c *options.Cookie) bool {
		return !strings.HasPrefix(c.Path, "/") || breaksHeader(c.Path) || len(c.Path) > longestCookiePath
	}},
	{
		`has "sameSite": "None", which needs "secure": true; add that, or use "Lax"`,
		func(c *options.Cookie) bool { return c.SameSite == "None" && !c.Secure },
	},
	{
		`has a prefix that needs "secure": true; add that`,
		func(c *options.Cookie) bool { return hasPrefix(c.Name, securePrefixes...) && !c.Secure },
	},
	{
		`has a prefix that needs "httpOnly": true; add that`,
		func(c *options.Cookie) bool { return hasPrefix(c.Name, "__http-", "__host-http-") && !c.HTTPOnly },
	},
	{`has a prefix that needs the path "/" and a domain with no leading dot; set them so`, func(c *options.Cookie) bool {
		return hasPrefix(c.Name, "__host-") && (c.Path != "/" || strings.HasPrefix(c.Domain, "."))
	}},
}

var securePrefixes = []string{"__secure-", "__host-", "__http-"}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(text), prefix) })
}

func breaksHeader(text string) bool {
	return text != strings.Trim(text, " ") ||
		strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0x7f || r == ';' })
}

// isCookieDomain allows a port and a final slash, which Chromium cuts off.
func isCookieDomain(domain string) bool {
	parts := regexp.MustCompile(`^\.?(?:\[(.+)\]|([\d.]+)|[\pL\pM\pN_-]+(?:\.[\pL\pM\pN_-]+)*\.?)(?::\d+)?/?$`).
		FindStringSubmatch(domain)
	if parts == nil {
		return false
	}
	address := parts[1] + parts[2]
	_, err := netip.ParseAddr(address)
	return address == "" || err == nil
}

// settleCookies fills in what a file written by hand leaves out, and refuses a cookie that would not reach the site.
func settleCookies(cookies []options.Cookie) error {
	for i := range cookies {
		c := &cookies[i]
		c.Domain = strings.ToLower(strings.TrimSpace(c.Domain))
		// An expiry of zero would lie in 1970.
		c.Path, c.Expires = cmp.Or(c.Path, "/"), cmp.Or(c.Expires, -1)
		for _, fault := range cookieFaults {
			if fault.has(c) {
				return fmt.Errorf("the cookie %s %s", cookieLabel(c, i), fault.cause)
			}
		}
	}
	return nil
}

// cookieLabel names a cookie without its value, which a pasted "name=value" has in its name.
func cookieLabel(c *options.Cookie, index int) string {
	name, _, _ := strings.Cut(c.Name, "=")
	if name == "" {
		return fmt.Sprintf("number %d", index+1)
	}
	return fmt.Sprintf("%.60q", name)
}

// expiredCookies labels the cookies that the browser will drop for their age. That is an error only when no credential
// is left: a saved state often holds a tracker's cookie, or a short-lived token that the site renews.
func expiredCookies(state options.StorageState, now time.Time) (labels []string, err error) {
	signedIn := slices.ContainsFunc(state.Origins, func(origin options.OriginStorage) bool {
		return databaseSecrets(origin) != nil || slices.ContainsFunc(origin.LocalStorage, func(item options.Item) bool {
			return credentialName().MatchString(item.Name)
		})
	})
	for i := range state.Cookies {
		c := &state.Cookies[i]
		if c.Expires <= 0 || c.Expires > float64(now.Unix()) {
			signedIn = signedIn || isCredential(c)
			continue
		}
		labels = append(labels, cookieLabel(c, i))
		if isCredential(c) && err == nil {
			err = fmt.Errorf("the cookie %s expired at %s; sign in and save the state again, or remove the cookie",
				cookieLabel(c, i), time.Unix(int64(c.Expires), 0).UTC().Format("2006-01-02 15:04 UTC"))
		}
	}
	if signedIn {
		return labels, nil
	}
	return labels, err
}

func isCredential(c *options.Cookie) bool { return c.HTTPOnly || credentialName().MatchString(c.Name) }
