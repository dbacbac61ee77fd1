package wire

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// These are the signs that what is on the shelf no longer holds.

// ticketLike matches what a server may have handed out for one connection.
var ticketLike = lang.Pattern(`[\w.~+-]{6,}`)

// ForgetCode has all code come from the servers once more.
func (p *Policy) ForgetCode() {
	p.shelf.mu.Lock()
	defer p.shelf.mu.Unlock()
	maps.DeleteFunc(p.shelf.answers, func(_ string, answers []*answer) bool { return len(answers) > 0 && answers[0].matter != data })
	clear(p.shelf.files)
}

// Distrust has all data come from the servers from now on. It is for a refusal that an old answer may have caused,
// and reports whether there were any until now.
func (p *Policy) Distrust() bool {
	s := p.shelf
	s.mu.Lock()
	defer s.mu.Unlock()
	trusted := !s.stale && s.hasData
	s.stale = s.stale || trusted
	return trusted
}

// AnswersLast reports whether nothing has shown yet that a server's answers are good only for a while.
func (p *Policy) AnswersLast() bool {
	p.shelf.mu.Lock()
	defer p.shelf.mu.Unlock()
	return !p.shelf.stale
}

// Connects takes note of the address of a socket or an event stream, or of a message with which a page opens one.
// What a server handed out for that may be good only once.
func (p *Policy) Connects(text string) {
	s := p.shelf
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, ticket := range ticketLike().FindAllString(text, -1) {
		if s.stale || !strings.ContainsAny(ticket, "0123456789") {
			continue
		}
		for _, answers := range s.answers {
			s.stale = s.stale || slices.ContainsFunc(answers, func(a *answer) bool {
				return a.matter == data && a.response != nil && bytes.Contains(a.response.Body, []byte(ticket))
			})
		}
	}
}
