package browser

import (
	"net/netip"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// mayFulfil reports whether a request may get a server's earlier answer. A document that the checker gives comes from
// no address, so the browser takes it for a public one, and keeps it from private networks.
func (t *Tab) mayFulfil(request *wire.Request) bool {
	return request.Type != "Document" || t.browser.public[record.OriginOf(request.URL)] || t.admitted == record.OriginOf(request.URL)
}

// admitLocal gives a local site leave to reach this machine, as its real documents can anyway. The lock is held.
func (t *Tab) admitLocal(address string) {
	if t.admitted == record.OriginOf(address) || !wire.IsLocal(address) || t.browser.policy == nil || !t.browser.policy.IsOwn(address) {
		return
	}
	t.admitted = record.OriginOf(address)
	// Versions of the browser know it by different names.
	for _, name := range []string{"local-network-access", "local-network", "loopback-network"} {
		t.browser.post("", proto.BrowserSetPermission{
			Permission: &proto.BrowserPermissionDescriptor{Name: name}, Setting: proto.BrowserPermissionSettingGranted,
			Origin: t.admitted, BrowserContextID: t.context,
		})
	}
}

// noteServer takes note of the address from which a document came.
func (b *Browser) noteServer(document, server string) {
	if at, err := netip.ParseAddr(strings.Trim(server, "[]")); err == nil {
		b.public[record.OriginOf(document)] = at.IsGlobalUnicast() && !at.IsPrivate()
	}
}

// forgetCode is for a development server that has built its modules anew, and refuses the old ones or tells its pages
// over a socket to load again. The lock is held.
func (b *Browser) forgetCode() {
	if b.policy == nil {
		return
	}
	b.policy.ForgetCode()
	for _, tab := range b.contexts {
		b.post(tab.main, proto.NetworkClearBrowserCache{})
	}
}
