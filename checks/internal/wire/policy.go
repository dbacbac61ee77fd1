// Package wire stands between the browser and the servers. It reads a request as operations, decides what may leave,
// and answers the rest from recordings or with a made-up success.
package wire

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// Config is what the policy depends on.
type Config struct {
	// Entry is the site's address, and Trusted are the other origins that count as its own.
	Entry   string
	Trusted []string
	// Reads are the config's entries.
	Reads                []string
	AllowWrites, Offline bool
	// OwnServer is set when the checker serves the site itself.
	OwnServer bool
	// IsPage reports whether a route or a file in the sources says that an address is a page.
	IsPage func(address string) bool
	// Fetch gets one of the site's scripts.
	Fetch func(ctx context.Context, address string) ([]byte, error)
}

// Phase is what the checker is doing while a page sends something.
type Phase int

// The phases.
const (
	// Idle is all the time in which nothing else is under way, the rest of a load's timers included.
	Idle Phase = iota
	// Arriving is the first two seconds of a load, by the page's clock.
	Arriving
	// SettingUp is the config's setup, and SettingUpAgain the same steps on a later load.
	SettingUp
	SettingUpAgain
	// Calling is a call of a tool.
	Calling
	// Searching is a click that may bring more tools, and Comparing one that may do what a tool does.
	Searching
	Comparing
	// Probing is a call with a probe for an argument, and Denying one whose writes are refused.
	Probing
	Denying
)

func (p Phase) inCall() bool { return p == Calling || p == Probing || p == Denying }

// Request is a request or a socket message on its way out of the browser.
type Request struct {
	protocol.Request
	Phase Phase
	// Load counts the loads of the run and Call the calls since, and Page is the address of this load.
	Load, Call int
	Page       string
	// Type is the browser's name for what is asked for, such as Document, Fetch or Script.
	Type string
	// Named is set for the document of an address that the checker chose, and Top for any of the top frame.
	Named, Top bool
	// Form is set for the submission of a GET form that counts as a write.
	Form bool
	// Label is that of the control that was pressed, while Searching or Comparing.
	Label string
	// Loading is set until the page has come to rest, and Live when data must come from the servers.
	Loading, Live bool
}

// Decision is what becomes of a Request.
type Decision struct {
	record.Exchange
	// Answer gives the answer to a request that is held or replayed. It may wait for a recording that is being made.
	Answer func() protocol.Response
	// Record, if set, wants the server's answer, or nil when there is none to keep.
	Record func(*protocol.Response)
	// Keeps, if set, says by the head of the answer whether Record wants it.
	Keeps func(*protocol.Response) bool
	// Instead, if set, gives what the page is to get once Record has had the answer, or nil for the answer itself.
	Instead func() *protocol.Response
	// Shelved, if set, gives the server's earlier answer to a read that passes, or nil if it must be asked after all.
	// It may wait. Recalled is set when that answer is data.
	Shelved  func() *protocol.Response
	Recalled bool
	// Novel is set for a read that no page has made but in a call, or that a call keeps repeating. Unless it is Live, it is held.
	Novel bool
}

// Policy decides what may leave the browser. It is safe for concurrent use.
type Policy struct {
	Scope
	config Config
	reader protocol.Reader
	shelf  *shelf

	mu         sync.Mutex
	recordings map[string][]*recording
	// asked holds the addresses that pages have read by themselves, and learnt the scripts that the reader has seen.
	asked  map[string]bool
	learnt sync.Map
}

// NewPolicy returns the policy for one run.
func NewPolicy(config Config) *Policy {
	p := &Policy{config: config, shelf: newShelf(), recordings: map[string][]*recording{}, asked: map[string]bool{}}
	p.trusted = config.Trusted
	p.Settle(config.Entry)
	return p
}

// NeedsScripts reports whether Learn must come before a request can be read.
func (p *Policy) NeedsScripts(request *Request) bool { return p.reader.NeedsScripts(&request.Request) }

// Learn takes the names of operations from a page's scripts.
func (p *Policy) Learn(ctx context.Context, scripts []string) {
	for _, address := range scripts {
		once, _ := p.learnt.LoadOrStore(address, new(sync.Once))
		once.(*sync.Once).Do(func() {
			if text, err := p.Fetch(ctx, address); err == nil {
				p.reader.Learn(text)
			}
		})
	}
}

