package checks

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/org/webmcp-check/checks/internal/backend"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/crawl"
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/lab"
	"github.com/org/webmcp-check/checks/internal/locate"
	"github.com/org/webmcp-check/checks/internal/plan"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// run joins the parts that fill one record.
type run struct {
	opts    *options.Options
	record  *record.Site
	locator *locate.Locator
	crawler *crawl.Crawler
	lab     *lab.Lab

	mu       sync.Mutex
	progress options.Progress
}

func newRun(ctx context.Context, s *site.Site, b *browser.Browser, store *backend.Backend, opts *options.Options) *run {
	r := &run{opts: opts, record: &record.Site{
		Browser: b.Version, Folder: s.Root != "", HeaderFile: s.HeaderFile, Canaries: opts.Canaries, Began: time.Now(),
		Local: wire.IsLocal(s.URL.String()), WritesAllowed: opts.AllowWrites, Strict: opts.Strict,
		SignsIn: len(opts.StorageState.Cookies)+len(opts.StorageState.Origins) > 0 ||
			slices.ContainsFunc(opts.Setup, func(step options.SetupStep) bool { return step.Action == options.Fill }),
	}}
	if len(opts.Canaries) == 0 {
		r.record.Canaries = []string{options.DefaultCanary}
	}
	isFile := func(address string) bool {
		_, served := s.FileOf(address)
		return served
	}
	policy := wire.NewPolicy(wire.Config{
		Entry: s.URL.String(), Trusted: opts.TrustedOrigins, Reads: opts.Reads, AllowWrites: opts.AllowWrites, Offline: opts.Offline,
		OwnServer: s.Root != "", Fetch: s.Fetch,
		IsPage: func(address string) bool { return isFile(address) || r.locator.HasRoute(ctx, address) },
	})
	r.locator = locate.Start(ctx, locate.Config{Dir: opts.Dir, Root: s.Root, ConfigFile: opts.ConfigFile, FileOf: s.FileOf, Fetch: policy.Fetch})
	r.crawler = crawl.New(r.record, s, policy, opts)
	r.lab = lab.New(lab.Config{
		Browser: b, Policy: policy, Backend: store, Options: opts, IsNew: r.crawler.IsNew, Progress: r.report,
		// A server that real visitors share must not see the same "random" ids from everyone who runs the checker.
		Setup:  browser.Setup{Canaries: r.record.Canaries, Confirm: opts.Confirm, Seeded: r.record.Local && !opts.AllowWrites, Pictured: opts.Screenshots},
		Routed: func(address string) bool { return s.Root != "" && !isFile(address) },
	})
	r.crawler.Lab = r.lab
	return r
}

func (r *run) report(done, more int) {
	if r.opts.Progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress.Pages, r.progress.Done, r.progress.Total = len(r.record.Pages), r.progress.Done+done, r.progress.Total+more
	r.opts.Progress(r.progress)
}

// battery finds the tools and makes every trial.
func (r *run) battery(ctx context.Context) error {
	r.lab.LoadAhead(ctx)
	if err := r.discover(ctx); err != nil {
		return err
	}
	if err := r.checkSkips(); err != nil {
		return err
	}
	planner := r.planner(ctx)
	// Calls bring more tools than clicks do, and cost nothing extra, so the search for the rest comes after them.
	for _, step := range []func(context.Context) error{
		func(context.Context) error { return planner.Explore() },
		r.searchRest,
		func(context.Context) error { return r.checkSkips() },
		func(context.Context) error { return planner.Explore() },
		func(context.Context) error { return r.checkAfters() },
		r.crawler.CheckFallbacks,
		func(context.Context) error { r.lab.WindDown(); return planner.Examine() },
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	r.placeUnrun(ctx)
	return r.giveUp(ctx)
}

// discover finds the tools that the pages offer and places them. A site that offers none is searched.
func (r *run) discover(ctx context.Context) error {
	if err := r.crawler.Discover(ctx); err != nil {
		return err
	}
	if len(r.record.Tools) == 0 {
		missing, err := r.missing(ctx)
		if err == nil && !r.crawler.Hopeless() {
			err = r.crawler.Search(ctx, missing)
		}
		if err != nil {
			return err
		}
		if len(r.record.Tools) == 0 {
			return r.crawler.NoTools(missing)
		}
	}
	return r.locator.Place(ctx, r.record)
}

// missing returns the tools that the sources define and no page has offered.
func (r *run) missing(ctx context.Context) (missing []crawl.Missing, err error) {
	definitions, err := r.locator.Definitions(ctx, r.record)
	for _, definition := range definitions {
		// With --page, only what those pages load is of the run.
		if len(r.opts.Pages) == 0 || len(definition.Pages) > 0 {
			missing = append(missing, crawl.Missing(definition))
		}
	}
	return missing, err
}

func (r *run) searchRest(ctx context.Context) error {
	missing, err := r.missing(ctx)
	missing = slices.DeleteFunc(missing, func(m crawl.Missing) bool {
		return r.opts.Tools[m.Tool.Name].Skip != "" || r.crawler.IsMisplaced(m.Tool.Name)
	})
	if err == nil && len(missing) > 0 {
		err = r.crawler.Search(ctx, missing)
	}
	if err != nil {
		return err
	}
	return r.locator.Place(ctx, r.record)
}

// giveUp adds to the record what stayed out of reach.
func (r *run) giveUp(ctx context.Context) error {
	missing, err := r.missing(ctx)
	r.crawler.GiveUp(missing)
	r.crawler.Finish()
	return err
}

func (r *run) planner(ctx context.Context) *plan.Planner {
	return plan.New(r.record, func(round plan.Round) error {
		err := r.lab.Each(ctx, len(round.Jobs), func(ctx context.Context, b *lab.Bench, index int) (err error) {
			round.Jobs[index](func(e record.Experiment) (trial *record.Trial) {
				if err == nil {
					trial, err = b.Run(ctx, e)
				}
				if err != nil {
					return nil
				}
				return trial
			})
			return err
		})
		if err == nil {
			err = r.crawler.Wander(ctx, round.Routes)
		}
		known := len(r.record.Tools)
		if err == nil {
			err = r.crawler.AdmitOffers()
		}
		if err != nil || len(r.record.Tools) == known && len(round.Routes) == 0 {
			return err
		}
		return r.locator.Place(ctx, r.record)
	})
}

// placeUnrun finds in the repository the functions that calls ended within.
func (r *run) placeUnrun(ctx context.Context) {
	facts := effect.Read(r.record)
	for index := range r.record.Tools {
		if doubt := facts.Of(index).Conduct().Doubt; doubt != nil && doubt.Unrun != nil {
			if place, sure := r.locator.Source(ctx, r.record, doubt.Unrun.Function.Start); sure {
				doubt.Unrun.Function.Place = &place
			}
		}
	}
}
