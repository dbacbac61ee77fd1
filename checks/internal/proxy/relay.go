package proxy

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

// Relay is a proxy on loopback that stands between the browser and the environment's. Chromium takes no password in a
// proxy's address, reads NO_PROXY's entries in its own way, and cannot keep hosts from a proxy by refusing their names.
type Relay struct {
	// Address is its host and port.
	Address string

	onlyHosts []string
	plain     *httputil.ReverseProxy
	server    *http.Server
	stop      context.CancelFunc
}

// StartRelay starts a relay. onlyHosts, if not nil, are the only hosts that it reaches.
func StartRelay(onlyHosts []string) (*Relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot relay the browser's requests to the proxy: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	quiet := log.New(io.Discard, "", 0)
	r := &Relay{Address: listener.Addr().String(), onlyHosts: onlyHosts, stop: stop}
	r.plain = &httputil.ReverseProxy{Transport: Transport(), ErrorLog: quiet, Rewrite: func(request *httputil.ProxyRequest) {
		request.Out.URL.RawQuery = request.In.URL.RawQuery // It would drop a parameter with a semicolon.
	}}
	r.server = &http.Server{
		Handler: r, ErrorLog: quiet, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go r.server.Serve(listener) //nolint:errcheck // It returns only on Close.
	return r, nil
}

// Close ends the relay and its tunnels.
func (r *Relay) Close() {
	r.stop()
	_ = r.server.Close()
}

func (r *Relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	isTarget := func(host string) bool { return strings.EqualFold(host, request.URL.Hostname()) }
	switch {
	case r.onlyHosts != nil && !slices.ContainsFunc(r.onlyHosts, isTarget), record.HoldsProbe(request.URL.Host):
		w.WriteHeader(http.StatusForbidden)
	case request.Method == http.MethodConnect:
		join(w, request)
	default:
		r.plain.ServeHTTP(w, request)
	}
}

// join answers a CONNECT, and copies bytes both ways until one side ends.
func join(w http.ResponseWriter, request *http.Request) {
	ctx, hostport := request.Context(), request.URL.Host
	far, err := Dial(ctx, For(&url.URL{Scheme: "https", Host: hostport}), hostport)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = far.Close() }()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = near.Close() }()
	defer context.AfterFunc(ctx, func() { _ = far.Close() })()
	if _, err := io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(far, buffered)
		_ = far.Close()
	}()
	_, _ = io.Copy(near, far)
}
