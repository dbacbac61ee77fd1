package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

const (
	sentLimit = 500
	bodyLimit = 1 << 16
)

// Sending is an exchange with the request itself.
type Sending struct {
	record.Exchange
	Header http.Header
	Body   string
	Phase  wire.Phase
	// Stream is set when the answer is an event stream, and Recalled when it is data that a server gave before.
	Stream, Recalled bool
}

// gate is a tab's state with regard to what it sends.
type gate struct {
	phase wire.Phase
	// expected is the address of a load until its document is asked for. What the last document still sends until
	// then is no part of the load.
	expected string
	// load and page say which load the tab is in, call which of its calls, and label which control was pressed.
	load, call  int
	page, label string
	holdForms   bool
	// navigations says, of each address that the page set out for, whether it was by a GET form.
	navigations map[string]bool
	// submitted is set once a form has been, during the call.
	submitted bool
	// inquired is set once a call has made a read of its own.
	inquired bool
	// tainted are texts that get an inert element appended wherever scripts and data bring them.
	tainted []string
	sent    []*Sending
	// unanswered holds those of sent whose status is yet to come.
	unanswered map[proto.NetworkRequestID]*Sending
	// recorders wait for the servers' answers.
	recorders map[proto.NetworkRequestID]*recorder
}

func newGate() gate {
	return gate{
		navigations: map[string]bool{}, unanswered: map[proto.NetworkRequestID]*Sending{},
		recorders: map[proto.NetworkRequestID]*recorder{},
	}
}

func (g *gate) noteNavigation(address string, byForm bool) {
	address, _, _ = strings.Cut(address, "#")
	g.navigations[address] = byForm
}

func (g *gate) noteStatus(id proto.NetworkRequestID, status int, mimeType string) {
	if sending := g.unanswered[id]; sending != nil {
		sending.Status, sending.Stream = status, mimeType == "text/event-stream"
		delete(g.unanswered, id)
	}
}

// Enter says what the checker does from now on, and returns what it did until now.
func (t *Tab) Enter(phase wire.Phase) (before wire.Phase) {
	t.locked(func() { before, t.gate.phase = t.gate.phase, phase })
	return before
}

// SetLive says whether data must come from the servers, until the next visitor.
func (t *Tab) SetLive(live bool) { t.locked(func() { t.live = live }) }

// Inquired reports whether a call has made a read of its own since the last time it was asked.
func (t *Tab) Inquired() (inquired bool) {
	t.locked(func() { inquired, t.gate.inquired = t.gate.inquired, false })
	return inquired
}

// Sent returns what the page has sent, or tried to, since the last time it was asked.
func (t *Tab) Sent() (sent []Sending) {
	t.locked(func() {
		for _, sending := range t.gate.sent {
			sent = append(sent, *sending)
		}
		t.gate.sent = nil
	})
	return sent
}

type requestPaused struct {
	RequestID proto.FetchRequestID   `json:"requestId"`
	NetworkID proto.NetworkRequestID `json:"networkId"`
	FrameID   proto.PageFrameID      `json:"frameId"`
	Type      string                 `json:"resourceType"`
	Redirect  string                 `json:"redirectedRequestId"`
	Request   struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
		Body    []struct {
			Bytes []byte `json:"bytes"`
		} `json:"postDataEntries"`
	} `json:"request"`
	Status          int                       `json:"responseStatusCode"`
	Failure         string                    `json:"responseErrorReason"`
	ResponseHeaders []*proto.FetchHeaderEntry `json:"responseHeaders"`
}

func (p *requestPaused) request() *wire.Request {
	request := &wire.Request{Request: protocol.Request{Method: p.Request.Method, URL: p.Request.URL, Header: http.Header{}}, Type: p.Type}
	for name, value := range p.Request.Headers {
		request.Header.Set(name, value)
	}
	for _, part := range p.Request.Body {
		request.Body = append(request.Body, part.Bytes...)
	}
	return request
}

func (b *Browser) paused(p *requestPaused) {
	// A worker's own script has no id on the network.
	p.NetworkID = cmp.Or(p.NetworkID, proto.NetworkRequestID(p.RequestID))
	tab := b.frames[p.FrameID]
	if p.Status != 0 || p.Failure != "" {
		b.answered(tab, p)
		return
	}
	request := p.request()
	var prepare func()
	switch {
	case tab == nil || b.policy == nil:
	case tab.gate.holdForms && p.Type == "Document" && p.Redirect == "" && strings.Contains(request.URL, "?"):
		// The page tells why it navigates on another channel, which may be the slower one.
		prepare = func() {
			_, _ = tab.await(context.Background(), announcePatience, func() bool {
				_, told := tab.gate.navigations[request.URL]
				return told
			})
		}
	case b.policy.NeedsScripts(request):
		scripts := slices.Clone(tab.document.scripts)
		prepare = func() {
			ctx, cancel := context.WithTimeout(tab.broken, resourcePatience)
			defer cancel()
			b.policy.Learn(ctx, scripts)
		}
	}
	if prepare == nil {
		b.decide(tab, p, request)
		return
	}
	load := tab.gate.load
	go func() {
		prepare()
		tab.locked(func() {
			if tab.gate.load != load {
				b.decide(nil, p, request)
			} else {
				b.decide(tab, p, request)
			}
		})
	}()
}

