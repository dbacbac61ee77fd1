// Package plan decides which experiments to make: facts in, experiments out. It is pure, and has one strategy in each file.
//
// The work comes in rounds of independent jobs. A job reads the facts as they were when its round began, and adds
// trials only to its own tools. So neither the number of cores nor the order in which jobs end changes the record.
package plan

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// depthLimit is how many times tools are looked for among those that other tools register.
const depthLimit = 8

// Try makes an experiment. It returns nil once the run has broken off.
type Try func(record.Experiment) *record.Trial

// Job is a series of experiments that starts on a page on which nothing has been done.
type Job func(Try)

// Round is work that may be done in any order, or side by side.
type Round struct {
	Jobs []Job
	// Routes are to be taken only for the tools at their ends.
	Routes []record.Route
}

// Planner holds what has been tried so far.
type Planner struct {
	site *record.Site
	// run does a round, and adds the tools that it brought about to the record.
	run      func(Round) error
	err      error
	facts    *effect.Facts
	subjects []*subject
	pool     *inputs.Pool
	// outputs holds the first output that the pool has had from each tool.
	outputs   map[string]string
	witnesses []witness
	wandered  map[string]bool
}

// New returns a planner for a record, whose rounds run does.
func New(site *record.Site, run func(Round) error) *Planner {
	p := &Planner{site: site, run: run, pool: inputs.NewPool(site.Canaries), outputs: map[string]string{}, wandered: map[string]bool{}}
	for _, holding := range site.Holdings {
		p.pool.Add(inputs.PageSource, holding)
	}
	return p
}

// Explore calls each tool that is new in the record until it has reached its effect, or no more is likely to come.
func (p *Planner) Explore() error {
	fresh := func() []*subject { return p.callable(func(s *subject) bool { return !s.explored && !p.mayLockOut(s) }) }
	p.interpret()
	for depth := 0; depth < depthLimit && p.err == nil && len(fresh()) > 0; depth++ {
		if p.explore(fresh()); len(fresh()) == 0 {
			p.sequence()
			p.do(Round{Routes: p.tillRoutes()})
		}
	}
	return p.err
}

// Examine makes the trials that need a call that works: with unusual input, at unusual moments, as other visitors.
// The tools that may end the session come after all others.
func (p *Planner) Examine() error {
	p.interpret()
	p.resume()
	p.recheck()
	p.examine(p.callable(func(s *subject) bool { return s.explored }))
	p.plant()
	last := p.callable(func(s *subject) bool { return !s.explored })
	slices.SortStableFunc(last, func(a, b *subject) int { return lockOutRank(a) - lockOutRank(b) })
	for _, s := range last {
		p.explore([]*subject{s})
		p.examine([]*subject{s})
	}
	p.noteLimits()
	return p.err
}

// interpret reads the record anew.
func (p *Planner) interpret() {
	p.facts = effect.Read(p.site)
	for index := range p.site.Tools {
		if index == len(p.subjects) {
			p.subjects = append(p.subjects, newSubject(index, &p.site.Tools[index]))
		}
		p.subjects[index].review(p.facts.Of(index))
		p.harvest(p.subjects[index])
	}
	p.elect()
}

// harvest gives the pool what a tool has answered since it was last asked.
func (p *Planner) harvest(s *subject) {
	for _, seen := range s.Seen[min(s.harvested, len(s.Seen)):] {
		// A credential must not become an argument, which could carry it out of the browser.
		if seen.Purpose != record.Plain || !worked(seen) || seen.Held() || seen.Reply.Cut || seen.Secrets != nil {
			continue
		}
		if _, has := p.outputs[s.Tool.Name]; !has {
			p.outputs[s.Tool.Name] = seen.Reply.Text
		}
		p.pool.Add(s.Tool.Name, seen.Reply.Text)
	}
	s.harvested = len(s.Tool.Trials)
}

// callable returns the tools that may be called and that keep accepts, in the order in which they were found.
func (p *Planner) callable(keep func(*subject) bool) []*subject {
	return slices.DeleteFunc(slices.Clone(p.subjects), func(s *subject) bool { return s.Tool.Uncalled != "" || !keep(s) })
}

func (p *Planner) do(round Round) {
	if p.err == nil && len(round.Jobs)+len(round.Routes) > 0 {
		p.err = p.run(round)
		p.interpret()
	}
}

// each does a round with one job for each subject.
func (p *Planner) each(subjects []*subject, strategy func(*session, *subject)) {
	p.inGroups(slices.Collect(slices.Chunk(subjects, 1)), strategy)
}

// together does a round in which the subjects that are offered in one place share their loads, a call or so for each.
func (p *Planner) together(subjects []*subject, strategy func(*session, *subject)) {
	p.sharing(subjects, func(*subject) int { return 1 }, strategy)
}

// sharing is together for strategies that make as many calls as expected says. A job gets about as many as are
// worth a load, and fewer where each may wait for a server.
func (p *Planner) sharing(subjects []*subject, expected func(*subject) int, strategy func(*session, *subject)) {
	worth := 12
	if !p.site.Folder && !p.site.WritesAllowed {
		worth = 5
	}
	var groups [][]*subject
	open, calls := map[string]int{}, map[string]int{}
	for _, s := range subjects {
		key := s.Tool.Route.Key()
		if _, has := open[key]; !has || calls[key] >= worth {
			open[key], calls[key], groups = len(groups), 0, append(groups, nil)
		}
		groups[open[key]], calls[key] = append(groups[open[key]], s), calls[key]+expected(s)
	}
	p.inGroups(groups, strategy)
}

func (p *Planner) inGroups(groups [][]*subject, strategy func(*session, *subject)) {
	var round Round
	for _, group := range groups {
		round.Jobs = append(round.Jobs, func(try Try) {
			work := &session{Planner: p, try: try}
			for _, s := range group {
				strategy(work, s)
			}
		})
	}
	p.do(round)
}

// noteLimits adds to the record what kept a tool from being checked in full, or at all.
func (p *Planner) noteLimits() {
	for _, s := range p.callable(func(s *subject) bool { return !s.Tool.OtherShard }) {
		note := func(kind record.LimitKind, value int) {
			p.site.Limits = append(p.site.Limits, record.Limit{Kind: kind, Subject: s.Tool.Name, Value: value})
		}
		if s.spec.TooDeep() {
			note(record.SchemaLimit, inputs.MaxDepth)
		}
		if at := slices.IndexFunc(s.Seen, func(seen *effect.Seen) bool { return seen.Reply.Cut }); at >= 0 {
			note(record.OutputLimit, len(s.Seen[at].Reply.Text))
		}
		if slices.ContainsFunc(s.Seen, func(seen *effect.Seen) bool { return len(seen.Unread) > 0 }) && s.conduct.Weight != effect.Consequential {
			note(record.MemoryLimit, 0)
		}
		if len(s.Tool.Trials) == 0 {
			s.Tool.Uncalled = record.NoArguments
			if slices.ContainsFunc(s.Tool.Looks, func(look record.Trial) bool { return look.Reply.Status == record.Absent }) {
				s.Tool.Uncalled = record.Vanished
			}
		}
	}
}
