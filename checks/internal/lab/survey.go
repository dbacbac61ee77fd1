package lab

import (
	"context"
	"errors"
	"time"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/record"
)

// Survey is what the page at the end of a route offers.
type Survey struct {
	*browser.Facts
	// Errors are those left uncaught since the load.
	Errors []record.PageError
	Tools  []record.Tool
	// Arrival is what the load sent, and Later what the route's other moves did.
	Arrival, Later []record.Exchange
}

// Search says how hard a survey looks.
type Search struct {
	// Controls lists the page's buttons too.
	Controls bool
	// Patience is the real time to wait for a tool that Wanted accepts.
	Patience time.Duration
	Wanted   func(record.Ref) bool
}

// Survey takes a route and describes the page at its end.
func (b *Bench) Survey(ctx context.Context, route record.Route, search Search) (survey *Survey, err error) {
	defer func() {
		if err != nil {
			b.leave()
		}
	}()
	for err = errSpoilt; errors.Is(err, errSpoilt); {
		if err = b.arrive(ctx, &record.Experiment{Route: route}); err != nil {
			b.leave()
		}
	}
	if err != nil {
		return nil, err
	}
	if search.Patience > 0 {
		b.used = true
		if err := b.tab.AwaitTool(ctx, search.Wanted, b.tab.UnlessAlone(search.Patience)); err != nil {
			return nil, err
		}
	}
	survey = &Survey{Errors: b.tab.Errors(), Arrival: exchanges(b.arrival, nil), Later: exchanges(b.sent(), nil)}
	if survey.Facts, err = b.tab.Facts(ctx, search.Controls); err != nil {
		return nil, err
	}
	if survey.Tools, err = b.tab.Catalog(ctx, nil, b.IsNew); len(survey.Tools) > 0 {
		b.seats.want(route[0], true)
	}
	for index := range survey.Tools {
		survey.Tools[index].Page, survey.Tools[index].Route = survey.URL, route
	}
	return survey, err
}
