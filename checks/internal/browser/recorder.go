package browser

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
)

// recorder waits for a server's answer.
type recorder struct {
	*wire.Decision
	// cookies gets the answer's Set-Cookie lines, which the browser tells of apart. It is nil for code.
	cookies chan string
}

func (g *gate) record(p *requestPaused, decision *wire.Decision) {
	g.recorders[p.RequestID] = &recorder{Decision: decision}
	if decision.Data {
		g.cookies[p.NetworkID] = make(chan string, 1)
		g.recorders[p.RequestID].cookies = g.cookies[p.NetworkID]
	}
}

type rawHeaders struct {
	RequestID proto.NetworkRequestID `json:"requestId"`
	Headers   map[string]string      `json:"headers"`
}

func (g *gate) noteHeaders(e *rawHeaders) {
	if waiting := g.cookies[e.RequestID]; waiting != nil {
		delete(g.cookies, e.RequestID)
		waiting <- cmp.Or(e.Headers["Set-Cookie"], e.Headers["set-cookie"])
	}
}

func (r *recorder) keep(response *protocol.Response) {
	// An answer from the browser's cache has no headers of its own to tell of.
	const patience = 250 * time.Millisecond
	if r.cookies != nil {
		select {
		case lines := <-r.cookies:
			for line := range strings.Lines(lines) {
				response.Header.Add("Set-Cookie", strings.TrimSpace(line))
			}
		case <-time.After(patience):
		}
	}
	r.Record(response)
}