// Decide settles what becomes of a request. It never waits for a server.
func (p *Policy) Decide(request *Request) Decision {
	d := Decision{Exchange: record.Exchange{
		Method: request.Method, URL: request.URL, Fate: record.Passed, Stranger: p.IsStranger(request.URL),
		Navigation: request.Type == "Document", Beacon: request.Type == "Ping" || request.Type == "CSPViolationReport",
	}}
	d.Data = d.Navigation || request.Type == "Fetch" || request.Type == "XHR" || request.Method == record.SocketMethod
	if request.Method != record.SocketMethod && !strings.HasPrefix(request.URL, "http") {
		d.Fate, d.Status = record.Blocked, record.Unreachable
		return d
	}
	d.Operations = p.operationsOf(request)
	if request.Method == record.SocketMethod && request.Phase == Arriving {
		p.Connects(string(request.Body))
	}
	switch {
	case p.steered(request, d.Operations):
		holdSteered(request, &d)
	case p.config.Offline && !p.IsTrusted(request.URL):
		d.Fate, d.Status = record.Blocked, record.Unreachable
	case request.Method == http.MethodOptions:
		p.preflight(request, &d)
	case all(d.Operations, record.Reading):
		p.read(request, &d)
		p.shelve(request, &d)
	case denies(request, &d):
		deny(&d)
	default:
		p.write(request, &d)
	}
	return d
}

func all(operations []record.Operation, natures ...record.Nature) bool {
	return !slices.ContainsFunc(operations, func(o record.Operation) bool { return !slices.Contains(natures, o.Nature) })
}

// preflight lets the server answer only where it may also get the request: it must not veto one that it never sees.
func (p *Policy) preflight(request *Request, d *Decision) {
	asked := request.Header.Get("Access-Control-Request-Method")
	if asked != "" && asked != http.MethodGet && !p.letsThrough(request) {
		d.Fate, d.Answer = record.Held, constant(protocol.Response{Status: http.StatusNoContent})
	}
}

// read lets a read through, unless a click of the checker's own led to it and nothing shows that it is harmless.
func (p *Policy) read(request *Request, d *Decision) {
	p.mu.Lock()
	defer p.mu.Unlock()
	clicked := request.Phase == Searching || request.Phase == Comparing
	switch {
	case !clicked:
		p.asked[request.URL] = p.asked[request.URL] || request.Phase == Arriving
	case d.Navigation && request.Top && (request.Phase == Comparing || !p.IsOwn(request.URL) || !p.MayFollow(&Link{URL: request.URL, Label: request.Label})):
		// This status leaves the page as it is.
		d.Fate, d.Answer = record.Held, constant(protocol.Response{Status: http.StatusNoContent})
	case request.Phase == Comparing && request.Method == http.MethodGet && d.Data && !p.config.OwnServer && !p.asked[request.URL]:
		d.Fate, d.Answer = record.Held, constant(protocol.Success(&request.Request))
	}
}

// letsThrough reports whether anything at all may be sent now.
func (p *Policy) letsThrough(request *Request) bool {
	return p.IsTrusted(request.URL) && (request.Phase == SettingUp || request.Phase == Calling && p.config.AllowWrites)
}

func (p *Policy) write(request *Request, d *Decision) {
	socket := request.Method == record.SocketMethod
	// A folder's files cannot be written to, and a form may lead to more tools.
	harmless := p.config.OwnServer && request.Method == http.MethodGet && p.IsOwn(request.URL) && p.config.IsPage(request.URL)
	visiting := (request.Phase == Arriving || request.Phase == SettingUpAgain) && p.IsTrusted(request.URL) &&
		all(d.Operations, record.Reading, record.NamedRead, record.Unnamed, record.NamedWrite)
	switch {
	case harmless, visiting && request.Phase == Arriving && p.config.AllowWrites:
	case p.letsThrough(request):
		if request.Phase == SettingUp && !socket {
			d.Record = p.startRecording(request, d.Operations)
		}
	case visiting && socket:
		// A new socket needs its greeting each time, but what names a write is sent once.
		if !all(d.Operations, record.Reading, record.NamedRead, record.Unnamed) && p.repeats(request, d.Operations) {
			d.Fate = record.Held
		}
	case socket:
		d.Fate = record.Held
	default:
		p.replay(request, d, visiting)
	}
}

func constant(response protocol.Response) func() protocol.Response {
	return func() protocol.Response { return response }
}
