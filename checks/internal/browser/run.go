package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

// Horizon is how far page time is run forward after a load, a call or an answer.
const Horizon = 60 * time.Second

const (
	// roundLimit bounds a page that answers every request with another.
	roundLimit = 40
	// ReplyPatience is the real time that a call gets when nothing is seen to be under way.
	ReplyPatience = 3 * time.Second
	// calmPatience is for the browser's own answers, which are all that a page can wait for when it is alone.
	calmPatience = 200 * time.Millisecond
	// serverPatience is the real time that it gets when one of its requests has not been answered.
	serverPatience = 30 * time.Second
)

// pace says how the page scripts run time forward.
type pace struct {
	Horizon int64 `json:"horizon"`
	// Mark is where they stop on the way. They cannot see a script that is being imported, or what another document
	// or a worker waits for, so at each mark all of that is waited for.
	Mark int64 `json:"mark"`
	// stride is the least time from one mark to the next.
	stride int64
	// Firings is how often one chain of timers may fire.
	Firings    int  `json:"firings"`
	Background bool `json:"background"`
	Renew      bool `json:"renew"`
	// visiting is set for the short visit.
	visiting bool
	// Watch stops at new choices, and Tool is the one that was called.
	Watch bool   `json:"watch"`
	Tool  string `json:"tool"`
}

var (
	arriving = pace{Horizon: ShortVisit.Milliseconds(), stride: 100, Firings: 12, Renew: true, visiting: true}
	loading  = pace{Horizon: Horizon.Milliseconds(), stride: Horizon.Milliseconds(), Firings: 12, Renew: true}
	acting   = pace{Horizon: Horizon.Milliseconds(), stride: Horizon.Milliseconds(), Firings: 650, Background: true}
)

// halt is where a run of time stopped.
type halt struct {
	// Interrupted is set when it was at new choices, short of the horizon.
	Interrupted bool `json:"interrupted"`
	// Next is when the next timer after the mark is due, or 0.
	Next int64 `json:"next"`
	// Timed is set when a timer is left.
	Timed bool `json:"timed"`
	// Registering is set while the page has promised more tools.
	Registering bool `json:"registering"`
	// Answered is set when a tool's execute has returned since the call began.
	Answered bool    `json:"answered"`
	Panels   []Panel `json:"panels"`
	// Stalled are addresses that were waited for in vain, and Revived those of them that have since answered promptly.
	Revived []string `json:"revived"`
	Stalled []string `json:"stalled"`
}

// arrivals waits for the navigations and resources that are on their way.
func (t *Tab) arrivals(ctx context.Context) error {
	for {
		var first string
		var deadline time.Time
		t.locked(func() {
			for key, due := range t.awaited {
				if first == "" || due.Before(deadline) {
					first, deadline = key, due
				}
			}
		})
		if first == "" {
			return nil
		}
		came, err := t.await(ctx, time.Until(deadline), func() bool { return !t.awaited[first].Equal(deadline) })
		if err != nil {
			return err
		}
		if !came {
			t.locked(func() { delete(t.awaited, first) })
		}
	}
}

// run lets every document and worker go on, from mark to mark, until none has anything left to do.
func (t *Tab) run(ctx context.Context, how pace) (halt, error) {
	var stalled []string
	t.counted = true
	defer t.locked(func() { t.stayed = 0 })
	for {
		if how.visiting {
			t.locked(func() { t.stayed = how.Mark })
		}
		stop, err := t.reach(ctx, how)
		stalled = append(stalled, stop.Stalled...)
		if err != nil || stop.Next == 0 || stop.Interrupted {
			// A request of a call may be slow for once, but what a page waits for by itself it will wait for again.
			t.learn(slices.DeleteFunc(slices.Clone(stalled), func(wait string) bool { return how.Watch && isRequest(wait) }))
			stop.Stalled = stalled
			return stop, err
		}
		how.Mark = min(how.Horizon, max(stop.Next, how.Mark+how.stride))
	}
}

// isRequest tells a wait for a request from one for a socket's message.
func isRequest(wait string) bool { return strings.HasPrefix(wait, "http") }

