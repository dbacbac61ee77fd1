package sarif

import (
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/rules"
)

// firstEphemeralPort starts the range from which a system hands out ports, which differ from run to run.
const firstEphemeralPort = 32768

// automationID ends in a slash, since GitHub takes all before the last one as the category. An upload closes the
// alerts of its category that it does not repeat, so each app and each shard has its own, the same on every commit.
func automationID(report *rules.Report, tool Tool) string {
	category := strings.TrimRight(tool.Category, "/")
	if category == "" {
		name := report.Site
		if site, err := url.Parse(strings.TrimSpace(tool.Site)); err == nil && site.Scheme != "" && site.Host != "" {
			name = appName(site, tool.Project)
		}
		category = strings.TrimRight(driverName+"/"+name, "/")
	}
	if report.Shard.Count > 1 {
		category += fmt.Sprintf("/shard-%d-of-%d", report.Shard.Index, report.Shard.Count)
	}
	return category + "/"
}

// appName is a URL without the parts that change between two runs on one app.
func appName(site *url.URL, project string) string {
	host := strings.ToLower(site.Hostname())
	switch address, err := netip.ParseAddr(host); {
	case host == "localhost" || address.IsLoopback() || address.IsUnspecified():
		// The apps of a monorepo often take turns on one port.
		host = path.Join(project, "localhost")
	case err != nil:
		host = productionHost(host)
	}
	port, _ := strconv.Atoi(site.Port())
	if !slices.Contains([]int{0, 80, 443}, port) && port < firstEphemeralPort {
		host += ":" + strconv.Itoa(port)
	}
	return path.Join(host, path.Join(withoutRevisions(strings.Split(site.Path, "/"))...))
}

// previewHosts holds, by a provider's domain, what in the name before it tells one deployment from another.
var previewHosts = map[string]string{
	".netlify.app":     `^.*--`,             // deploy-preview-12--shop
	".pages.dev":       `^.*\.`,             // fix-cart.shop
	".amplifyapp.com":  `^.*\.`,             // fix-cart.d1m7bkiki6tdw1
	".web.app":         `--.*`,              // shop--pr12-fix-cart-x7k2p9qa
	".firebaseapp.com": `--.*`,              // likewise
	".vercel.app":      `-git-.*`,           // shop-git-fix-cart-acme
	".herokuapp.com":   `-pr-\d+(-[^.]*)?$`, // shop-pr-12-1f3a9c0b7d2e
}

// productionHost returns, for a preview's host, the one that its provider gives the site itself. A pull request's
// alerts are compared with those of the same category on its base.
func productionHost(host string) string {
	for domain, deployment := range previewHosts {
		if name, found := strings.CutSuffix(host, domain); found {
			name = regexp.MustCompile(deployment).ReplaceAllString(name, "")
			if domain == ".vercel.app" {
				name = withoutVercelID(name)
			}
			return name + domain
		}
	}
	labels := strings.Split(host, ".")
	domain := max(0, len(labels)-2)
	return strings.Join(append(withoutRevisions(labels[:domain]), labels[domain:]...), ".")
}

// withoutVercelID returns the project of PROJECT-ID-TEAM. The id is nine random letters and digits, and is told from
// a word such as "dashboard" by a digit or four consonants in a row.
func withoutVercelID(name string) string {
	words, random := strings.Split(name, "-"), regexp.MustCompile(`\d|[^aeiouy]{4}`)
	for i := 1; i < len(words)-1; i++ {
		if len(words[i]) == 9 && random.MatchString(words[i]) {
			return strings.Join(words[:i], "-")
		}
	}
	return name
}

// withoutRevisions takes commit hashes and pull request numbers out of a host's labels or a path's segments.
func withoutRevisions(parts []string) []string {
	revision := regexp.MustCompile(`(^|-)([0-9a-f]{7,40}|(pr|pull|(deploy-)?preview)-?\d+)\b`)
	var kept []string
	for _, part := range parts {
		if part = strings.Trim(revision.ReplaceAllString(part, ""), "-"); part != "" {
			kept = append(kept, part)
		}
	}
	return kept
}
