package probe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/record"
)

// lateToolPatience is the real time that a site gets to offer a tool, when running its timers brought none.
const lateToolPatience = 1500 * time.Millisecond

// crawl is the state of discovery.
type crawl struct {
	*Probe
	frontier  *frontier
	documents map[string]*page
	// framed are the files that were seen in frames, and so are no pages.
	framed map[string]bool
}

// Discover finds the site's pages and the tools that they offer when they are loaded.
func (p *Probe) Discover(ctx context.Context) error {
	c := &crawl{Probe: p, frontier: newFrontier(), documents: map[string]*page{}, framed: map[string]bool{}}
	named := p.addresses(p.opts.Pages)
	p.entry = append(named, p.site.URL.String())[0]
	p.result.URL = p.entry
	c.frontier.seen[p.entry] = true
	entry, err := c.enter(ctx, false)
	if err != nil {
		return err
	}
	for _, address := range append(named, p.addresses(slices.DeleteFunc(slices.Clone(p.opts.NoTools), func(pattern string) bool { return strings.Contains(pattern, "*") }))...) {
		c.frontier.add(address)
	}
	budget := max(PageLimit, len(named)) - 1
	for listed := len(named) > 0; ; listed = true {
		for !c.frontier.empty() && budget > 0 {
			addresses := c.frontier.next(budget)
			budget -= len(addresses)
			if err := c.visitAll(ctx, addresses, named); err != nil {
				return err
			}
		}
		if listed {
			break
		}
		for _, address := range p.addresses(p.site.HTMLFiles()) {
			if file := c.documentOf(address); c.documents[file] == nil && !c.framed[file] {
				c.frontier.add(address)
			}
		}
	}
	if !c.frontier.empty() {
		p.result.Limits = append(p.result.Limits, record.Limit{Kind: record.PageLimit, Value: PageLimit})
	}
	if len(named) == 0 {
		if err := p.wander(ctx, tabRoutes(entry)); err != nil {
			return err
		}
	}
	if len(p.subjects) == 0 && entry.facts.Status == "" && p.site.Unbuilt() == "" {
		if entry, err = c.enter(ctx, true); err != nil {
			return err
		}
	}
	if len(p.subjects) == 0 {
		return c.noTools(entry)
	}
	return p.checkToolLimit()
}

// addresses returns the URLs of paths on the site, with or without its base.
func (p *Probe) addresses(paths []string) (addresses []string) {
	for _, path := range paths {
		if !strings.Contains(path, "://") && p.site.Root != "" && !strings.HasPrefix("/"+strings.TrimPrefix(path, "/"), p.site.Base) {
			path = p.site.Base + strings.TrimPrefix(path, "/")
		}
		if u, err := p.site.URL.Parse(path); err == nil {
			addresses = append(addresses, u.String())
		}
	}
	return addresses
}

