package lab

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

var shop, blog = record.Move{Visit: "/shop"}, record.Move{Visit: "/blog"}

// twoSeats returns seats on two cores whose loads ahead are counted, in a round of so many jobs.
func twoSeats(t *testing.T, jobs int) (*seats, *atomic.Int32) {
	t.Helper()
	cores := runtime.GOMAXPROCS(2)
	t.Cleanup(func() { runtime.GOMAXPROCS(cores) })
	loads := new(atomic.Int32)
	p := &seats{load: func(s *seat, visit record.Move) {
		loads.Add(1)
		s.at = visit.Key()
	}}
	p.open(2, jobs)
	p.want(shop, false)
	return p, loads
}

func (p *seats) settle() {
	for _, s := range p.free {
		if s.ready != nil {
			<-s.ready
		}
	}
}

func TestALoneJobFindsItsNextPageLoaded(t *testing.T) {
	p, _ := twoSeats(t, 1)
	first := p.take(nil, shop.Key())
	first.used = true
	p.settle()
	if second := p.take(first, shop.Key()); second == first || second.at != shop.Key() {
		t.Errorf("the job got a seat at %q", second.at)
	}
}

func TestNothingIsLoadedAheadInVain(t *testing.T) {
	for name, prepare := range map[string]func(*seats){
		"a job is waiting":              func(p *seats) { p.waiting++ },
		"trials start on several pages": func(p *seats) { p.want(blog, false) },
	} {
		p, loads := twoSeats(t, 1)
		prepare(p)
		p.take(nil, shop.Key())
		if p.settle(); loads.Load() != 0 {
			t.Errorf("%s, and a page was loaded ahead", name)
		}
	}
}

func TestAUsedPageIsNotHandedOn(t *testing.T) {
	for used, want := range map[bool]string{false: shop.Key(), true: ""} {
		p, _ := twoSeats(t, 2)
		own := p.take(nil, shop.Key())
		own.at, own.used = shop.Key(), used
		p.leave(own)
		if got := p.take(nil, shop.Key()).at; got != want {
			t.Errorf("after a job that left used = %v, the next is at %q", used, got)
		}
	}
}
