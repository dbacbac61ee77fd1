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
	// cookies gets the answer's Set-Cookie lines, which the browser tells of apart.
	cookies chan string
}

func (g *gate) record(p *requestPaused, decision *wire.Decision) {
	g.recorders[p.NetworkID] = &recorder{Decision: decision, cookies: make(chan string, 1)}
}

// abandon ends the wait for a request. A recorder that has had its answer keeps that.
func (g *gate) abandon(id proto.NetworkRequestID) {
	if waiting := g.recorders[id]; waiting != nil {
		delete(g.recorders, id)
		waiting.Record(nil)
	}
}

type rawHeaders struct {
	RequestID proto.NetworkRequestID `json:"requestId"`
	Headers   map[string]string      `json:"headers"`
}

func (g *gate) noteHeaders(e *rawHeaders) {
	if waiting := g.recorders[e.RequestID]; waiting != nil && len(waiting.cookies) == 0 {
		waiting.cookies <- cmp.Or(e.Headers["Set-Cookie"], e.Headers["set-cookie"])
	}
}

// keep hands on an answer with its cookies, and returns what the page is to get in its place, if anything.
func (r *recorder) keep(response *protocol.Response) *protocol.Response {
	if r.Instead != nil {
		r.Record(response)
		return r.Instead()
	}
	select {
	case lines := <-r.cookies:
		for line := range strings.Lines(lines) {
			response.Header.Add("Set-Cookie", strings.TrimSpace(line))
		}
	case <-time.After(announcePatience):
		// An answer from the browser's cache has no headers of its own to tell of.
	}
	r.Record(response)
	return nil
}
