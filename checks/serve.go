package checks

import (
	"context"

	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/options"
)

// Serve serves the folder opts.Site with its headers at address, such as 127.0.0.1:8742, until the context ends, and
// then returns nil. It tells ready the entry page's URL once that answers. Edits to the folder show on the next request.
func Serve(ctx context.Context, opts options.Options, address string, ready func(url string)) error {
	s, err := site.OpenLive(&opts, address)
	if err != nil {
		return err
	}
	defer s.Close()
	ready(s.URL.String())
	<-ctx.Done()
	return nil
}
