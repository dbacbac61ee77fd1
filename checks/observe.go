package checks

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/webmcp-check/checks/internal/backend"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const defaultTimeout = 10 * time.Minute

// bounded limits a run to its timeout.
func bounded(ctx context.Context, opts *options.Options) (context.Context, context.CancelFunc) {
	timeout := cmp.Or(opts.Timeout, defaultTimeout)
	return context.WithTimeoutCause(ctx, timeout, timedOut(timeout))
}

func launch(ctx context.Context, opts *options.Options) (*browser.Browser, error) {
	config := browser.Config{Path: opts.Browser, NeverRoot: opts.Machine.NeverRoot, Resolve: opts.Machine.Resolve}
	if opts.Offline {
		config.OnlyHosts = []string{"127.0.0.1"}
		for _, address := range append([]string{opts.Site}, opts.TrustedOrigins...) {
			if u, err := url.Parse(address); err == nil && u.Hostname() != "" {
				config.OnlyHosts = append(config.OnlyHosts, u.Hostname())
			}
		}
	}
	return browser.Launch(ctx, config)
}

// boot starts the site and the browser side by side. It returns both or neither.
func boot(ctx context.Context, opts *options.Options) (s *site.Site, b *browser.Browser, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		s, err = site.Open(ctx, opts)
		return err
	})
	group.Go(func() (err error) {
		b, err = launch(ctx, opts)
		return err
	})
	if err = group.Wait(); err != nil && s != nil {
		s.Close()
	}
	if err != nil && b != nil {
		b.Close()
	}
	return s, b, err
}

// observe boots, lets work fill the record, puts the backend back and redacts. It also returns a name for the site.
func observe(ctx context.Context, opts *options.Options, work func(*run, context.Context) error) (*record.Site, string, error) {
	ctx, cancel := bounded(ctx, opts)
	defer cancel()
	s, b, err := boot(ctx, opts)
	if err != nil {
		return nil, "", err
	}
	defer s.Close()
	defer b.Close()
	store, err := backend.Open(ctx, opts)
	if err != nil {
		return nil, "", err
	}
	ctx, unwatch := s.Watch(ctx)
	defer unwatch()

	r := newRun(ctx, s, b, store, opts)
	err = work(r, ctx)
	// A page that is still open could write after the rows have been put back.
	if store != nil {
		b.Close()
	} else {
		go b.Close()
	}
	if err == nil {
		err = r.locator.Place(ctx, r.record)
	}
	// A dead server or the time running out caused whatever failed next, and spoils the last trials even if nothing did.
	err = errors.Join(cmp.Or(s.Alive(ctx), context.Cause(ctx), err), store.Close())
	hidden := slices.Concat(opts.Secrets, r.lab.Secrets())
	mask(r.record, hidden)
	secrets.Redact(r.record, hidden)
	if err != nil {
		message := secrets.RedactText(err.Error(), hidden)
		if errors.As(err, new(timedOut)) {
			message += soFar(r.record, opts)
		}
		return nil, "", redacted{err, message}
	}
	return r.record, cmp.Or(r.locator.Label(), s.URL.Hostname()+s.URL.Path), nil
}

// redacted is an error whose message has lost its secrets.
type redacted struct {
	cause   error
	message string
}

func (r redacted) Error() string { return r.message }

func (r redacted) Is(target error) bool { return errors.Is(r.cause, target) }