// enter visits the entry page, without which nothing can be checked.
func (c *crawl) enter(ctx context.Context, patient bool) (entry *visit, err error) {
	err = c.each(ctx, 1, func(ctx context.Context, l *lane, _ int) (err error) {
		if entry, err = l.visit(ctx, c.entry, patient); err == nil && entry.failure == nil && len(c.opts.Setup) > 0 {
			c.session, err = l.tab.Session(ctx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := c.unusable(entry); err != nil {
		return nil, err
	}
	if final := entry.facts.URL; !c.safety.isOwn(final) {
		if c.safety.isStranger(final) {
			return nil, fmt.Errorf("%s leads to another site, %s. If it asks to sign in, give storage-state in webmcp-check.yml; else name that site itself", c.entry, record.Quote(originOf(final)))
		}
		c.safety.settle(final)
	}
	if !entry.facts.Secure {
		return nil, fmt.Errorf("%s is not a secure origin, and browsers offer WebMCP only on those. Serve it over https, or on localhost", originOf(entry.facts.URL))
	}
	c.result.Language = entry.facts.Language
	c.record(entry)
	return entry, nil
}

// unusable says why a page that was asked for cannot be checked.
func (c *crawl) unusable(v *visit) error {
	switch {
	case v.failure != nil && errors.As(v.failure, new(*browser.LoadError)):
		return fmt.Errorf("%w. Check the address, and that the site is up", v.failure)
	case v.failure != nil:
		return fmt.Errorf("%s did not load: %w", v.address, v.failure)
	case v.facts.HTTPStatus >= http.StatusBadRequest:
		return fmt.Errorf("%s answers with status %d. Check the address, or give storage-state if it needs a sign-in", v.address, v.facts.HTTPStatus)
	}
	return nil
}

func (c *crawl) visitAll(ctx context.Context, addresses, named []string) error {
	visits := make([]*visit, len(addresses))
	err := c.each(ctx, len(addresses), func(ctx context.Context, l *lane, index int) (err error) {
		visits[index], err = l.visit(ctx, addresses[index], false)
		return err
	})
	if err != nil {
		return err
	}
	for _, v := range visits {
		switch err := c.unusable(v); {
		case err != nil && slices.Contains(named, v.address):
			return err
		case v.failure != nil && !isNoPage(v.failure) || v.failure == nil && v.facts.HTTPStatus >= http.StatusInternalServerError:
			c.result.Limits = append(c.result.Limits, record.Limit{Kind: record.PageUnloaded, Subject: pathOf(v.address)})
		case err == nil && v.facts.HTML && c.safety.isOwn(v.facts.URL):
			c.record(v)
		}
	}
	return c.checkToolLimit()
}

// isNoPage reports whether a link led to a download, or to a bare error status.
func isNoPage(err error) bool {
	var unloaded *browser.LoadError
	return errors.As(err, &unloaded) && (unloaded.Cause == "net::ERR_ABORTED" || unloaded.Cause == "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
}

// documentOf names the document at an address, so that its routes count as one page.
func (c *crawl) documentOf(address string) string {
	if file, served := c.site.FileOf(address); served {
		return file
	}
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	return address
}

func (c *crawl) record(v *visit) {
	facts := v.facts
	c.frontier.seen[facts.URL] = true
	key := c.documentOf(facts.URL)
	if facts.Header.Get(site.FallbackHeader) != "" {
		key = c.documentOf(c.site.URL.ResolveReference(&url.URL{Path: c.site.Base}).String())
	}
	document := c.documents[key]
	if document == nil {
		document = &page{errors: v.errors, Page: record.Page{
			URL: facts.URL, Path: pathOf(facts.URL), ToolsAllowed: facts.ToolsAllowed, SignIn: facts.SignIn, Payment: facts.Payment,
			OtherShard: c.ownedByOther(len(c.pages)),
		}}
		c.documents[key], c.pages = document, append(c.pages, document)
	}
	for _, script := range facts.Scripts {
		if !slices.Contains(document.Scripts, script) {
			document.Scripts = append(document.Scripts, script)
		}
	}
	slices.Sort(document.Scripts)
	for _, frame := range facts.Frames {
		frame.Trusted = c.safety.isTrusted(frame.Origin)
		if base, err := url.Parse(facts.URL); err == nil && c.safety.isOwn(frame.Origin) {
			if source, err := base.Parse(frame.Src); err == nil {
				c.framed[c.documentOf(source.String())] = true
			}
		} else if strings.HasPrefix(frame.Origin, "http") && !slices.Contains(document.Frames, frame) {
			document.Frames = append(document.Frames, frame)
		}
	}
	for _, seen := range v.tools {
		document.HasTools, seen.page = true, document.URL
		document.defines = c.admit(seen) && !seen.Legacy || document.defines
	}
	c.visited = append(c.visited, v.first())
	c.harvest(facts)
	for _, link := range facts.Links {
		if address := destination(link, facts.URL); address != "" && c.safety.isOwn(address) && len(c.opts.Pages) == 0 && strings.HasPrefix(pathOf(address), c.site.Base) {
			c.frontier.add(address)
		}
	}
}

// harvest takes the ids that a page's elements carry as possible arguments.
func (c *crawl) harvest(facts *browser.Facts) {
	byName := map[string][]string{}
	for _, id := range facts.IDs {
		byName[id.Name] = append(byName[id.Name], id.Value)
	}
	if text, err := json.Marshal(byName); err == nil && len(byName) > 0 {
		c.pool.Add(inputs.PageSource, string(text))
	}
}

func (c *crawl) noTools(entry *visit) error {
	where := strconv.Quote(c.opts.Site)
	if len(c.pages) > 1 {
		where = fmt.Sprintf("the %d pages of %s", len(c.pages), where)
	}
	remedy := "A page offers tools with document.modelContext.registerTool or <form toolname>. If they appear only after " +
		"a sign-in or a click, give storage-state or setup in webmcp-check.yml; if on a page that nothing links to, name it with --page"
	switch unbuilt := c.site.Unbuilt(); {
	case unbuilt != "":
		remedy = unbuilt
	case !entry.facts.HasAPI:
		remedy = "This browser gives pages no document.modelContext. " + browser.Remedy
	case strings.HasPrefix(entry.facts.Status, "falhou"):
		remedy = "The page says that registering failed: " + record.Quote(entry.facts.Status)
	case len(entry.errors) > 0:
		remedy = "The page threw while it loaded: " + record.Quote(entry.errors[0].Message)
	}
	return fmt.Errorf("no WebMCP tools were found in %s. %s", where, remedy)
}
