package secrets

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/record"
)

// format is a kind of credential that its own text gives away. Each expression starts with a literal,
// which keeps the search of a long reply fast. Its group, if it has one, is the secret part.
// A format without a Kind is only redacted: it may be a test's key, or no key at all.
type format struct {
	record.Secret
	expression *regexp.Regexp
	literal    string
}

const (
	jwt         = "JWT"
	privateKey  = "private key"
	bearerToken = "Bearer token"
	accessToken = "access_token"
)

var formats = sync.OnceValue(func() []format {
	of := func(kind, name, source string) format {
		expression := regexp.MustCompile(source)
		literal, _ := expression.LiteralPrefix()
		return format{record.Secret{Kind: kind, Name: name}, expression, literal}
	}
	return []format{
		of("token", jwt, `eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}`),
		of("key", privateKey, `-----BEGIN [A-Z ]*PRIVATE KEY-----\s*([A-Za-z0-9+/=\s]{40,}[A-Za-z0-9+/=])`),
		of("key", "Stripe key", `sk_live_[A-Za-z0-9]{16,}`),
		of("key", "Stripe key", `rk_live_[A-Za-z0-9]{16,}`),
		of("key", "API key", `sk-(?:(?:proj|ant|svcacct|admin|or)-[\w-]{32,}|[A-Za-z0-9]{40,})`),
		of("token", "GitHub token", `gh[pousr]_[A-Za-z0-9]{30,}`),
		of("token", "GitHub token", `github_pat_\w{40,}`),
		of("token", "GitLab token", `glpat-[\w-]{20,}`),
		of("token", "Slack token", `xox[abprs]-[A-Za-z0-9-]{20,}`),
		of("key", "AWS key", `AKIA[A-Z0-9]{16}\b`),
		of("token", "Slack token", `xapp-\d-[A-Za-z0-9-]{30,}`),
		of("key", "Slack webhook", `hooks\.slack\.com/services/\w+/\w+/(\w{16,})`),
		of("key", "Discord webhook", `discord(?:app)?\.com/api/webhooks/\d+/([\w-]{60,})`),
		of("key", "webhook secret", `whsec_[A-Za-z0-9+/]{24,}`),
		of("token", "npm token", `npm_[A-Za-z0-9]{36}`),
		of("token", "PyPI token", `pypi-AgE[\w-]{50,}`),
		of("token", "Google token", `ya29\.[\w.-]{19,}[\w-]`),
		of("key", "Google client secret", `GOCSPX-[\w-]{28}`),
		of("key", "SendGrid key", `SG\.[\w-]{20,}\.[\w-]{30,}`),
		of("key", "Brevo key", `xkeysib-[a-f0-9]{64}-\w{16}`),
		of("token", "Shopify token", `shp(?:at|ca|pa|ss)_[a-f0-9]{32}`),
		of("token", "Square token", `sq0(?:atp|csp)-[\w-]{22,}`),
		of("key", "Supabase key", `sb_secret_[\w-]{20,}`),
		of("token", "Hugging Face token", `hf_[A-Za-z]{34}\b`),
		of("key", "Groq key", `gsk_[A-Za-z0-9]{48,}`),
		of("key", "xAI key", `xai-[A-Za-z0-9]{70,}`),
		of("key", "Perplexity key", `pplx-[A-Za-z0-9]{48}`),
		of("token", "DigitalOcean token", `do[opr]_v1_[a-f0-9]{64}`),
		of("token", "Doppler token", `dp\.(?:pt|sa)\.[A-Za-z0-9]{40,}`),
		of("token", "Vault token", `hvs\.[\w-]{90,}`),
		of("token", "Grafana token", `glsa_[A-Za-z0-9]{32}_[a-f0-9]{8}`),
		of("key", "Linear key", `lin_api_[A-Za-z0-9]{40}`),
		of("token", "Notion token", `ntn_[A-Za-z0-9]{46}`),
		of("key", "Postman key", `PMAK-[a-f0-9]{24}-[a-f0-9]{34}`),
		of("key", "age key", `AGE-SECRET-KEY-1[A-Z0-9]{58}`),
		of("token", bearerToken, `Bearer ([\w.~+/=-]{15,}[\w=])`),
		of("token", accessToken, `access_token=([\w.~-]{15,}\w)`),

		of("", "JWT, cut short", `eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.?[\w-]{0,15}…`),
		of("", "live key", `_live_[A-Za-z0-9]{20,}`),
		of("", "Stripe test key", `sk_test_[A-Za-z0-9]{16,}`),
		of("", "bcrypt hash", `\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}`),
	}
})

// matches yields each credential of the format in a text, with the text before it.
func (f format) matches(text string) iter.Seq2[string, string] {
	return func(yield func(value, before string) bool) {
		if !strings.Contains(text, f.literal) {
			return
		}
		for _, at := range f.expression.FindAllStringSubmatchIndex(text, -1) {
			start, from, end := at[0], at[len(at)-2], at[len(at)-1]
			// Such a format follows a vendor's prefix, which is part of the key.
			for f.literal[0] == '_' && start > 0 && wordy(text[start-1]) && at[0]-start < maxName {
				start--
				from--
			}
			if value, before := text[from:end], text[:start]; f.holds(value, before) && !yield(value, before) {
				return
			}
		}
	}
}

func (f format) holds(value, before string) bool {
	switch {
	case before != "" && wordy(before[len(before)-1]), public(value):
		return false
	case f.Name == bearerToken, f.Name == accessToken:
		return random(value, false)
	}
	// A manual's "abcabcabc…" has the format too.
	const leastDistinct = 12
	isDrawn := f.Kind == "" || textureOf(value).distinct >= leastDistinct
	return f.Name == jwt || f.Name == privateKey || isDrawn && !placeholder(strings.TrimSuffix(value, ellipsis))
}

// formatted returns the credentials of well-known formats in a text. Under a harmless name a JWT is none:
// cursors and carts are signed in the same way.
func formatted(text string, harmlessName bool) []Found {
	if !hasRun(text, minSecret) {
		return nil
	}
	var all []Found
	for _, f := range formats() {
		for value, before := range f.matches(text) {
			if f.Kind == "" || len(all) >= maxFound {
				break
			}
			if f.Name != jwt || !harmlessName && !inAddress(before) {
				all = add(all, Found{f.Secret, value})
			}
		}
	}
	return all
}

// inAddress reports whether a text ends at a value in a URL's query, where a JWT signs one link.
func inAddress(before string) bool {
	before = before[max(0, len(before)-2000):]
	return strings.HasSuffix(before, "=") && strings.Contains(before[strings.LastIndexAny(before, " \n\"")+1:], "?")
}
