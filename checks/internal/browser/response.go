package browser

import (
	"bytes"
	"context"
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// answered handles a server's answer that is to be recorded or tainted. The lock is held.
func (b *Browser) answered(tab *Tab, p *requestPaused) {
	var keep func(*protocol.Response)
	var texts []string
	if tab != nil {
		keep, texts = tab.gate.recorders[p.RequestID], tab.gate.tainted
		delete(tab.gate.recorders, p.RequestID)
	}
	go func() {
		response := b.responseOf(p)
		if keep != nil {
			keep(response)
		}
		if response == nil || texts == nil || response.Status != http.StatusOK {
			b.post("", proto.FetchContinueRequest{RequestID: p.RequestID})
			return
		}
		tainted := *response
		for _, text := range texts {
			tainted.Body = bytes.ReplaceAll(tainted.Body, []byte(text), []byte(text+record.InertElement))
		}
		b.post("", fulfilment(p, p.request(), tainted))
	}()
}

// responseOf returns a whole answer, or nil for a failure or a stream.
func (b *Browser) responseOf(p *requestPaused) *protocol.Response {
	response := &protocol.Response{Status: p.Status, Header: http.Header{}}
	for _, header := range p.ResponseHeaders {
		response.Header.Add(header.Name, header.Value)
	}
	if p.Status == 0 || strings.Contains(response.Header.Get("Content-Type"), "event-stream") && p.Request.Method == http.MethodGet {
		return nil
	}
	// The body comes decoded.
	response.Header.Del("Content-Length")
	response.Header.Del("Content-Encoding")
	if response.Header.Get("Location") != "" && p.Status/100 == 3 {
		return response
	}
	ctx, cancel := context.WithTimeout(context.Background(), resourcePatience)
	defer cancel()
	var got proto.FetchGetResponseBodyResult
	if b.call(ctx, "", proto.FetchGetResponseBody{RequestID: p.RequestID}, &got) != nil {
		return nil
	}
	if response.Body = []byte(got.Body); got.Base64Encoded {
		response.Body, _ = base64.StdEncoding.DecodeString(got.Body)
	}
	return response
}

// fulfilment answers a request in the server's place, in a way that any origin may read and nothing keeps.
func fulfilment(p *requestPaused, request *wire.Request, response protocol.Response) proto.FetchFulfillRequest {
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
	reply := proto.FetchFulfillRequest{RequestID: p.RequestID, ResponseCode: response.Status, Body: append([]byte{}, response.Body...)}
	for name, values := range header {
		for _, value := range values {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return reply
}
