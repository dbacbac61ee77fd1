package crawl

import "github.com/org/webmcp-check/checks/record"

// notePolyfilled gives the tools of a page the hints that its polyfill lists. It writes to no other page's tools, so
// pages may be looked at side by side. A name that several tools have does not say which of them is listed.
func (c *Crawler) notePolyfilled(page string, listed map[string]record.Hints) {
	for name, hints := range listed {
		if namesakes := c.byName[name]; len(namesakes) == 1 && c.record.Tools[namesakes[0]].Page == page {
			c.record.Tools[namesakes[0]].PolyfillHints = &hints
		}
	}
}
