package protocol

import (
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/org/webmcp-check/checks/record"
)

// graphQLSocket reads an operation of graphql-ws, or of subscriptions-transport-ws, which came before it.
type graphQLSocket struct {
	request *graphQLRequest
	id      any
	// resultType is the type of the message that carries a result.
	resultType string
}

type graphQLFrame struct {
	Type    string         `json:"type"`
	ID      any            `json:"id,omitempty"`
	Payload *graphQLAnswer `json:"payload,omitempty"`
}

func readGraphQLSocket(m *message) reading {
	frame := asObject(m.json)
	if !m.isSocket() || !frame.hasOnly("type", "id", "payload") {
		return nil
	}
	atEndpoint := graphQLAddress.MatchString(m.path + " " + m.header("Sec-WebSocket-Protocol"))
	switch kind := frame.text("type"); kind {
	case "connection_init":
		return single{plumbing(kind), encode(graphQLFrame{Type: "connection_ack"})}
	case "connection_terminate":
		return single{operation: plumbing(kind)}
	case "ping":
		if atEndpoint {
			return single{plumbing(kind), encode(graphQLFrame{Type: "pong"})}
		}
	case "pong", "complete", "stop":
		// On any other socket, {"type":"complete","id":"7"} may well complete a task.
		if atEndpoint {
			return single{operation: plumbing(kind)}
		}
	case "subscribe", "start":
		if request := readGraphQLRequest(asObject(frame["payload"]), atEndpoint); request != nil {
			return graphQLSocket{request, frame["id"], map[string]string{"subscribe": "next", "start": "data"}[kind]}
		}
	}
	return nil
}

func (g graphQLSocket) isSubscription() bool {
	return g.request.document != nil && g.request.document.operation.Operation == ast.Subscription
}

func (g graphQLSocket) operations() []record.Operation {
	operation := g.request.operation()
	if g.isSubscription() {
		operation.Kind = record.Plumbing
	}
	return []record.Operation{operation}
}

func (g graphQLSocket) acknowledgements() [][]byte {
	if g.isSubscription() {
		return nil
	}
	answer := g.request.answer()
	return [][]byte{encode(graphQLFrame{g.resultType, g.id, &answer}), encode(graphQLFrame{Type: "complete", ID: g.id})}
}
