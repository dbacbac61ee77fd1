package crawl

import (
	"context"
	"errors"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/record"
)

// visit is what one address showed.
type visit struct {
	address string
	*lab.Survey
	// failure is why the page could not be looked at.
	failure error
}

// first returns the move that loads the page again with all of its tools.
func (v *visit) first() record.Move {
	if slices.ContainsFunc(v.Tools, func(tool record.Tool) bool { return tool.Legacy }) {
		return record.Move{Visit: v.address, Mode: record.StandIn}
	}
	return record.Move{Visit: v.address}
}

func (v *visit) ledElsewhere() bool {
	moved := record.Bare(record.PathOf(v.address)) != record.Bare(record.PathOf(v.URL))
	return !record.SamePage(v.address, v.URL) || moved && v.SignIn && len(v.Tools) == 0 && !record.SamePage(v.URL, v.address)
}

// isPagesOwn reports whether an error costs only the page.
func isPagesOwn(err error) bool {
	_, broke := lab.Breakdown(err)
	return broke || errors.Is(err, browser.ErrStale) || errors.As(err, new(*browser.LoadError))
}

// fail keeps an error that is the page's own, and returns any other.
func (v *visit) fail(err error) error {
	if isPagesOwn(err) {
		v.failure, err = err, nil
	}
	return err
}

// make loads the page. One that looks for the removed API is loaded again with the stand-in, and what it offers only
// then is legacy.
func (v *visit) make(ctx context.Context, b *lab.Bench, search lab.Search) (err error) {
	if v.Survey, err = b.Survey(ctx, record.Route{{Visit: v.address}}, search); err != nil || !v.SeeksLegacy {
		return v.fail(err)
	}
	legacy, err := b.Survey(ctx, record.Route{{Visit: v.address, Mode: record.StandIn}}, search)
	if err != nil {
		return v.fail(err)
	}
	v.Links, v.Controls = append(v.Links, legacy.Links...), legacy.Controls
	native := v.Tools
	for _, tool := range legacy.Tools {
		// With both APIs there, a page may register each tool twice.
		twice := slices.ContainsFunc(legacy.Tools, func(other record.Tool) bool { return other.Name == tool.Name && other.Refusal == nil })
		known := slices.ContainsFunc(native, func(other record.Tool) bool { return other.Name == tool.Name })
		if !known && (tool.Refusal == nil || tool.Legacy && !twice) {
			tool.Legacy = true
			v.Tools = append(v.Tools, tool)
		}
	}
	return nil
}

// CheckFallbacks loads the pages that define tools in a browser without WebMCP, as most visitors have.
func (c *Crawler) CheckFallbacks(ctx context.Context) error {
	var pages []*record.Page
	for index := range c.record.Pages {
		if page := &c.record.Pages[index]; c.defining[index] && !page.OtherShard {
			pages = append(pages, page)
		}
	}
	return c.Lab.Each(ctx, len(pages), func(ctx context.Context, b *lab.Bench, index int) error {
		page := pages[index]
		survey, err := b.Survey(ctx, record.Route{{Visit: page.URL, Mode: record.NoAPI}}, lab.Search{})
		if _, broke := lab.Breakdown(err); broke {
			return nil
		} else if err != nil {
			return err
		}
		c.notePolyfilled(page.URL, survey.Polyfilled)
		for _, failure := range survey.Errors {
			if page.ErrorWithoutAPI == nil && !slices.ContainsFunc(page.Errors, failure.Repeats) {
				page.ErrorWithoutAPI = &failure
			}
		}
		return nil
	})
}
