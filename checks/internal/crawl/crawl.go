// Package crawl finds a site's pages and tools, and adds them to the record.
package crawl

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// The stated limits.
const (
	PageLimit = 200
	ToolLimit = 1000
)

// Crawler holds what is known of a site's pages.
type Crawler struct {
	// Lab must be set before anything is looked for.
	Lab    *lab.Lab
	record *record.Site
	site   *site.Site
	opts   *options.Options
	policy *wire.Policy

	// named are the addresses given with --page.
	named    []string
	frontier *frontier
	budget   int
	// documents holds the index of each page by its file, and defining those on which a tool was first found.
	documents map[string]int
	defining  map[int]bool
	// framed are the files that were seen in frames, and so are no pages.
	framed map[string]bool
	// left are the links that were not followed.
	left []string
	// visits are those that showed a page; the first is the entry's.
	visits []*visit
	// pressed holds the keys of the routes that were taken in search of tools.
	pressed map[string]bool
	// discovered is set once discovery has run to its end, and thorough when it may no longer stop before that.
	discovered, thorough bool
	// misplaced are the tools that elements other than forms declare.
	misplaced []record.Tool
	catalog
}

// New returns a crawler that adds to a record.
func New(into *record.Site, s *site.Site, policy *wire.Policy, opts *options.Options) *Crawler {
	c := &Crawler{
		record: into, site: s, opts: opts, policy: policy, frontier: newFrontier(),
		documents: map[string]int{}, defining: map[int]bool{}, framed: map[string]bool{}, pressed: map[string]bool{},
		catalog: catalog{byKey: map[string]int{}, byName: map[string][]int{}},
	}
	c.named = c.addresses(opts.Pages)
	c.budget = max(PageLimit, len(c.named)) - 1
	into.URL = append(slices.Clone(c.named), s.URL.String())[0]
	return c
}

// Discover visits the site's pages and notes the tools that they offer when they are loaded.
func (c *Crawler) Discover(ctx context.Context) error {
	c.frontier.seen[c.record.URL] = true
	if err := c.enter(ctx); err != nil {
		return err
	}
	return c.spread(ctx)
}

// spread visits the pages beyond the entry.
func (c *Crawler) spread(ctx context.Context) error {
	noTools := slices.DeleteFunc(slices.Clone(c.opts.NoTools), func(pattern string) bool { return strings.Contains(pattern, "*") })
	for _, address := range slices.Concat(c.named, c.addresses(noTools)) {
		c.frontier.add(address)
	}
	if err := c.visitAll(ctx); err != nil || len(c.named) > 0 || c.hasEnough() {
		return err
	}
	for _, address := range c.addresses(c.site.HTMLFiles()) {
		if _, known := c.documents[c.documentOf(address)]; !known && !c.framed[c.documentOf(address)] {
			c.frontier.add(address)
		}
	}
	if c.site.Root == "" {
		for _, address := range c.site.Sitemap(ctx) {
			c.offer(&wire.Link{URL: address, Listed: true}, "")
		}
	}
	if err := c.visitAll(ctx); err != nil || c.hasEnough() {
		return err
	}
	c.discovered = true
	return c.openTabs(ctx)
}

// addresses returns the URLs of paths on the site, with or without its base.
func (c *Crawler) addresses(paths []string) (addresses []string) {
	for _, path := range paths {
		if !strings.Contains(path, "://") && c.site.Root != "" && !strings.HasPrefix("/"+strings.TrimPrefix(path, "/"), c.site.Base) {
			path = c.site.Base + strings.TrimPrefix(path, "/")
		}
		if u, err := c.site.URL.Parse(path); err == nil {
			addresses = append(addresses, u.String())
		}
	}
	return addresses
}