// reach runs time forward to the mark.
func (t *Tab) reach(ctx context.Context, how pace) (halt, error) {
	var stop halt
	for round := 0; round < roundLimit; round++ {
		if err := t.arrivals(ctx); err != nil {
			return stop, err
		}
		var seen int
		t.locked(func() { seen = t.activity })
		realms := t.allRealms()
		halts := make([]halt, len(realms))
		err := each(realms, func(index int, r *realm) error { return t.ask(ctx, r, &halts[index], "run", how) })
		if err != nil {
			return stop, err
		}
		stop = halt{Stalled: stop.Stalled}
		for index, own := range halts {
			stop.Interrupted, stop.Timed = stop.Interrupted || own.Interrupted, stop.Timed || own.Timed
			t.locked(func() {
				t.browser.endless = slices.DeleteFunc(t.browser.endless, func(address string) bool { return slices.Contains(own.Revived, address) })
			})
			stop.Answered, stop.Registering = stop.Answered || own.Answered, stop.Registering || own.Registering
			if own.Next > 0 && (stop.Next == 0 || own.Next < stop.Next) {
				stop.Next = own.Next
			}
			stop.Stalled = append(stop.Stalled, own.Stalled...)
			for _, panel := range own.Panels {
				panel.realm = realms[index]
				stop.Panels = append(stop.Panels, panel)
			}
		}
		var calm bool
		t.locked(func() { calm = seen == t.activity })
		// Documents and workers talk to each other unseen, so with several it takes a second calm round.
		if calm && (len(realms) == 1 || round > 0) {
			break
		}
		how.Background = how.Background && (stop.Next > 0 || round == 0 && stop.Interrupted)
		how.Renew = how.Renew && round < 3
	}
	return stop, nil
}

// linger waits for what the page scripts cannot follow: it returns when done is true, or when the page has not
// stirred for the patience. After each stir it calls onStir, which may end the wait.
func (t *Tab) linger(ctx context.Context, patience time.Duration, done func() bool, onStir func() (bool, error)) error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		var finished, stirred bool
		if t.locked(func() { finished = done() }); finished {
			return nil
		}
		left := time.Until(deadline)
		waiting, cancel := context.WithCancel(ctx)
		for _, r := range t.allRealms() {
			go func() {
				var happened bool
				if t.ask(waiting, r, &happened, "stirred", left.Milliseconds()) == nil && happened {
					t.locked(func() { stirred = true; t.signal() })
				}
			}()
		}
		_, err := t.await(ctx, left, func() bool { return stirred || done() })
		cancel()
		if err != nil {
			return err
		}
		if enough, err := onStir(); enough || err != nil {
			return err
		}
	}
	return nil
}

// Idle runs the page's own timers forward, with no call made.
func (t *Tab) Idle(ctx context.Context) error {
	t.begin(false)
	_, err := t.run(ctx, acting)
	return err
}

// learn notes the waits that ran out, so that later loads do not make them.
func (t *Tab) learn(stalled []string) {
	t.locked(func() {
		for _, address := range stalled {
			if !slices.Contains(t.browser.endless, address) {
				t.browser.endless = append(t.browser.endless, address)
			}
		}
	})
}

// begin makes the timers that exist now the background.
func (t *Tab) begin(markScreen bool) { t.tell(t.allRealms(), "begin", markScreen) }

// extend gives the foreground a whole horizon from now.
func (t *Tab) extend() { t.tell(t.allRealms(), "extend") }

// UnlessAlone returns a patience, or far less for a page that no server, frame or worker could stir.
func (t *Tab) UnlessAlone(patience time.Duration) time.Duration {
	t.locked(func() {
		if len(t.realms) <= 1 && len(t.document.open) == 0 {
			patience = calmPatience
		}
	})
	return patience
}

// AwaitTool waits in real time until a tool is registered that wanted accepts, or the patience runs out.
func (t *Tab) AwaitTool(ctx context.Context, wanted func(record.Ref) bool, patience time.Duration) error {
	has := func() bool {
		return slices.ContainsFunc(t.tools, func(tool *registration) bool { return wanted(tool.ref) })
	}
	return t.linger(ctx, patience, has, func() (bool, error) {
		_, err := t.run(ctx, loading)
		return false, err
	})
}
