package probe

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"golang.org/x/net/publicsuffix"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/options"
)

// safety decides what may leave the browser, and whose an origin is.
type safety struct {
	opts *options.Options
	// origin is the site's. It moves once, if the entry page redirects within the site.
	origin atomic.Pointer[string]
}

func newSafety(opts *options.Options, entry *url.URL) *safety {
	s := &safety{opts: opts}
	s.settle(entry.String())
	return s
}

func (s *safety) settle(address string) {
	origin := originOf(address)
	s.origin.Store(&origin)
}

// originOf returns an address's origin. That of a socket is the origin of the pages on its host and port.
func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	scheme := strings.Replace(u.Scheme, "ws", "http", 1)
	host := strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[scheme])
	return scheme + "://" + host
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// isLocal reports whether an address is on this machine.
func isLocal(address string) bool {
	host := hostOf(address)
	return isLoopback(host) || strings.HasSuffix(host, ".localhost")
}

// siteOf returns an address's registrable domain.
func siteOf(address string) string {
	host := hostOf(address)
	if isLoopback(host) {
		return "localhost"
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

func (s *safety) isOwn(address string) bool { return originOf(address) == *s.origin.Load() }

func (s *safety) isTrusted(address string) bool {
	origin := originOf(address)
	return s.isOwn(address) || slices.ContainsFunc(s.opts.TrustedOrigins, func(trusted string) bool { return originOf(trusted) == origin })
}

// isStranger reports whether an address is on another site that is not trusted.
func (s *safety) isStranger(address string) bool {
	return hostOf(address) != "" && !s.isTrusted(address) && siteOf(address) != siteOf(*s.origin.Load())
}

// mayCall reports whether a tool of this origin may be called even if it writes.
func (s *safety) mayCall(origin string) bool {
	return isLocal(origin) && isLocal(*s.origin.Load()) || s.opts.AllowWrites && s.isTrusted(origin)
}

func (s *safety) decide(out *browser.Outgoing) browser.Fate {
	trusted := s.isTrusted(out.URL)
	switch {
	case !strings.HasPrefix(out.URL, "http") && out.Method != "":
		return browser.Blocked
	case s.opts.Offline && !trusted:
		return browser.Blocked
	case s.natureOf(out) == reads, trusted && (out.Loading || s.opts.AllowWrites):
		return browser.Passed
	}
	return browser.Held
}

// nature is what a request or a message says that it does.
type nature int

const (
	reads nature = iota
	mayWrite
	writes
)

func (s *safety) natureOf(out *browser.Outgoing) nature {
	if slices.ContainsFunc(s.opts.Reads, func(pattern string) bool { return s.matches(pattern, out) }) {
		return reads
	}
	switch out.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions:
		if _, query, found := strings.Cut(out.URL, "?"); found && strings.Contains(query, "mutation") {
			if values, err := url.ParseQuery(query); err == nil && operationOf(values.Get("query"), values.Get("operationName")) == writes {
				return writes
			}
		}
		if out.Form {
			return mayWrite
		}
		return reads
	case http.MethodPost:
		return graphQL(out.Body)
	case "":
		return mayWrite
	}
	return writes
}

// matches reports whether a request is one that the config names, as "POST /api/search" or with a whole address.
func (s *safety) matches(pattern string, out *browser.Outgoing) bool {
	method, target, _ := strings.Cut(pattern, " ")
	address, _, _ := strings.Cut(out.URL, "?")
	target = strings.TrimSpace(target)
	if strings.Contains(target, "?") {
		address = out.URL
	}
	if strings.HasPrefix(target, "/") && !s.isStranger(address) {
		address = pathOf(address)
	}
	return strings.EqualFold(method, out.Method) && options.Match(target, address)
}

// pathOf returns an address without its origin.
func pathOf(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	if index := strings.IndexByte(rest, '/'); index >= 0 {
		return rest[index:]
	}
	return "/"
}

// graphQL reads a POST's body, which may be one GraphQL request or a batch of them. A body with members that such a
// request does not have is something else, such as a query that is being saved.
func graphQL(body string) nature {
	if !strings.HasPrefix(strings.TrimSpace(body), "[") {
		body = "[" + body + "]"
	}
	var batch []map[string]json.RawMessage
	if json.Unmarshal([]byte(body), &batch) != nil || len(batch) == 0 {
		return mayWrite
	}
	worst := reads
	for _, request := range batch {
		var query, name string
		_, _ = json.Unmarshal(request["query"], &query), json.Unmarshal(request["operationName"], &name)
		worst = max(worst, operationOf(query, name))
		for member := range request {
			if !slices.Contains([]string{"query", "variables", "operationName", "extensions"}, member) {
				worst = max(worst, mayWrite)
			}
		}
	}
	return worst
}

// operationOf judges the named operation of a document or, without a name that it has, all of them.
func operationOf(query, name string) nature {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, 50_000)
	if err != nil || len(document.Operations) == 0 {
		return mayWrite
	}
	named := name != "" && document.Operations.ForName(name) != nil
	if slices.ContainsFunc(document.Operations, func(operation *ast.OperationDefinition) bool {
		return operation.Operation == ast.Mutation && (!named || operation.Name == name)
	}) {
		return writes
	}
	return reads
}
