package crawl

import (
	"fmt"
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/internal/wire"
)

const own = "https://shop.example"

func TestWhereALinkLeads(t *testing.T) {
	for _, c := range []struct{ path, label, want string }{
		{"/checkout", "Checkout", "/checkout"},
		{"/#/orders", "Orders", "/#/orders"},
		{"/#orders", "Orders", "/#orders"},
		{"/help#shipping", "Shipping", "/help"},
		{"/search?q=book", "Books", "/search?q=book"},
		{"/cancellation-policy", "Cancellation policy", "/cancellation-policy"},
		{"/terms.PDF", "Terms", ""},
	} {
		want := c.want
		if want != "" {
			want = own + want
		}
		if got := destination(&wire.Link{URL: own + c.path, Label: c.label}, own+"/"); got != want {
			t.Errorf("%s (%s) leads to %q, want %q", c.path, c.label, got, want)
		}
	}
}

func TestALargeFolderDoesNotHideOtherPages(t *testing.T) {
	f := newFrontier()
	for number := range 500 {
		f.add(fmt.Sprintf("%s/products/%d", own, number))
	}
	f.add(own + "/account/orders")
	if first := f.next(PageLimit); len(first) != siblingLimit+1 || !slices.Contains(first, own+"/account/orders") {
		t.Errorf("the first visits are %v", first)
	}
	if rest := f.next(PageLimit); len(rest) != PageLimit || f.empty() {
		t.Errorf("then come %d, and the queue is empty: %t", len(rest), f.empty())
	}
}
