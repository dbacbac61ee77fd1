package rules

import (
	"net/url"
	"strings"
)

// orTrust ends a fix with the line of config that declares origins trusted.
func (v voice) orTrust(origins ...string) string {
	var entries []string
	for _, origin := range origins {
		if origin != "" {
			entries = append(entries, yamlString(quote(origin)))
		}
	}
	if len(entries) == 0 {
		return ""
	}
	return v.say(Text{" If you trust that site, say so in webmcp-check.yml:", " Se você confia nesse site, diga isso no webmcp-check.yml:"}) +
		"\ntrusted-origins: [" + strings.Join(distinct(entries), ", ") + "]"
}

// originOf returns the origin of an address, or "" if it has none.
func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
