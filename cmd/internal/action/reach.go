package action

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/org/webmcp-check/checks/options"
)

// reach finds a server that the workflow started outside the container: on the runner, or as a job service.
// The browser still sees it under a localhost name, since WebMCP needs a secure origin.
func (s *Step) reach(ctx context.Context, opts *options.Options) error {
	site, err := url.Parse(opts.Site)
	if err != nil || (site.Scheme != "http" && site.Scheme != "https") || opts.Start != "" {
		return nil
	}
	host := strings.ToLower(site.Hostname())
	port := cmp.Or(site.Port(), site.Scheme)
	literal, _ := netip.ParseAddr(host)

	switch {
	case literal.IsLoopback():
		return s.reachRunner(ctx, opts, site, host, "localhost", port)
	case host == "localhost" || strings.HasSuffix(host, ".localhost"):
		return s.reachRunner(ctx, opts, site, "localhost", host, port)
	case site.Scheme == "http" && !strings.ContainsAny(host, ".:"):
		return s.reachService(ctx, opts, site, host, port)
	}
	return nil
}

func (s *Step) reachRunner(ctx context.Context, opts *options.Options, site *url.URL, loopback, name, port string) error {
	if dial(ctx, loopback, port) == nil {
		return nil
	}
	// Without the table there is no gateway, which the message below covers.
	routes, _ := os.ReadFile("/proc/net/route")
	gateway, found := defaultGateway(string(routes))
	if !found || s.awaitServer(ctx, gateway, port) != nil {
		return fmt.Errorf("nothing answers at %s, in the action's container or on the runner. "+
			"A server from an earlier step must listen on 0.0.0.0, not on 127.0.0.1; or give its command as the start input", site.Host)
	}
	s.log("Reaching %s on the runner.", site.Host)
	rehost(opts, site, name)
	opts.Machine.Resolve = map[string]string{"localhost": gateway.String(), name: gateway.String()}
	return nil
}

func (s *Step) reachService(ctx context.Context, opts *options.Options, site *url.URL, name, port string) error {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", name)
	if err != nil {
		return fmt.Errorf("no job service is named %s. Use the name that it has under services:, and check that it is still running", name)
	}
	address := addresses[0].Unmap()
	// A short name may also be a server of the company's, found through a search domain. That one is a remote site.
	if !onOwnNetwork(address) {
		return nil
	}
	if s.awaitServer(ctx, address, port) != nil {
		return fmt.Errorf("the job service does not answer at %s. Use the port inside its container, and have it listen on 0.0.0.0", site.Host)
	}
	secure := name + ".localhost"
	s.log("Reaching the job service %s as %s.", name, secure)
	rehost(opts, site, secure)
	opts.Machine.Resolve = map[string]string{secure: address.String()}
	return nil
}

// awaitServer gives a server that was only just started the time to listen.
func (s *Step) awaitServer(ctx context.Context, address netip.Addr, port string) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, dial(ctx, address.String(), port) },
		backoff.WithBackOff(backoff.NewConstantBackOff(s.firstPause/4)), backoff.WithMaxElapsedTime(30*s.firstPause))
	return err
}

func dial(ctx context.Context, host, port string) error {
	dialer := net.Dialer{Timeout: 2 * time.Second}
	connection, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return err
	}
	return connection.Close()
}

// rehost gives the site another host name, and with it the signed-in state that was saved for the old one.
func rehost(opts *options.Options, site *url.URL, name string) {
	moved := *site
	moved.Host = strings.TrimSuffix(name+":"+site.Port(), ":")
	opts.Site = moved.String()
	for i, cookie := range opts.StorageState.Cookies {
		if strings.TrimPrefix(cookie.Domain, ".") == site.Hostname() {
			opts.StorageState.Cookies[i].Domain = name
		}
	}
	for i, storage := range opts.StorageState.Origins {
		if storage.Origin == site.Scheme+"://"+site.Host {
			opts.StorageState.Origins[i].Origin = moved.Scheme + "://" + moved.Host
		}
	}
}

// defaultGateway reads the kernel's table of routes, whose addresses are hexadecimal in the machine's byte order.
func defaultGateway(routes string) (netip.Addr, bool) {
	const destination, gateway, mask = 1, 2, 7
	for line := range strings.Lines(routes) {
		fields := strings.Fields(line)
		if len(fields) <= mask || fields[destination] != "00000000" || fields[mask] != "00000000" {
			continue
		}
		if value, err := strconv.ParseUint(fields[gateway], 16, 32); err == nil && value != 0 {
			return netip.AddrFromSlice(binary.NativeEndian.AppendUint32(nil, uint32(value)))
		}
	}
	return netip.Addr{}, false
}

// onOwnNetwork reports whether an address is reached without a router, as the job's services are.
func onOwnNetwork(address netip.Addr) bool {
	networks, _ := net.InterfaceAddrs()
	return slices.ContainsFunc(networks, func(network net.Addr) bool {
		prefix, err := netip.ParsePrefix(network.String())
		return err == nil && prefix.Contains(address)
	})
}
