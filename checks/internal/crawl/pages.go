package crawl

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// documentOf names the document at an address, so that its routes count as one page.
func (c *Crawler) documentOf(address string) string {
	if file, served := c.site.FileOf(address); served {
		return file
	}
	return record.Bare(address)
}

// pageOf returns the index of the page that a survey shows, which it adds if it is new.
func (c *Crawler) pageOf(survey *lab.Survey) int {
	key := c.documentOf(survey.URL)
	if survey.Header.Get(site.FallbackHeader) != "" {
		key = c.documentOf(c.site.URL.ResolveReference(&url.URL{Path: c.site.Base}).String())
	}
	index, known := c.documents[key]
	if !known {
		index = len(c.record.Pages)
		c.documents[key] = index
		c.record.Pages = append(c.record.Pages, record.Page{
			URL: survey.URL, Path: record.PathOf(survey.URL), OtherShard: c.ownedByOther(index),
			ToolsAllowed: survey.ToolsAllowed, SignIn: survey.SignIn, Payment: survey.Payment,
			OriginTrials: survey.OriginTrials(),
		})
	}
	return index
}

// note adds what a visit showed to the record.
func (c *Crawler) note(v *visit) {
	c.frontier.seen[v.URL] = true
	c.visits, c.record.Visits = append(c.visits, v), append(c.record.Visits, v.first())
	page := &c.record.Pages[c.take(v.Survey)]
	for _, failure := range v.Errors {
		if !slices.ContainsFunc(page.Errors, failure.Repeats) {
			page.Errors = append(page.Errors, failure)
		}
	}
	for _, frame := range v.Frames {
		frame.Trusted = c.policy.IsTrusted(frame.Origin)
		if base, err := url.Parse(v.URL); err == nil && c.policy.IsOwn(frame.Origin) {
			if source, err := base.Parse(frame.Src); err == nil {
				c.framed[c.documentOf(source.String())] = true
			}
		} else if strings.HasPrefix(frame.Origin, "http") && !slices.Contains(page.Frames, frame) {
			page.Frames = append(page.Frames, frame)
		}
	}
	// A visitor who is signed in may still be shown the form, or one to change the password.
	if v.SignIn && (!c.record.SignsIn || v.ledElsewhere()) {
		c.limit(record.Limit{Kind: record.SignInForm, Subject: record.PathOf(v.address)})
	}
	for _, exchange := range v.Arrival {
		for _, operation := range exchange.Operations {
			known := slices.ContainsFunc(c.record.OwnOperations, func(other record.Operation) bool { return other.String() == operation.String() })
			if operation.Nature != record.Reading && !known {
				c.record.OwnOperations = append(c.record.OwnOperations, operation)
			}
		}
	}
	byName := map[string][]string{}
	for _, id := range v.IDs {
		byName[id.Name] = append(byName[id.Name], id.Value)
	}
	if text, err := json.Marshal(byName); err == nil && len(byName) > 0 {
		c.record.Holdings = append(c.record.Holdings, string(text))
	}
}

// take adds a survey's scripts, tools and links to the record, and returns the index of its page.
func (c *Crawler) take(survey *lab.Survey) int {
	index := c.pageOf(survey)
	page := &c.record.Pages[index]
	page.Scripts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(page.Scripts, survey.Scripts))))
	for _, tool := range survey.Tools {
		page.HasTools, tool.Page = true, page.URL
		if c.admit(tool) && !tool.Legacy && len(tool.Route) == 1 {
			c.defining[index] = true
		}
	}
	c.noteMisplaced(survey, page.URL)
	for _, link := range survey.Links {
		c.offer(&link, survey.URL)
	}
	return index
}

// offer queues a link's address, if it is that of a page of the site.
func (c *Crawler) offer(link *wire.Link, from string) {
	address := destination(link, from)
	switch {
	case address == "", len(c.named) > 0, !c.policy.IsOwn(address), !strings.HasPrefix(record.PathOf(address), c.site.Base):
	case c.frontier.seen[address]:
	case c.policy.MayFollow(link):
		c.frontier.add(address)
	case !slices.Contains(c.left, address):
		c.left = append(c.left, address)
	}
}

// noteUnseen says that a linked page could not be looked at. A download and a dead link hide no tools.
func (c *Crawler) noteUnseen(v *visit) {
	var unloaded *browser.LoadError
	status := 0
	if errors.As(v.failure, &unloaded) {
		status = unloaded.Status
	} else if v.failure == nil {
		status = v.HTTPStatus
	}
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		c.limit(record.Limit{Kind: record.PageRefused, Subject: record.PathOf(v.address), Value: status})
	case status == 0 && (unloaded == nil || unloaded.Cause != "net::ERR_ABORTED"):
		c.limit(record.Limit{Kind: record.PageUnloaded, Subject: record.PathOf(v.address)})
	}
}
