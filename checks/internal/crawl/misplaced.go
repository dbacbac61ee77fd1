package crawl

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/record"
)

// noteMisplaced remembers the tools that a page declares on elements that are no forms.
func (c *Crawler) noteMisplaced(survey *lab.Survey, page string) {
	for _, element := range survey.Misplaced {
		if len(c.misplaced) < ToolLimit && !c.IsMisplaced(element.Name) {
			c.misplaced = append(c.misplaced, record.Tool{
				Name: element.Name, Description: element.Description, Page: page, Uncalled: record.Misplaced,
				Form: &record.Form{Issues: []record.FormIssue{{Kind: record.NotAForm, Field: element.Tag}}},
			})
		}
	}
}

// IsMisplaced reports whether a page has that toolname on an element that is no form, so that no search will bring the tool.
func (c *Crawler) IsMisplaced(name string) bool {
	return slices.ContainsFunc(c.misplaced, func(tool record.Tool) bool { return tool.Name == name })
}

// addMisplaced adds them to the record, less those that a form or the page's own script made a tool of after all.
func (c *Crawler) addMisplaced() {
	for _, tool := range c.misplaced {
		if c.byName[tool.Name] == nil {
			c.add(tool)
		}
	}
}
