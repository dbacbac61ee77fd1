package protocol

import (
	"bytes"
	"net/http"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// signalR reads the JSON hub protocol of ASP.NET Core, on a socket or in the POSTs of its other transports.
type signalR struct {
	frames []object
}

type signalRCompletion struct {
	Type         int    `json:"type"`
	InvocationID string `json:"invocationId"`
	Result       any    `json:"result,omitempty"`
}

const recordSeparator = "\x1e"

// signalRPlumbing goes by a message's "type". An invocation is 1, and one that asks for a stream is 4.
var signalRPlumbing = map[string]string{"5": "cancel", "6": "ping", "7": "close", "8": "ack", "9": "sequence"}

func readSignalR(m *message) reading {
	if !m.isSocket() && !m.is(http.MethodPost) {
		return nil
	}
	if len(m.Body) == 0 && strings.HasSuffix(m.path, "/negotiate") && m.query.has("negotiateVersion") {
		return signalRNegotiation{single{operation: plumbing("negotiate")}}
	}
	body, terminated := bytes.CutSuffix(m.Body, []byte(recordSeparator))
	if !terminated {
		return nil
	}
	var found signalR
	for text := range bytes.SplitSeq(body, []byte(recordSeparator)) {
		frame := asObject(decode(text))
		if !frame.has("type") && !isSignalRHandshake(frame) {
			return nil
		}
		found.frames = append(found.frames, frame)
	}
	return found
}

// signalRNegotiation is the POST that comes before a connection.
type signalRNegotiation struct{ single }

func (signalRNegotiation) success() Response {
	return respond("application/json", []byte(`{"negotiateVersion":1,"connectionId":"1","connectionToken":"1",`+
		`"availableTransports":[{"transport":"WebSockets","transferFormats":["Text","Binary"]}]}`))
}

func isSignalRHandshake(frame object) bool {
	return frame.has("protocol") && frame.hasOnly("protocol", "version")
}

func (s signalR) operations() (operations []record.Operation) {
	for _, frame := range s.frames {
		arguments, _ := frame["arguments"].([]any)
		operation := record.Operation{Name: shorten(frame.text("target")), Fields: fieldsOf(soleArgument(arguments))}
		if isSignalRHandshake(frame) {
			operation = plumbing("handshake")
		} else if name := signalRPlumbing[textOf(frame["type"])]; name != "" {
			operation = plumbing(name)
		}
		operations = append(operations, operation)
	}
	return operations
}

func (s signalR) acknowledgements() [][]byte {
	var answer []byte
	for _, frame := range s.frames {
		completion := signalRCompletion{Type: 3, InvocationID: frame.text("invocationId")}
		switch {
		case isSignalRHandshake(frame):
			answer = append(answer, "{}"+recordSeparator...)
		case frame.has("target") && completion.InvocationID != "":
			if textOf(frame["type"]) == "1" {
				completion.Result = madeUpResult(nil)
			}
			answer = append(append(answer, encode(completion)...), recordSeparator...)
		}
	}
	return oneMessage(answer)
}
