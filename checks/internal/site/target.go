package site

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/proxy"
)

// target is a URL as the browser will reach it.
type target struct {
	url     *url.URL
	resolve map[string]string
}

// String leaves out the user, the query and the fragment, where secrets travel.
func (t target) String() string {
	return (&url.URL{Scheme: t.url.Scheme, Host: t.url.Host, Path: t.url.Path}).String()
}

func isLocalhost(host string) bool {
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(host), "."), ".localhost")
}

// nearby reports whether the target is on this machine, or is a service of the job.
func (t target) nearby() bool {
	host := t.url.Hostname()
	address, _ := netip.ParseAddr(host)
	return isLocalhost(host) || address.IsLoopback() || address.IsUnspecified() || t.resolve[host] != ""
}

// proxy returns the one through which the target is reached, or nil.
func (t target) proxy() *url.URL {
	if t.nearby() {
		return nil
	}
	return proxy.For(t.url)
}

func (t target) dial(ctx context.Context) (net.Conn, error) {
	host, port := t.url.Hostname(), t.url.Port()
	port = cmp.Or(port, map[string]string{"http": "80", "https": "443"}[t.url.Scheme])
	host = cmp.Or(strings.Trim(t.resolve[host], "[]"), host)
	if !isLocalhost(host) {
		return proxy.Dial(ctx, t.proxy(), net.JoinHostPort(host, port))
	}
	dialer := net.Dialer{Timeout: 15 * time.Second}
	// Chromium takes these names as both loopback addresses without asking the system, and Node may listen on either.
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort("127.0.0.1", port))
	if err != nil {
		if conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort("::1", port)); err == nil {
			return conn, nil
		}
	}
	return conn, err
}

func (t target) transport() *http.Transport {
	if t.proxy() != nil {
		return proxy.Transport()
	}
	return &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(ctx context.Context, _, _ string) (net.Conn, error) { return t.dial(ctx) },
	}
}

// reach makes sure that something listens.
func (t target) reach(ctx context.Context) error {
	err := t.knock(ctx)
	switch via := t.proxy(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case via != nil:
		return fmt.Errorf("cannot reach %s through the proxy %s (%w): check the URL and %s_PROXY, or list the host in NO_PROXY",
			t, via.Host, err, strings.ToUpper(t.url.Scheme))
	}
	return fmt.Errorf("nothing answers at %s (%w): check the URL and start the server, or give its command with --start", t, err)
}

// knock connects and sends no request, except for plain HTTP through a proxy, since most open tunnels only for HTTPS.
func (t target) knock(ctx context.Context) error {
	if t.url.Scheme == "http" && t.proxy() != nil {
		return t.ready(ctx)
	}
	conn, err := t.dial(ctx)
	if err != nil {
		return err
	}
	return conn.Close()
}

// ready asks for the page. A development server listens long before it has compiled one, and a proxy before its backend is up.
func (t target) ready(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.url.String(), http.NoBody)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "text/html,*/*")
	response, err := t.transport().RoundTrip(request)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return nil // The server is up; its certificate is for the browser to judge.
	}
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	switch response.StatusCode {
	case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return fmt.Errorf("status %d", response.StatusCode)
	}
	return nil
}
