package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/locate"
	"github.com/org/webmcp-check/checks/internal/probe"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const defaultTimeout = 10 * time.Minute

// bounded limits a run to its timeout.
func bounded(ctx context.Context, opts *options.Options) (context.Context, context.CancelFunc) {
	timeout := cmp.Or(opts.Timeout, defaultTimeout)
	return context.WithTimeoutCause(ctx, timeout,
		fmt.Errorf("the run did not end within %s. Raise --timeout, or split a large site with --page or --shard", timeout))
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

// observe boots, experiments, locates and redacts. It returns the evidence, and a name for the site.
func observe(ctx context.Context, opts *options.Options, experiment func(*probe.Probe, context.Context) error) (*record.Site, string, error) {
	ctx, cancel := bounded(ctx, opts)
	defer cancel()
	s, b, err := boot(ctx, opts)
	if err != nil {
		return nil, "", err
	}
	defer s.Close()
	defer b.Close()
	ctx, unwatch := s.Watch(ctx)
	defer unwatch()
	locator := locate.Start(ctx, locate.Config{Dir: opts.Dir, Root: s.Root, ConfigFile: opts.ConfigFile, FileOf: s.FileOf, Fetch: s.Fetch})

	p := probe.New(b, s, opts)
	err = experiment(p, ctx)
	go b.Close()
	observed, found := p.Evidence()
	hidden := slices.Concat(opts.Secrets, found)
	if err == nil {
		err = locator.Place(ctx, observed)
	}
	// A dead server or the time running out caused whatever failed next, and spoils the last trials even if nothing did.
	if cause := cmp.Or(s.Alive(ctx), context.Cause(ctx)); cause != nil {
		return nil, "", cause
	}
	if err != nil {
		return nil, "", errors.New(secrets.RedactText(err.Error(), hidden))
	}
	secrets.Redact(observed, hidden)
	return observed, cmp.Or(locator.Label(), s.URL.Hostname()+s.URL.Path), nil
}
