package lab

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/record"
)

// seat is a tab, with what is known of its page.
type seat struct {
	tab *browser.Tab
	page
	// began is the key of the last page that was loaded in it.
	began string
	// While it is free, holds is the key of the untouched page that it has once ready is closed.
	holds string
	ready chan struct{}
}

// seats lends the tabs to jobs. One that no job needs loads the page that was last asked for, so that a core which
// would be idle has it ready for the next trial.
type seats struct {
	mu    sync.Mutex
	free  []*seat
	count int
	// waiting counts the jobs that may yet take a seat, and seated those that have one.
	waiting, seated int
	// wanted is the visit to load ahead, with load. That is nil while no trials are to come.
	wanted record.Move
	load   func(*seat, record.Move)
	// unsure is set once trials have started on several pages, or the last rounds have begun. A load ahead would then
	// mostly be in vain, unless a job of this round has asked for its page again.
	unsure, again bool
}

func (s *seat) isReady() bool {
	select {
	case <-s.ready:
		return true
	default:
		return s.ready == nil
	}
}

// fit says how soon a free seat can have a page.
func (s *seat) fit(key string) int {
	ready, holds := s.isReady(), s.holds == key && key != ""
	return -slices.Index([]bool{holds && ready, holds, ready && s.tab != nil && s.holds == "", !ready || s.tab != nil, true}, true)
}

// open starts a round of jobs, with at least so many seats.
func (p *seats) open(count, jobs int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.waiting, p.again = jobs, false; p.count < count; p.count++ {
		p.free = append(p.free, &seat{})
	}
}

// take returns the best seat for a page, in exchange for own, if there is one.
func (p *seats) take(own *seat, key string) *seat {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.loadAhead()
	p.again = p.again || own != nil && own.began == key
	if own != nil && !slices.ContainsFunc(p.free, func(s *seat) bool { return s.holds == key && key != "" }) {
		return own
	}
	best := slices.MaxFunc(p.free, func(a, b *seat) int { return a.fit(key) - b.fit(key) })
	p.free = slices.DeleteFunc(p.free, func(s *seat) bool { return s == best })
	if own == nil {
		p.waiting, p.seated = p.waiting-1, p.seated+1
	} else {
		p.put(own)
	}
	return best
}

// leave ends a job, which may never have taken a seat.
func (p *seats) leave(own *seat) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if own == nil {
		p.waiting--
	} else {
		p.seated--
		p.put(own)
	}
	p.loadAhead()
}

func (p *seats) put(s *seat) {
	if s.used || s.visitor != "" {
		s.page = page{}
	}
	s.holds = s.at
	p.free = append(p.free, s)
}

// want says which page is likely to be needed next. A guess yields to any that is known.
func (p *seats) want(visit record.Move, guess bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unsure = p.unsure || p.wanted.Visit != "" && !guess && p.wanted.Key() != visit.Key()
	if !guess || p.wanted.Visit == "" {
		p.wanted = visit
	}
}

// loadAhead puts the free seats to work while a round's last jobs are under way. The lock is held.
func (p *seats) loadAhead() {
	if p.load == nil || p.waiting > 0 || p.seated == 0 || p.unsure && !p.again {
		return
	}
	wanted, key := p.wanted, ""
	if wanted.Visit != "" {
		key = wanted.Key()
	}
	// Each job can use one page at a time.
	lacking := min(p.seated, runtime.GOMAXPROCS(0)-p.seated)
	for _, s := range slices.SortedStableFunc(slices.Values(p.free), func(a, b *seat) int { return b.fit(key) - a.fit(key) }) {
		if lacking--; lacking < 0 || !s.isReady() || s.tab != nil && (key == "" || s.holds == key) {
			continue
		}
		ready := make(chan struct{})
		s.holds, s.ready = key, ready
		go func() {
			defer close(ready)
			p.load(s, wanted)
		}()
	}
}

// LoadAhead says that trials are to come.
func (l *Lab) LoadAhead(ctx context.Context) {
	l.seats.load = func(s *seat, visit record.Move) {
		// What goes wrong here does so again for the job that needs the page. A token that it gets may end another's.
		if visit.Visit == "" {
			s.tab, _ = l.Browser.NewTab(ctx, l.Setup)
		} else if b := (&Bench{Lab: l, seat: s}); !l.Policy.AnswersLast() || b.open(ctx, visit, "", false) != nil {
			b.leave()
		}
	}
}

// WindDown says that few trials are left to come.
func (l *Lab) WindDown() {
	l.seats.mu.Lock()
	defer l.seats.mu.Unlock()
	l.seats.unsure = true
}

// sit gives the bench the seat in which a page is soonest to be had.
func (b *Bench) sit(key string) {
	if b.seat = b.seats.take(b.seat, key); b.ready != nil {
		<-b.ready
	}
}
