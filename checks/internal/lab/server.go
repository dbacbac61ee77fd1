package lab

import (
	"context"
	"net/http"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// rereadLimit is how many of a page's own reads are asked again.
const rereadLimit = 12

func (b *Bench) watchesRows() bool { return b.Backend.Witnesses() }

// rows returns how the database has changed since it was last asked.
func (b *Bench) rows(ctx context.Context) ([]record.Change, error) {
	if !b.watchesRows() {
		return nil, nil
	}
	return b.Backend.Changes(ctx)
}

// ownReads returns the requests by which the page got its data. With writes allowed and no database to look at,
// their answers are all that can be seen of the server.
func (b *Bench) ownReads() (reads []browser.Sending) {
	if !b.Options.AllowWrites || b.watchesRows() {
		return nil
	}
	for _, sending := range b.arrival {
		answered := sending.Data && !sending.Navigation && sending.Status == http.StatusOK && b.Policy.IsTrusted(sending.URL)
		reading := !slices.ContainsFunc(sending.Operations, func(operation record.Operation) bool {
			return operation.Kind == record.Plumbing || operation.Nature != record.Reading && operation.Nature != record.NamedRead
		})
		repeated := slices.ContainsFunc(reads, func(other browser.Sending) bool { return other.URL == sending.URL && other.Body == sending.Body })
		if answered && reading && !repeated && !sending.Stream && len(reads) < rereadLimit {
			reads = append(reads, sending)
		}
	}
	return reads
}

func (b *Bench) reread(ctx context.Context) ([]*string, error) {
	reads := b.ownReads()
	if len(reads) == 0 {
		return nil, nil
	}
	defer b.tab.Enter(b.tab.Enter(wire.Arriving))
	return b.tab.Reread(ctx, reads)
}
