package wire

import (
	"net/http"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// steered reports whether a probe may have chosen where a request goes or what it says. The probe's word shows that at
// any time, as when the page has stored it. Since a tool may cut or encode the word, so does any read during a probe's
// call that no page has made before.
func (p *Policy) steered(request *Request, operations []record.Operation) bool {
	if record.HoldsProbe(request.URL) || record.HoldsProbe(string(request.Body)) {
		return true
	}
	if request.Phase != Probing || !all(operations, record.Reading) && request.Method != http.MethodGet {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	_, known := p.asked[request.URL]
	return !known
}

// holdSteered answers as a server that knows no such record would. After a made-up success, a tool that looks its
// argument up before it uses it would seem to take any.
func holdSteered(request *Request, d *Decision) {
	response := protocol.Failure(http.StatusNotFound)
	if d.Navigation || request.Method == http.MethodOptions {
		// This status leaves the page as it is.
		response = protocol.Response{Status: http.StatusNoContent}
	}
	d.Fate, d.Answer = record.Held, constant(response)
}

// denies reports whether a request is one that gets a made-up refusal.
func denies(request *Request, d *Decision) bool {
	return request.Phase == Denying && request.Method != record.SocketMethod && !d.Navigation &&
		!all(d.Operations, record.Reading, record.NamedRead)
}

// deny uses 403, which clients neither repeat, as they do a 500, nor take for "already done", as they may a 404 or a 409.
func deny(d *Decision) {
	d.Fate, d.Answer = record.Denied, constant(protocol.Failure(http.StatusForbidden))
}
