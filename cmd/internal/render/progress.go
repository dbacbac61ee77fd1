package render

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

const (
	// progressTick is also the delay before the first line, so that a quick run shows none.
	progressTick = time.Second
	eraseLine    = "\r\x1b[K"
)

// Progress keeps one line of a terminal up to date while a run goes on.
type Progress struct {
	latest     atomic.Pointer[options.Progress]
	stop, done chan struct{}
}

// StartProgress shows progress on w until Stop. When w is not a terminal it writes nothing.
func StartProgress(w io.Writer, lang options.Lang) *Progress {
	if StyleOf(w).Width == 0 {
		w = io.Discard
	}
	return startProgress(w, voice(lang), time.Tick(progressTick))
}

func startProgress(w io.Writer, v voice, ticks <-chan time.Time) *Progress {
	p := &Progress{stop: make(chan struct{}), done: make(chan struct{})}
	p.Update(options.Progress{})
	go func() {
		defer close(p.done)
		for elapsed := time.Duration(0); ; {
			select {
			case <-ticks:
				elapsed += progressTick
				_, _ = fmt.Fprint(w, eraseLine, v.progress(*p.latest.Load()), " · ", elapsed)
			case <-p.stop:
				if elapsed > 0 {
					_, _ = io.WriteString(w, eraseLine)
				}
				return
			}
		}
	}()
	return p
}

// Update says how far the run is.
func (p *Progress) Update(progress options.Progress) { p.latest.Store(&progress) }

// Stop erases the line.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.done
}

func (v voice) progress(state options.Progress) string {
	pages := v.count(state.Pages, "page|pages", "página|páginas")
	switch {
	case state.Total > 0:
		return fmt.Sprintf("%s %d/%d · %s", v.Say("checking", "verificando"), state.Done, state.Total, pages)
	case state.Pages > 0:
		return v.Say("looking for tools", "procurando ferramentas") + " · " + pages
	}
	return v.Say("opening the site", "abrindo o site")
}
