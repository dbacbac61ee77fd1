// Package proxytest gives tests a proxy on loopback that takes every host name for one server of the test's.
package proxytest

import (
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Password is the one that the proxy asks for.
const Password = "pr0xy-s3cret"

// Proxy is a running proxy.
type Proxy struct {
	// Address is its host and port.
	Address string

	mu    sync.Mutex
	hosts []string
}

// Start starts a proxy that leads to server, and names it in the test's environment.
func Start(t *testing.T, server *httptest.Server) *Proxy {
	p := &Proxy{}
	listening := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("user:"+Password)) {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		p.mu.Lock()
		p.hosts = append(p.hosts, r.Host)
		p.mu.Unlock()
		if r.Method == http.MethodConnect {
			tunnel(w, server.Listener.Addr().String())
		} else {
			server.Config.Handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(listening.Close)
	p.Address = listening.Listener.Addr().String()
	t.Setenv("HTTPS_PROXY", "http://user:"+Password+"@"+p.Address)
	t.Setenv("HTTP_PROXY", "http://user:"+Password+"@"+p.Address)
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")
	return p
}

// Hosts returns, sorted, those that it was asked for.
func (p *Proxy) Hosts() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(p.hosts)))
}

func tunnel(w http.ResponseWriter, address string) {
	far, err := net.Dial("tcp", address)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	near, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = far.Close()
		return
	}
	pour := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go pour(far, near)
	pour(near, far)
}
