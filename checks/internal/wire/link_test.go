package wire

import "testing"

const longToken = "7c41e9a05bd2f8836e1a94c0d7b35f62"

var pageLinks = []Link{
	{URL: "/checkout", Label: "Checkout"},
	{URL: "/#/orders", Label: "Orders"},
	{URL: "/help#shipping", Label: "Shipping"},
	{URL: "/search?q=book", Label: "Books"},
	{URL: "/cancellation-policy", Label: "Cancellation policy"},
	{URL: "/orders/9", Label: "Order 9"},
	{URL: "/lamps/123e4567-e89b-12d3-a456-426614174000", Label: "Brass lamp"},
	{URL: "/about", Notes: []string{"About us"}},
	{URL: "/about", Listed: true},
	{URL: "/lamps?a=1&b=2&c=3&d=4", Label: "Lamps", InNavigation: true},
	{URL: "/catalog?a=1&b=2&c=3&d=4", Label: "Lamps"},
}

var actingLinks = []Link{
	{URL: "/logout", Label: "Bye"},
	{URL: "/session/end", Label: "Sign out"},
	{URL: "/conta/fim", Label: "Sair"},
	{URL: "/orders/7/delete", Label: "×"},
	{URL: "/orders?id=7", Label: "Cancel order"},
	{URL: "/?add-to-cart=7", Label: "Lamp"},
	{URL: "/#/orders/7/delete", Label: "Lamp"},
	{URL: "/orders/7/frobnicate", Label: "More"},
	{URL: "/o?id=7", Label: "🗑"},
	{URL: "/o?id=7"},
	{URL: "/o?id=7", Label: "More", Notes: []string{"Delete this order"}},
	{URL: "/o?token=a", Label: "More"},
	{URL: "/o?k=" + longToken, Label: "More"},
	{URL: "/o/" + longToken, Label: "More"},
	{URL: "/lamps?a=1&b=2&c=3&d=4", Label: "Lamps"},
	// What says that it acts wins over what says that it is a page.
	{URL: "/catalog", Label: "Catalog", Scripted: true, InNavigation: true},
	{URL: "/logout", Label: "Bye", InNavigation: true},
	{URL: "/orders/7/refund", Listed: true},
}

func TestMayFollow(t *testing.T) {
	for want, links := range map[bool][]Link{true: pageLinks, false: actingLinks} {
		for _, link := range links {
			if link.URL = own + link.URL; policyOf(Config{}).MayFollow(&link) != want {
				t.Errorf("%+v: want followed = %t", link, want)
			}
		}
	}
}

func TestAnyLinkInAFolderIsFollowedUnlessItHasAServer(t *testing.T) {
	for _, link := range actingLinks {
		link.URL = own + link.URL
		alone, withServer := policyOf(Config{OwnServer: true}), policyOf(Config{OwnServer: true, Trusted: []string{api}})
		if !alone.MayFollow(&link) || withServer.MayFollow(&link) {
			t.Errorf("%+v: followed = %t, and with a server = %t", link, alone.MayFollow(&link), withServer.MayFollow(&link))
		}
	}
}

func TestIsDownload(t *testing.T) {
	for path, want := range map[string]bool{"/terms.PDF": true, "/feed.xml?v=2": true, "/terms.html": false, "/v1.2/docs": false} {
		if IsDownload(own+path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
