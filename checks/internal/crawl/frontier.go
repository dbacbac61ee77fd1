package crawl

import (
	"net/url"
	"path"
	"strings"

	"github.com/org/webmcp-check/checks/internal/wire"
)

const (
	// siblingLimit is how many pages of one folder are visited before any other page that is waiting.
	siblingLimit = 8
	// queryLimit is how many addresses are visited that differ only in their query, or in a fragment that is no route.
	queryLimit = 4
)

// frontier holds the addresses that are yet to be visited.
type frontier struct {
	seen           map[string]bool
	folders, paths map[string]int
	soon, later    []string
}

func newFrontier() *frontier {
	return &frontier{seen: map[string]bool{}, folders: map[string]int{}, paths: map[string]int{}}
}

// add queues an address, unless it has been. The pages of a large folder wait, so that a thousand products do not
// keep the checkout from being found.
func (f *frontier) add(address string) {
	u, err := url.Parse(address)
	if err != nil || f.seen[address] {
		return
	}
	f.seen[address] = true
	place := u.Path
	if isRoute(u.Fragment) {
		place, _, _ = strings.Cut(place+u.Fragment, "?")
	}
	if f.paths[place]++; f.paths[place] > queryLimit && !isRoute(u.Fragment) && u.Fragment != "" {
		return
	}
	folder := path.Dir(strings.TrimSuffix(place, "/"))
	if f.folders[folder]++; f.paths[place] > queryLimit || f.folders[folder] > siblingLimit && folder != "/" {
		f.later = append(f.later, address)
	} else {
		f.soon = append(f.soon, address)
	}
}

// next takes up to limit addresses off the queue.
func (f *frontier) next(limit int) (addresses []string) {
	queue := &f.soon
	if len(f.soon) == 0 {
		queue = &f.later
	}
	count := min(len(*queue), limit)
	addresses, *queue = (*queue)[:count], (*queue)[count:]
	return addresses
}

func (f *frontier) empty() bool { return len(f.soon)+len(f.later) == 0 }

func isRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

// destination returns the address to visit for a link, or "" for one that leads to no other page.
func destination(link *wire.Link, from string) string {
	u, err := url.Parse(link.URL)
	if err != nil || link.Anchor || wire.IsDownload(link.URL) {
		return ""
	}
	// A fragment of another page is taken for an anchor there, unless it is written like a route.
	if here, _, _ := strings.Cut(from, "#"); u.Fragment == "" || !isRoute(u.Fragment) && !strings.HasPrefix(link.URL, here+"#") {
		u.Fragment, u.RawFragment = "", ""
	}
	return u.String()
}
