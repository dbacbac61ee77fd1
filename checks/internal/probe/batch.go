package probe

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	laneLimit = 8
	// laneDelay is about what a new tab and its first load cost. It is opened only for a batch that has taken that
	// long and still has laneJobs to go.
	laneDelay = 150 * time.Millisecond
	laneJobs  = 3
)

// each runs one job for each index below count, on as many lanes as pay off.
func (p *Probe) each(ctx context.Context, count int, job func(ctx context.Context, l *lane, index int) error) error {
	if count == 0 {
		return nil
	}
	width := min(runtime.GOMAXPROCS(0), laneLimit, count)
	if p.opts.AllowWrites {
		// Trials would see each other's writes on the server.
		width = 1
	}
	for len(p.lanes) < width {
		p.lanes = append(p.lanes, &lane{Probe: p})
	}
	p.report(0, count)
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	taken := make(chan struct{})
	for number, l := range p.lanes[:width] {
		group.Go(func() error {
			// The longer the jobs take, the fewer of them need be left.
			for needed := laneJobs; number > 0 && l.tab == nil && needed > 0; needed-- {
				select {
				case <-time.After(laneDelay):
				case <-taken:
				case <-ctx.Done():
				}
				if count-int(next.Load()) >= needed {
					break
				}
			}
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				if index == count-1 {
					close(taken)
				}
				if err := job(ctx, l, index); err != nil {
					return err
				}
				p.report(1, 0)
			}
			return nil
		})
	}
	return group.Wait()
}

// eachSubject runs one job for each subject, and then merges what they learnt for the others.
func (p *Probe) eachSubject(ctx context.Context, subjects []*subject, job func(*lane, context.Context, *subject) error) error {
	err := p.each(ctx, len(subjects), func(ctx context.Context, l *lane, index int) error {
		s := subjects[index]
		// A writer may have changed what cannot be seen, which must not depend on which job came before.
		if l.user != s && l.user != nil && !l.user.claim.Reader || l.user != s && l.smudged {
			l.leave()
		}
		return job(l, ctx, s)
	})
	if err != nil {
		return err
	}
	for _, s := range subjects {
		p.noise.learn(s)
		for _, output := range s.outputs {
			if _, has := p.outputs[s.tool.Name]; !has {
				p.outputs[s.tool.Name] = output
			}
			p.pool.Add(s.tool.Name, output)
		}
		for _, seen := range s.sightings {
			p.admit(seen)
		}
		s.outputs, s.sightings = nil, nil
	}
	return p.checkToolLimit()
}

func (p *Probe) report(done, more int) {
	if p.opts.Progress == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.progress.Pages = len(p.pages)
	p.progress.Done += done
	p.progress.Total += more
	p.opts.Progress(p.progress)
}
