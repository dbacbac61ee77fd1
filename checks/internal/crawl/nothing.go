package crawl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/record"
)

// Hopeless reports whether the entry page itself shows that searching would bring no tool.
func (c *Crawler) Hopeless() bool {
	return c.visits[0].Status != "" || !c.visits[0].HasAPI || c.site.Unbuilt() != ""
}

// NoTools explains why no page offered a tool, and names those that the sources define.
func (c *Crawler) NoTools(missing []Missing) error {
	entry := c.visits[0]
	where := strconv.Quote(c.opts.Site)
	if len(c.record.Pages) > 1 {
		where = fmt.Sprintf("the %d pages of %s", len(c.record.Pages), where)
	}
	remedy := "A page offers tools with document.modelContext.registerTool or <form toolname>. If they appear only after " +
		"a sign-in or a click, give storage-state or setup in webmcp-check.yml; if on a page that nothing links to, name it with --page"
	switch unbuilt := c.site.Unbuilt(); {
	case unbuilt != "":
		remedy = unbuilt
	case !entry.HasAPI:
		remedy = "This browser gives pages no document.modelContext. " + browser.Remedy
	case strings.HasPrefix(entry.Status, "falhou"):
		remedy = "The page says that registering failed: " + record.Quote(entry.Status)
	case len(c.misplaced) > 0:
		remedy = "The toolname " + record.Quote(c.misplaced[0].Name) + " stands on an element that is no form, where browsers ignore it. Move it to a <form>"
	case len(entry.Errors) > 0:
		remedy = "The page threw while it loaded: " + record.Quote(entry.Errors[0].Message)
	}
	return fmt.Errorf("no WebMCP tools were found in %s. %s%s%s", where, defined(missing), c.obstacles(), remedy)
}

func defined(missing []Missing) string {
	const shown = 10
	var names []string
	for _, m := range missing[:min(len(missing), shown)] {
		names = append(names, fmt.Sprintf("%s (%s:%d)", record.Quote(m.Tool.Name), record.Inert(m.Tool.Place.Path), m.Tool.Place.Line))
	}
	if len(missing) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(missing)-shown))
	}
	if len(names) == 0 {
		return ""
	}
	return "The sources define " + strings.Join(names, ", ") + ". "
}

// obstacles says what may have kept the tools away.
func (c *Crawler) obstacles() string {
	const shown = 4
	c.Finish()
	var sentences []string
	for _, limit := range c.record.Limits {
		switch subject := record.Quote(limit.Subject); limit.Kind {
		case record.SignInForm:
			sentences = append(sentences, subject+" asks to sign in. ")
		case record.PageRefused:
			sentences = append(sentences, fmt.Sprintf("%s answers with status %d. ", subject, limit.Value))
		case record.OriginBlocked:
			sentences = append(sentences, "--offline blocked "+subject+". ")
		}
	}
	return strings.Join(sentences[:min(len(sentences), shown)], "")
}
