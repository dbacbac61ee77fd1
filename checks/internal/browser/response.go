package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// taintFor returns the texts that get an inert element in the answer to a request.
func (g *gate) taintFor(p *requestPaused) []string {
	if p.Type == "Script" || p.Type == "XHR" || p.Type == "Fetch" {
		return g.tainted
	}
	return nil
}

func taint(response protocol.Response, texts []string) protocol.Response {
	if texts == nil || response.Status != http.StatusOK {
		return response
	}
	for _, text := range texts {
		response.Body = bytes.ReplaceAll(response.Body, []byte(text), []byte(text+record.InertElement))
	}
	response.Header = response.Header.Clone()
	response.Header.Set("Cache-Control", "no-store")
	return response
}

// answered handles a server's answer that is to be recorded or tainted. The lock is held.
func (b *Browser) answered(tab *Tab, p *requestPaused) {
	var recorder *recorder
	var texts []string
	if tab != nil {
		recorder, texts = tab.gate.recorders[p.NetworkID], tab.gate.taintFor(p)
	}
	go func() {
		response := headOf(p)
		wanted := recorder != nil && response != nil && (recorder.Keeps == nil || recorder.Keeps(response))
		if response != nil && (!wanted && texts == nil || !b.readBody(p, response)) {
			response, wanted = nil, false
		}
		var instead *protocol.Response
		if wanted {
			instead = recorder.keep(response)
		}
		if recorder != nil {
			tab.locked(func() { tab.gate.abandon(p.NetworkID) })
		}
		if texts != nil {
			instead = cmp.Or(instead, response)
		}
		b.post("", onward(p, instead, texts, false))
	}()
}

// onward answers a request in the server's place or, with no response, lets it go on.
func onward(p *requestPaused, response *protocol.Response, tainted []string, intercept bool) proto.Request {
	if response == nil {
		return proto.FetchContinueRequest{RequestID: p.RequestID, InterceptResponse: intercept}
	}
	return fulfilment(p, taint(*response, tainted))
}

// headOf returns an answer without its body, or nil for a failure or an event stream.
func headOf(p *requestPaused) *protocol.Response {
	response := &protocol.Response{Status: p.Status, Header: http.Header{}}
	for _, header := range p.ResponseHeaders {
		response.Header.Add(header.Name, header.Value)
	}
	if p.Status == 0 || strings.Contains(response.Header.Get("Content-Type"), "event-stream") && p.Request.Method == http.MethodGet {
		return nil
	}
	return response
}

// readBody completes an answer, and reports whether it could.
func (b *Browser) readBody(p *requestPaused, response *protocol.Response) bool {
	// The body comes decoded.
	for _, name := range []string{"Content-Length", "Content-Encoding", "Transfer-Encoding"} {
		response.Header.Del(name)
	}
	if response.Header.Get("Location") != "" && p.Status/100 == 3 {
		return true
	}
	ctx, cancel := context.WithTimeout(context.Background(), resourcePatience)
	defer cancel()
	var got proto.FetchGetResponseBodyResult
	if b.call(ctx, "", proto.FetchGetResponseBody{RequestID: p.RequestID}, &got) != nil {
		return false
	}
	if response.Body = []byte(got.Body); got.Base64Encoded {
		response.Body, _ = base64.StdEncoding.DecodeString(got.Body)
	}
	return true
}

// madeUp returns an answer that no server gave, in a form that any origin may read and nothing keeps.
func madeUp(request *wire.Request, response protocol.Response) protocol.Response {
	header := response.Header.Clone()
	if header == nil {
		header = http.Header{}
	}
	for name, value := range map[string]string{
		"Cache-Control":                    "no-store",
		"Access-Control-Max-Age":           "0",
		"Access-Control-Allow-Origin":      request.Header.Get("Origin"),
		"Access-Control-Allow-Credentials": "true",
		"Access-Control-Allow-Methods":     request.Header.Get("Access-Control-Request-Method"),
		"Access-Control-Allow-Headers":     request.Header.Get("Access-Control-Request-Headers"),
	} {
		if value != "" {
			header.Set(name, value)
		}
	}
	response.Header = header
	return response
}

// fulfilment answers a request in the server's place.
func fulfilment(p *requestPaused, response protocol.Response) proto.FetchFulfillRequest {
	reply := proto.FetchFulfillRequest{RequestID: p.RequestID, ResponseCode: response.Status, Body: append([]byte{}, response.Body...)}
	for name, values := range response.Header {
		for _, value := range values {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return reply
}
