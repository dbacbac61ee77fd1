//go:build namespaces && linux

package action

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// The test's two hosts are joined by one link, and have no other. The addresses are reserved for documentation.
const (
	runnerAddress  = "192.0.2.1"
	serviceAddress = "192.0.2.3"

	// The process starts as the runner. The container is the namespace of that name.
	network = `
		mount -t tmpfs none /run
		printf '127.0.0.1 localhost\n` + serviceAddress + ` web postgres\n198.51.100.1 staging\n' >/run/hosts
		mount --bind /run/hosts /etc/hosts
		ip netns add container
		ip link add docker0 type veth peer name eth0 netns container
		ip address add ` + runnerAddress + `/24 dev docker0
		ip address add ` + serviceAddress + `/24 dev docker0
		ip link set lo up
		ip link set docker0 up
		ip -n container address add 192.0.2.2/24 dev eth0
		ip -n container link set lo up
		ip -n container link set eth0 up
		ip -n container route add default via ` + runnerAddress

	hostVariable = "WEBMCP_CHECK_TEST_HOST"
)

func TestNetwork(t *testing.T) {
	onBothHosts(t, func(runContainer func()) {
		serveKit(t, ":3000")
		serveKit(t, "127.0.0.1:3001")
		serveKit(t, serviceAddress+":80")
		runContainer()
	}, func() { testInTheContainer(t) })
}

// onBothHosts runs the test again as a runner in new namespaces, and from there once more as the runner's container.
func onBothHosts(t *testing.T, asRunner func(runContainer func()), asContainer func()) {
	switch os.Getenv(hostVariable) {
	case "runner":
		layNetwork(t)
		asRunner(func() { runAs(t, "container", exec.Command("ip", "netns", "exec", "container", os.Args[0])) })
	case "container":
		routes, err := os.ReadFile("/proc/net/route")
		must(t, err)
		if gateway, _ := defaultGateway(string(routes)); gateway.String() != runnerAddress {
			t.Fatalf("the gateway is %s, not the test's own", gateway)
		}
		asContainer()
	default:
		if os.Geteuid() != 0 {
			t.Fatal("making namespaces takes root; run: make test-network")
		}
		again := exec.Command(os.Args[0])
		again.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
		runAs(t, "runner", again)
	}
}

func runAs(t *testing.T, host string, again *exec.Cmd) {
	again.Args = append(again.Args, "-test.run=^"+t.Name()+"$", "-test.v", "-test.timeout=8m")
	again.Env = append(os.Environ(), hostVariable+"="+host)
	out, err := again.CombinedOutput()
	t.Logf("as the %s:\n%s", host, out)
	must(t, err)
}

func serveKit(t *testing.T, address string) {
	listener, err := net.Listen("tcp", address)
	must(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.FileServerFS(kitPage(t))}}
	server.Start()
	t.Cleanup(server.Close)
}

func layNetwork(t *testing.T) {
	if links, err := net.Interfaces(); err != nil || slices.ContainsFunc(links, isUp) {
		t.Fatalf("this is no new namespace: it has the links %v (%v)", links, err)
	}
	if out, err := exec.Command("sh", "-ec", network).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func isUp(link net.Interface) bool { return link.Flags&net.FlagUp != 0 }

func testInTheContainer(t *testing.T) {
	t.Run("choice", testChoiceOfServer)
	t.Run("choice of database", testChoiceOfDatabase)

	launch := program(t)
	for _, site := range []string{"http://localhost:3000", "http://127.0.0.1:3000", "http://web"} {
		t.Run("battery on "+site, func(t *testing.T) {
			j := newJob(t)
			j.checkOutKit()
			j.push()
			j.input("site", site)
			j.input("strict", "true")
			// Two of the three are a writer's, which is only called on a site that counts as this machine.
			j.expectKitFailures(j.run(launch))
		})
	}
}

func testChoiceOfServer(t *testing.T) {
	serveKit(t, "127.0.0.1:3002")
	for _, test := range []struct{ site, start, wantSite, wantAddress, wantError string }{
		{site: "http://localhost:3000/shop", wantAddress: runnerAddress},
		{site: "http://app.localhost:3000", wantAddress: runnerAddress},
		{site: "http://[::1]:3000/a?b", wantSite: "http://localhost:3000/a?b", wantAddress: runnerAddress},
		{site: "http://web/shop", wantSite: "http://web.localhost/shop", wantAddress: serviceAddress},
		{site: "http://localhost:3002"},
		{site: "http://localhost:3000", start: "npm start"},
		{site: "http://staging:3000"},
		{site: "https://shop.example"},
		{site: "http://localhost:3001", wantError: "must listen on 0.0.0.0"},
		{site: "http://web:3001", wantError: "does not answer at web:3001"},
	} {
		t.Run(test.site, func(t *testing.T) {
			j := newJob(t)
			j.input("site", test.site)
			j.input("start", test.start)
			battery := batteryOf()
			var site, address string
			battery.Run = func(ctx context.Context, chosen *settings.Settings) (*rules.Report, error) {
				site = chosen.Options.Site
				host, _, _ := strings.Cut(strings.Split(site, "/")[2], ":")
				address = chosen.Options.Machine.Resolve[host]
				return batteryOf().Run(ctx, chosen)
			}
			got := j.step(t.Context(), battery)

			if test.wantError != "" {
				got.expect(t, brokeOff, "error .*"+test.wantError)
				return
			}
			got.expect(t, passed)
			if test.wantSite == "" {
				test.wantSite = test.site
			}
			if site != test.wantSite || address != test.wantAddress {
				t.Errorf("got %s at %q, want %s at %q", site, address, test.wantSite, test.wantAddress)
			}
		})
	}
}

// Choosing only needs a port that answers, so the kit's servers stand in for databases.
func testChoiceOfDatabase(t *testing.T) {
	serveKit(t, "127.0.0.1:3002")
	for _, test := range []struct{ host, start, wantAddress, wantError string }{
		{host: "web:80", wantAddress: serviceAddress},
		{host: "localhost:3000", wantAddress: runnerAddress},
		{host: "127.0.0.1:3000", wantAddress: runnerAddress},
		{host: "localhost:3000", start: "npm start"},
		{host: "localhost:3002"},
		{host: "staging:5432"},
		{host: "db.example"},
		{host: "web:3001", wantError: "does not answer at web:3001"},
	} {
		t.Run(test.host, func(t *testing.T) {
			j := newJob(t)
			j.input("site", "http://localhost:3002")
			j.input("start", test.start)
			j.input("allow-writes", "true")
			j.input("database", "postgres://app:hunter2@"+test.host+"/shop")
			battery := batteryOf()
			var services map[string]string
			battery.Run = func(ctx context.Context, chosen *settings.Settings) (*rules.Report, error) {
				services = chosen.Options.Machine.Services
				return batteryOf().Run(ctx, chosen)
			}
			got := j.step(t.Context(), battery)

			if test.wantError != "" {
				got.expect(t, brokeOff, "error .*"+test.wantError)
				return
			}
			got.expect(t, passed)
			if name, _, _ := strings.Cut(test.host, ":"); services[name] != test.wantAddress {
				t.Errorf("got the services %v, want %s at %q", services, name, test.wantAddress)
			}
		})
	}
}