// enter visits the entry page, without which nothing can be checked.
func (c *Crawler) enter(ctx context.Context) error {
	entry := &visit{address: c.record.URL}
	err := c.Lab.Each(ctx, 1, func(ctx context.Context, b *lab.Bench, _ int) error {
		if err := b.SetUp(ctx, entry.address, len(c.named) > 0); err != nil {
			return entry.fail(err)
		}
		return entry.make(ctx, b, lab.Search{Controls: len(c.named) == 0 && c.record.Local})
	})
	if err == nil {
		err = c.unusable(entry)
	}
	if err != nil {
		return err
	}
	if !c.policy.IsOwn(entry.URL) {
		if c.policy.IsStranger(entry.URL) {
			return fmt.Errorf("%s leads to another site, %s. If it asks to sign in, give storage-state in webmcp-check.yml; else name that site itself",
				entry.address, record.Quote(record.OriginOf(entry.URL)))
		}
		c.policy.Settle(entry.URL)
	}
	if !entry.Secure {
		return fmt.Errorf("%s is not a secure origin, and browsers offer WebMCP only on those. Serve it over https, or on localhost", record.OriginOf(entry.URL))
	}
	c.record.Language = entry.Language
	c.note(entry)
	return nil
}

// unusable says why a page that was asked for cannot be checked.
func (c *Crawler) unusable(v *visit) error {
	switch {
	case errors.As(v.failure, new(*browser.LoadError)):
		return fmt.Errorf("%w. Check the address, and that the site is up", v.failure)
	case v.failure != nil:
		return fmt.Errorf("%s did not load: %w", v.address, v.failure)
	case v.HTTPStatus >= http.StatusBadRequest:
		return fmt.Errorf("%s answers with status %d. Check the address, or give storage-state if it needs a sign-in", v.address, v.HTTPStatus)
	case slices.Contains(c.named, v.address) && v.ledElsewhere():
		return fmt.Errorf("the page %s leads to %s, so it was not checked. If it needs a sign-in, give storage-state or setup in webmcp-check.yml; else name the page that it leads to",
			record.PathOf(v.address), record.Quote(record.PathOf(v.URL)))
	}
	return nil
}

// visitAll visits the addresses that wait, and those that they lead to.
func (c *Crawler) visitAll(ctx context.Context) error {
	for !c.frontier.empty() && c.budget > 0 && !c.hasEnough() {
		addresses := c.frontier.next(c.budget)
		c.budget -= len(addresses)
		visits := make([]*visit, len(addresses))
		err := c.Lab.Each(ctx, len(addresses), func(ctx context.Context, b *lab.Bench, index int) error {
			visits[index] = &visit{address: addresses[index]}
			return visits[index].make(ctx, b, lab.Search{})
		})
		if err != nil {
			return err
		}
		for _, v := range visits {
			switch err := c.unusable(v); {
			case err != nil && slices.Contains(c.named, v.address):
				return err
			case err != nil:
				c.noteUnseen(v)
			case v.HTML && c.policy.IsOwn(v.URL):
				c.note(v)
			}
		}
		if err := c.checkToolLimit(); err != nil {
			return err
		}
	}
	return nil
}

// Finish adds to the record what the search left unseen.
func (c *Crawler) Finish() {
	if !c.frontier.empty() && !c.hasEnough() {
		c.limit(record.Limit{Kind: record.PageLimit, Value: PageLimit})
	}
	// A link may be left alone under one label and followed under another.
	if left := slices.DeleteFunc(c.left, func(address string) bool { return c.frontier.seen[address] }); len(left) > 0 {
		c.limit(record.Limit{Kind: record.LinksLeft, Subject: record.PathOf(left[0]), Value: len(left)})
	}
	for _, origin := range c.Lab.Blocked() {
		c.limit(record.Limit{Kind: record.OriginBlocked, Subject: origin})
	}
}

func (c *Crawler) limit(limit record.Limit) {
	if !slices.Contains(c.record.Limits, limit) {
		c.record.Limits = append(c.record.Limits, limit)
	}
}

// ownedByOther reports whether the index-th tool or page falls to another shard, as all do that Only does not name.
func (c *Crawler) ownedByOther(index int) bool {
	shard := c.opts.Shard
	return len(c.opts.Only) > 0 || shard.Count > 1 && index%shard.Count != shard.Index-1
}
