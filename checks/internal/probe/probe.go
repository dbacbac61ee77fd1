// Package probe makes the experiments: it finds a site's pages and tools, and calls each tool in trials until its
// conduct is known.
//
// The work comes in batches of independent jobs. A job reads what earlier batches learnt and writes only to its own
// subject; what it learns for others is merged between batches, in a fixed order. So neither the number of cores nor
// the order in which jobs end changes the evidence.
package probe

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// The stated limits.
const (
	PageLimit = 200
	ToolLimit = 1000
	// depthLimit is how many times tools are looked for among those that other tools register.
	depthLimit = 8
)

// Probe holds what is known of one site so far.
type Probe struct {
	opts    *options.Options
	site    *site.Site
	browser *browser.Browser
	safety  *safety
	setup   browser.Setup
	started time.Time

	entry string
	// stored is what a visitor starts with, and session what the visitor has after the setup steps.
	stored, session *browser.Session
	lanes           []*lane

	result record.Site
	// visited are the visits that showed a page.
	visited  []step
	pages    []*page
	subjects []*subject
	byKey    map[string]*subject
	byName   map[string][]*subject

	pool *inputs.Pool
	// outputs are those that the pool has had, by source.
	outputs   map[string]string
	witnesses *panel
	noise     noise

	mu       sync.Mutex
	secrets  []string
	progress options.Progress
}

// New prepares the experiments, and sets the browser's hold on writes.
func New(b *browser.Browser, s *site.Site, opts *options.Options) *Probe {
	canaries := opts.Canaries
	if len(canaries) == 0 {
		canaries = []string{options.DefaultCanary}
	}
	// A server that real visitors share must not see the same "random" ids from everyone who runs the checker.
	seeded := isLocal(s.URL.String()) && !opts.AllowWrites
	p := &Probe{
		opts: opts, site: s, browser: b, safety: newSafety(opts, s.URL), started: time.Now(),
		setup:  browser.Setup{Canaries: canaries, Confirm: opts.Confirm, Seeded: seeded},
		stored: browser.SessionOf(opts.StorageState),
		result: record.Site{Browser: b.Version, Folder: s.Root != "", HeaderFile: s.HeaderFile, Canaries: canaries},
		byKey:  map[string]*subject{}, byName: map[string][]*subject{},
		pool: inputs.NewPool(canaries), outputs: map[string]string{}, witnesses: &panel{silent: true}, noise: noise{},
	}
	p.session = p.stored
	b.Guard(p.safety.decide)
	return p
}

// Battery finds the tools and makes every trial.
func (p *Probe) Battery(ctx context.Context) error {
	if err := p.Discover(ctx); err != nil {
		return err
	}
	if err := p.checkSkips(); err != nil {
		return err
	}
	unexplored := func() []*subject { return p.callable(func(s *subject) bool { return !s.explored }) }
	for range depthLimit {
		if err := p.explore(ctx, unexplored()); err != nil {
			return err
		}
		if len(unexplored()) > 0 {
			continue
		}
		if err := p.sequence(ctx); err != nil {
			return err
		}
		if err := p.wander(ctx, p.tillRoutes()); err != nil {
			return err
		}
		if len(unexplored()) == 0 {
			break
		}
	}
	return p.examine(ctx)
}

// callable returns the tools that may be called and that keep accepts, in the order in which they were found.
func (p *Probe) callable(keep func(*subject) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(p.subjects), func(s *subject) bool { return s.tool.Uncalled != "" || !keep(s) })
}

// Evidence returns what was observed, and the secrets that must be taken out of it.
func (p *Probe) Evidence() (*record.Site, []string) {
	result := p.result
	for _, page := range p.pages {
		result.Pages = append(result.Pages, page.Page)
	}
	for _, s := range p.subjects {
		tool := p.evidenceOf(s)
		if len(tool.Trials) == 0 && tool.Uncalled == "" {
			tool.Uncalled = s.obstacle
		}
		result.Tools = append(result.Tools, *tool)
		if !tool.OtherShard {
			result.Limits = append(result.Limits, p.limitsOf(s)...)
		}
	}
	return &result, p.secrets
}

func (p *Probe) limitsOf(s *subject) (limits []record.Limit) {
	if s.spec.TooDeep() {
		limits = append(limits, record.Limit{Kind: record.SchemaLimit, Subject: s.tool.Name, Value: inputs.MaxDepth})
	}
	if s.flooded {
		limits = append(limits, record.Limit{Kind: record.OutputLimit, Subject: s.tool.Name, Value: browser.OutputLimit})
	}
	if s.truncated && s.claim.Writes() && p.conductOf(s).Act == nil {
		limits = append(limits, record.Limit{Kind: record.MemoryLimit, Subject: s.tool.Name, Value: browser.MemoryLimit})
	}
	return limits
}

// ownedByOther reports whether the index-th tool or page falls to another shard.
func (p *Probe) ownedByOther(index int) bool {
	shard := p.opts.Shard
	return shard.Count > 1 && index%shard.Count != shard.Index-1
}

func (p *Probe) checkToolLimit() error {
	if len(p.subjects) > ToolLimit {
		return fmt.Errorf("the site has more than %d tools, which is the limit. Name fewer pages with --page", ToolLimit)
	}
	return nil
}

// checkSkips refuses a config whose skip looks like a misspelling of a tool that would then be called.
func (p *Probe) checkSkips() error {
	for _, name := range slices.Sorted(maps.Keys(p.opts.Tools)) {
		if p.opts.Tools[name].Skip == "" || p.byName[name] != nil {
			continue
		}
		for _, s := range p.callable(func(s *subject) bool { return !s.claim.Reader }) {
			if levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(s.tool.Name)) <= 2 {
				return fmt.Errorf("the config skips %s, which the site does not offer, and so %s would be called. Mend the name, or skip both", name, s.tool.Name)
			}
		}
	}
	return nil
}
