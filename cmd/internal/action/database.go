package action

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// reachDatabase finds a PostgreSQL that belongs to the job but is outside the container. The check itself refuses any
// host that is not found here and is not the container's own.
func (s *Step) reachDatabase(ctx context.Context, opts *options.Options) error {
	database, err := opts.DatabaseURL()
	if database == nil {
		return err
	}
	host, port := strings.ToLower(database.Hostname()), cmp.Or(database.Port(), "5432")
	literal, _ := netip.ParseAddr(host)

	var address netip.Addr
	switch {
	case host == "localhost" || literal.IsLoopback():
		// The app that start runs has the container's localhost, so the runner's would be another database than its own.
		if opts.Start != "" || dial(ctx, host, port) == nil {
			return nil
		}
		routes, _ := os.ReadFile("/proc/net/route")
		address, _ = defaultGateway(string(routes))
	case host != "" && !strings.ContainsAny(host, ".:"):
		// A short name may also be a server of the company's, found through a search domain.
		if found, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host); err == nil && onOwnNetwork(found[0].Unmap()) {
			address = found[0].Unmap()
		}
	}
	if !address.IsValid() {
		return nil
	}
	if s.awaitServer(ctx, address, port) != nil {
		return fmt.Errorf("the database does not answer at %s. Give a job service's name and the port inside its container; "+
			"a database on the runner must listen on 0.0.0.0", net.JoinHostPort(host, port))
	}
	opts.Machine.Services = map[string]string{host: address.String()}
	return nil
}
