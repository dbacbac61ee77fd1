// Package proxy reaches other machines through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name.
package proxy

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
	socks "golang.org/x/net/proxy"
)

const dialPatience = 15 * time.Second

// IsSet reports whether the environment names a proxy.
func IsSet() bool {
	config := httpproxy.FromEnvironment()
	return config.HTTPProxy != "" || config.HTTPSProxy != ""
}

// For returns the proxy for an address, or nil. This machine is always reached directly.
func For(address *url.URL) *url.URL {
	host := strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
	if ip, _ := netip.ParseAddr(host); ip.IsUnspecified() || strings.HasSuffix("."+host, ".localhost") {
		return nil
	}
	// It fails only in a CGI program.
	via, _ := httpproxy.FromEnvironment().ProxyFunc()(address)
	return via
}

// Transport sends each request through its proxy, if it has one.
func Transport() *http.Transport {
	return &http.Transport{DisableKeepAlives: true, Proxy: func(r *http.Request) (*url.URL, error) { return For(r.URL), nil }}
}

// Dial connects to hostport through the proxy via, or directly when that is nil. Its errors never hold the password.
func Dial(ctx context.Context, via *url.URL, hostport string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	if via == nil {
		return new(net.Dialer).DialContext(ctx, "tcp", hostport)
	}
	if via.Scheme == "http" || via.Scheme == "https" {
		return tunnel(ctx, via, hostport)
	}
	dialer, err := socks.FromURL(via, socks.Direct)
	if cancellable, ok := dialer.(socks.ContextDialer); ok && err == nil {
		return cancellable.DialContext(ctx, "tcp", hostport)
	}
	return nil, fmt.Errorf("a proxy's scheme is http, https or socks5, not %s", via.Scheme)
}

func tunnel(ctx context.Context, via *url.URL, hostport string) (net.Conn, error) {
	dial, port := new(net.Dialer).DialContext, "80"
	if via.Scheme == "https" {
		dial, port = new(tls.Dialer).DialContext, "443"
	}
	conn, err := dial(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), port)))
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	err = connect(conn, via.User, hostport)
	if !stop() {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// connect asks for the tunnel. In TLS and HTTP the client speaks first, so nothing follows the proxy's answer.
func connect(conn net.Conn, user *url.Userinfo, hostport string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: hostport}, Host: hostport, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	if err == nil && response.StatusCode != http.StatusOK {
		return fmt.Errorf("it answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return err
}