// judge settles the fate of what a tab sends, and notes it. What no tab sends is part of no load and of no call.
func (b *Browser) judge(tab *Tab, request *wire.Request) (wire.Decision, *Sending) {
	if b.policy == nil {
		return wire.Decision{Exchange: record.Exchange{Fate: record.Blocked}}, nil
	}
	if tab == nil {
		return b.policy.Decide(request), nil
	}
	g := &tab.gate
	request.Phase, request.Load, request.Page, request.Label = g.phase, g.load, g.page, g.label
	// The answers to a long poll would only lead on to the next.
	request.Call, request.Loading, request.Live = g.call, tab.loading && !tab.visit.Onward, tab.live || slices.Contains(b.endless, record.Bare(request.URL))
	decision := b.policy.Decide(request)
	g.inquired = g.inquired || decision.Novel
	// A flood of reads must not crowd out a write.
	if limit := map[bool]int{true: sentLimit, false: 2 * sentLimit}[request.Method == http.MethodGet]; len(g.sent) >= limit {
		return decision, nil
	}
	sending := &Sending{decision.Exchange, request.Header, string(request.Body[:min(len(request.Body), bodyLimit)]), g.phase, false, decision.Recalled}
	g.sent = append(g.sent, sending)
	return decision, sending
}

func (b *Browser) decide(tab *Tab, p *requestPaused, request *wire.Request) {
	var tainted []string
	if tab != nil {
		g := &tab.gate
		request.Top = p.Type == "Document" && p.FrameID == tab.top
		if request.Named = request.Top && request.Method == http.MethodGet && g.expected != ""; request.Named {
			g.expected, g.phase = "", tab.visit.phase()
		}
		request.Form = g.holdForms && p.Type == "Document" && g.navigations[request.URL]
		tainted = g.taintFor(p)
		if !loadsCode(p.Type) {
			tab.gated[p.NetworkID] = true
			delete(tab.awaited, string(p.NetworkID))
		}
		defer tab.signal()
	}
	decision, sending := b.judge(tab, request)
	switch decision.Fate {
	case record.Passed:
		if sending != nil {
			tab.gate.unanswered[p.NetworkID] = sending
		}
		if decision.Record != nil {
			tab.gate.record(p, &decision)
		}
		if decision.Shelved == nil || !tab.mayFulfil(request) {
			b.post("", onward(p, nil, nil, tainted != nil || decision.Record != nil))
		} else {
			go func() { b.post("", onward(p, decision.Shelved(), tainted, tainted != nil)) }()
		}
	case record.Blocked:
		b.post("", proto.FetchFailRequest{RequestID: p.RequestID, ErrorReason: proto.NetworkErrorReasonBlockedByClient})
	default:
		go func() { b.post("", fulfilment(p, madeUp(request, decision.Answer()))) }()
	}
}

// told hears the page scripts: of a probe that ran, of a form that was submitted, or of a socket message that they keep
// back until it has been judged.
func (t *Tab) told(session proto.TargetSessionID, event *proto.RuntimeBindingCalled) {
	var message struct {
		ID                  int
		URL, Text, Protocol string
		Submitted           bool
		RanAt               string
	}
	if json.Unmarshal([]byte(event.Payload), &message) != nil {
		return
	}
	if message.RanAt != "" {
		t.scripting.ranProbe = t.scripting.ranProbe || t.browser.policy != nil && t.browser.policy.IsTrusted(message.RanAt)
		return
	}
	if message.Submitted {
		t.gate.submitted = true
		return
	}
	request := protocol.Request{Method: record.SocketMethod, URL: message.URL, Header: http.Header{}, Body: []byte(message.Text)}
	request.Header.Set("Sec-WebSocket-Protocol", message.Protocol)
	decision, _ := t.browser.judge(t, &wire.Request{Request: request})
	var answers []string
	if decision.Fate == record.Held {
		for _, answer := range protocol.Acknowledgements(&request) {
			answers = append(answers, string(answer))
		}
	}
	for _, r := range t.realms {
		if r.session == session && r.id == event.ExecutionContextID {
			t.browser.post(session, r.invocation("release", message.ID, decision.Fate == record.Passed, answers))
		}
	}
}
