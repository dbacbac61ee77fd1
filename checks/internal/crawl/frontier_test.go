package crawl

import (
	"fmt"
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/internal/wire"
)

const own = "https://shop.example"

func TestWhereALinkLeads(t *testing.T) {
	for _, c := range []struct{ path, want string }{
		{"/checkout", "/checkout"},
		{"/#/orders", "/#/orders"},
		{"/#orders", "/#orders"},
		{"/help#shipping", "/help"},
		{"/search?q=book", "/search?q=book"},
		{"/terms.PDF", ""},
	} {
		want := c.want
		if want != "" {
			want = own + want
		}
		if got := destination(&wire.Link{URL: own + c.path}, own+"/"); got != want {
			t.Errorf("%s leads to %q, want %q", c.path, got, want)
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
