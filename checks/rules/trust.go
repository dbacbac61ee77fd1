package rules

import "strings"

// orTrust ends a fix with the line of config that declares origins trusted.
func (v voice) orTrust(origins ...string) string {
	return v.offerTrust(Text{" If you trust that site, say so in webmcp-check.yml:", " Se você confia nesse site, diga isso no webmcp-check.yml:"}, origins)
}

// offerTrust is a sentence and then that line of config, or "" when there is no origin.
func (v voice) offerTrust(sentence Text, origins []string) string {
	var entries []string
	for _, origin := range origins {
		if origin != "" {
			entries = append(entries, yamlString(quote(origin)))
		}
	}
	if len(entries) == 0 {
		return ""
	}
	return v.say(sentence) + "\ntrusted-origins: [" + strings.Join(distinct(entries), ", ") + "]"
}
