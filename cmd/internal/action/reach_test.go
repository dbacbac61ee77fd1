package action

import (
	"encoding/binary"
	"fmt"
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/options"
)

// Whatever dials a server is tested by TestNetwork, in namespaces of its own: here it could reach the real gateway.

func route(destination, gateway, mask [4]byte) string {
	hex := func(address [4]byte) uint32 { return binary.NativeEndian.Uint32(address[:]) }
	return fmt.Sprintf("eth0\t%08X\t%08X\t0003\t0\t0\t0\t%08X\t0\t0\t0\n", hex(destination), hex(gateway), hex(mask))
}

func TestDefaultGateway(t *testing.T) {
	var none [4]byte
	others := "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n" +
		route([4]byte{192, 0, 2, 0}, none, [4]byte{255, 255, 255, 0}) +
		route(none, [4]byte{192, 0, 2, 9}, [4]byte{128, 0, 0, 0}) +
		route(none, none, none)
	if got, found := defaultGateway(others); found {
		t.Errorf("got %s from a table without a default gateway", got)
	}
	if got, _ := defaultGateway(others + route(none, [4]byte{192, 0, 2, 1}, none)); got.String() != "192.0.2.1" {
		t.Errorf("got %s, want 192.0.2.1", got)
	}
}

func FuzzDefaultGateway(f *testing.F) {
	f.Add(route([4]byte{}, [4]byte{192, 0, 2, 1}, [4]byte{}))
	f.Add("eth0 00000000 FFFFFFFFF 0 0 0 0 00000000")
	f.Fuzz(func(t *testing.T, routes string) {
		if got, found := defaultGateway(routes); found != got.Is4() || got.IsUnspecified() {
			t.Errorf("got %s, %t", got, found)
		}
	})
}

func TestRehostKeepsTheSignedInState(t *testing.T) {
	signedIn := func(site, domain, origin string) options.Options {
		return options.Options{Site: site, StorageState: options.StorageState{
			Cookies: []options.Cookie{{Domain: domain}, {Domain: "other.example"}},
			Origins: []options.OriginStorage{{Origin: origin}, {Origin: "http://web:1"}},
		}}
	}
	for _, port := range []string{"", ":8080"} {
		got := signedIn("http://web"+port+"/shop?q=1#/cart", "web", "http://web"+port)
		site, err := url.Parse(got.Site)
		must(t, err)
		rehost(&got, site, "web.localhost")

		want := signedIn("http://web.localhost"+port+"/shop?q=1#/cart", "web.localhost", "http://web.localhost"+port)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
