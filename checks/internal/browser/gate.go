package browser

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// Outgoing is a request or a socket message on its way out of the browser.
type Outgoing struct {
	// Method is empty for a socket message.
	Method, URL, Body string
	// Loading is set during a load that the checker started, and Form for a GET form's submission under HoldForms.
	Loading, Form bool
	// Beacon is set for a request whose answer no script can read.
	Beacon bool
	Fate   Fate
}

// Fate is what becomes of an Outgoing.
type Fate int

// A held request is answered with 200 and {}, and a blocked one fails. Neither leaves the browser.
const (
	Blocked Fate = iota
	Held
	Passed
)

// Policy decides the fate of everything that is sent. It must not wait.
type Policy func(*Outgoing) Fate

const (
	sentLimit = 500
	bodyLimit = 1 << 16
)

// gate is a tab's state with regard to what it sends.
type gate struct {
	// expecting is set from the start of a load until its document is asked for, and loading from then on. What the
	// last document still sends in between is not part of the load.
	expecting, loading bool
	holdForms          bool
	// navigations says, of each address that the page set out for, whether it was by a GET form.
	navigations map[string]bool
	// submitted is set once a form has been, during the call.
	submitted bool
	// tainted are texts that get an inert element appended wherever scripts and data bring them.
	tainted []string
	sent    []Outgoing
}

func (g *gate) noteNavigation(address string, byForm bool) {
	if g.navigations == nil {
		g.navigations = map[string]bool{}
	}
	address, _, _ = strings.Cut(address, "#")
	g.navigations[address] = byForm
}

// Sent returns what the page has sent, or tried to, since the last time it was asked.
func (t *Tab) Sent() (sent []Outgoing) {
	t.locked(func() { sent, t.gate.sent = t.gate.sent, nil })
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
		Body    string            `json:"postData"`
	} `json:"request"`
	Status          int                       `json:"responseStatusCode"`
	Failure         string                    `json:"responseErrorReason"`
	ResponseHeaders []*proto.FetchHeaderEntry `json:"responseHeaders"`
}

