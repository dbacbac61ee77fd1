package checks

import (
	"context"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Record runs the battery, and returns its record unjudged.
func Record(ctx context.Context, opts *options.Options) (*record.Site, error) {
	site, _, err := observe(ctx, opts, (*run).battery)
	return site, err
}
