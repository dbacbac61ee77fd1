package wire

import (
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/net/publicsuffix"

	"github.com/org/webmcp-check/checks/record"
)

// Scope says whose an address is.
type Scope struct {
	trusted []string
	// origin is the site's. It moves once, if the entry page redirects within the site.
	origin atomic.Pointer[string]
}

// Settle takes an address's origin for the site's own.
func (s *Scope) Settle(address string) {
	origin := record.OriginOf(address)
	s.origin.Store(&origin)
}

// IsOwn reports whether an address is of the site's origin.
func (s *Scope) IsOwn(address string) bool { return record.OriginOf(address) == *s.origin.Load() }

// IsTrusted reports whether an address is of the site's origin or of one that the config trusts.
func (s *Scope) IsTrusted(address string) bool {
	origin := record.OriginOf(address)
	return s.IsOwn(address) || slices.ContainsFunc(s.trusted, func(trusted string) bool { return record.OriginOf(trusted) == origin })
}

// IsStranger reports whether an address is on another site that is not trusted.
func (s *Scope) IsStranger(address string) bool {
	return record.HostOf(address) != "" && !s.IsTrusted(address) && siteOf(address) != siteOf(*s.origin.Load())
}

// IsLocal reports whether an address is on this machine.
func IsLocal(address string) bool {
	host := record.HostOf(address)
	return isLoopback(host) || strings.HasSuffix(host, ".localhost")
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// siteOf returns an address's registrable domain.
func siteOf(address string) string {
	host := record.HostOf(address)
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