func (p *requestPaused) header(name string) string {
	for key, value := range p.Request.Headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

func (b *Browser) paused(p *requestPaused) {
	tab := b.frames[p.FrameID]
	switch {
	case p.Status != 0 || p.Failure != "":
		var texts []string
		if tab != nil {
			texts = tab.gate.tainted
		}
		go b.taint(p, texts)
	case tab != nil && tab.gate.holdForms && p.Type == "Document" && p.Redirect == "" && strings.Contains(p.Request.URL, "?"):
		// The page tells why it navigates on another channel, which may be the slower one.
		go func() {
			_, _ = tab.await(context.Background(), announcePatience, func() bool {
				_, told := tab.gate.navigations[p.Request.URL]
				return told
			})
			tab.locked(func() { b.decide(tab, p) })
		}()
	default:
		b.decide(tab, p)
	}
}

// judge settles the fate of what a tab sends, and records it. Without a tab, it is part of no load.
func (b *Browser) judge(tab *Tab, out *Outgoing) Fate {
	out.Loading = tab != nil && tab.gate.loading
	if b.policy != nil {
		out.Fate = b.policy(out)
	}
	// A flood of reads must not crowd out a write.
	if tab != nil && !out.Loading && (len(tab.gate.sent) < sentLimit || out.Method != http.MethodGet && len(tab.gate.sent) < 2*sentLimit) {
		out.Body = strings.Clone(out.Body[:min(len(out.Body), bodyLimit)])
		tab.gate.sent = append(tab.gate.sent, *out)
	}
	return out.Fate
}

func (b *Browser) decide(tab *Tab, p *requestPaused) {
	out := &Outgoing{Method: p.Request.Method, URL: p.Request.URL, Body: p.Request.Body, Beacon: p.Type == "Ping" || p.Type == "CSPViolationReport"}
	intercept := false
	if tab != nil {
		if p.Type == "Document" && p.FrameID == tab.top && tab.gate.expecting && out.Method == http.MethodGet {
			tab.gate.expecting, tab.gate.loading = false, true
		}
		out.Form = tab.gate.holdForms && p.Type == "Document" && tab.gate.navigations[out.URL]
		intercept = tab.gate.tainted != nil && (p.Type == "Script" || p.Type == "XHR" || p.Type == "Fetch")
		if !loadsCode(p.Type) {
			tab.gated[p.NetworkID] = true
			delete(tab.awaited, string(p.NetworkID))
		}
		defer tab.signal()
	}
	fate := b.judge(tab, out)
	// The server must not get to veto a request that it will never see.
	if asked := p.header("Access-Control-Request-Method"); fate == Passed && out.Method == http.MethodOptions && asked != "" {
		if b.policy(&Outgoing{Method: asked, URL: out.URL, Loading: out.Loading}) == Held {
			fate = Held
		}
	}
	switch fate {
	case Passed:
		b.post("", proto.FetchContinueRequest{RequestID: p.RequestID, InterceptResponse: intercept})
	case Held:
		b.post("", standInReply(p))
	case Blocked:
		b.post("", proto.FetchFailRequest{RequestID: p.RequestID, ErrorReason: proto.NetworkErrorReasonBlockedByClient})
	}
}

func standInReply(p *requestPaused) proto.FetchFulfillRequest {
	reply := proto.FetchFulfillRequest{RequestID: p.RequestID, ResponseCode: http.StatusOK, Body: []byte("{}")}
	for name, value := range map[string]string{
		"Content-Type":                     "application/json",
		"Cache-Control":                    "no-store",
		"Access-Control-Allow-Origin":      p.header("Origin"),
		"Access-Control-Allow-Credentials": "true",
		"Access-Control-Allow-Methods":     p.header("Access-Control-Request-Method"),
		"Access-Control-Allow-Headers":     p.header("Access-Control-Request-Headers"),
	} {
		if value != "" {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return reply
}

// taint appends the inert element to each of texts in a response.
func (b *Browser) taint(p *requestPaused, texts []string) {
	streams := slices.ContainsFunc(p.ResponseHeaders, func(h *proto.FetchHeaderEntry) bool { return strings.Contains(h.Value, "event-stream") })
	ctx, cancel := context.WithTimeout(context.Background(), resourcePatience)
	defer cancel()
	var got proto.FetchGetResponseBodyResult
	if p.Status != http.StatusOK || streams || b.call(ctx, "", proto.FetchGetResponseBody{RequestID: p.RequestID}, &got) != nil {
		b.post("", proto.FetchContinueRequest{RequestID: p.RequestID})
		return
	}
	body := []byte(got.Body)
	if got.Base64Encoded {
		body, _ = base64.StdEncoding.DecodeString(got.Body)
	}
	for _, text := range texts {
		body = bytes.ReplaceAll(body, []byte(text), []byte(text+InertElement))
	}
	headers := slices.DeleteFunc(p.ResponseHeaders, func(h *proto.FetchHeaderEntry) bool {
		return slices.Contains([]string{"content-length", "content-encoding", "cache-control"}, strings.ToLower(h.Name))
	})
	headers = append(headers, &proto.FetchHeaderEntry{Name: "Cache-Control", Value: "no-store"})
	b.post("", proto.FetchFulfillRequest{RequestID: p.RequestID, ResponseCode: p.Status, ResponseHeaders: headers, Body: body})
}

// told hears the page scripts: of a form that was submitted, or of a socket message that they keep back until it has been judged.
func (t *Tab) told(session proto.TargetSessionID, event *proto.RuntimeBindingCalled) {
	var message struct {
		ID        int
		URL, Text string
		Submitted bool
	}
	if json.Unmarshal([]byte(event.Payload), &message) != nil {
		return
	}
	if message.Submitted {
		t.gate.submitted = true
		return
	}
	fate := t.browser.judge(t, &Outgoing{URL: message.URL, Body: message.Text})
	for _, r := range t.realms {
		if r.session == session && r.id == event.ExecutionContextID {
			t.browser.post(session, r.invocation("release", message.ID, fate == Passed))
		}
	}
}
