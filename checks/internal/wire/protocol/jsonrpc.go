package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

// jsonRPC reads JSON-RPC 2.0 and its forerunner, which has no "jsonrpc" member.
type jsonRPC struct {
	calls   []object
	isBatch bool
}

type rpcAnswer struct {
	Version string `json:"jsonrpc"`
	ID      any    `json:"id"`
	Result  any    `json:"result"`
}

func readJSONRPC(m *message) reading {
	if !m.is(http.MethodPost) && !m.isSocket() {
		return nil
	}
	elements, isBatch := asBatch(m.json)
	rpc := jsonRPC{isBatch: isBatch}
	for _, element := range elements {
		rpc.calls = append(rpc.calls, asObject(element))
	}
	// A server runs the valid calls of a batch whatever stands beside them.
	if !slices.ContainsFunc(rpc.calls, isRPC) {
		return nil
	}
	return rpc
}

func isRPC(call object) bool {
	if call.text("jsonrpc") != "" {
		return call.text("method") != "" || call.has("result") || call.has("error")
	}
	return isName(call.text("method")) && call.has("params") && call.hasOnly("method", "params", "id")
}

func (j jsonRPC) operations() (operations []record.Operation) {
	for _, call := range j.calls {
		operation, isMCP := mcpOperation(call)
		switch {
		case isMCP:
		case call.text("method") != "":
			operation = record.Operation{Name: shorten(call.text("method")), Fields: fieldsOf(call["params"])}
		default:
			operation = record.Operation{Fields: fieldsOf(call.without("jsonrpc", "id"))}
		}
		operations = append(operations, operation)
	}
	return operations
}

// answers has none for a notification, which is a call without an id.
func (j jsonRPC) answers() (answers []rpcAnswer) {
	for _, call := range j.calls {
		if call.text("method") == "" || !call.has("id") {
			continue
		}
		result := mcpResult(call)
		if result == nil {
			result = madeUpResult(call["params"])
		}
		answers = append(answers, rpcAnswer{"2.0", call["id"], result})
	}
	return answers
}

func (j jsonRPC) success() Response {
	if body := j.encodedAnswers(); body != nil {
		return respond("application/json", body)
	}
	// MCP's client takes 202 as the answer to a notification.
	if _, isMCP := mcpOperation(j.calls[0]); isMCP || !j.calls[0].has("method") {
		return Response{Status: http.StatusAccepted, Header: http.Header{}}
	}
	return Response{Status: http.StatusNoContent, Header: http.Header{}}
}

func (j jsonRPC) acknowledgements() [][]byte { return oneMessage(j.encodedAnswers()) }

func (j jsonRPC) encodedAnswers() []byte {
	switch answers := j.answers(); {
	case len(answers) == 0:
		return nil
	case j.isBatch:
		return encode(answers)
	default:
		return encode(answers[0])
	}
}

func (j jsonRPC) replay(recorded Response) Response {
	wanted, answers := j.answers(), recordedAnswers(recorded.Body)
	if len(wanted) == 0 || len(answers) == 0 {
		return recorded
	}
	if len(wanted) != len(answers) {
		return j.success()
	}
	// A server may answer a batch in any order. Clients count their ids up, so that order pairs answers with calls.
	slices.SortStableFunc(wanted, func(a, b rpcAnswer) int { return cmp.Compare(counterOf(a.ID), counterOf(b.ID)) })
	slices.SortStableFunc(answers, func(a, b object) int { return cmp.Compare(counterOf(a["id"]), counterOf(b["id"])) })
	for i := range answers {
		answers[i]["id"] = wanted[i].ID
	}
	if j.isBatch {
		return recorded.withJSON(answers)
	}
	return recorded.withJSON(answers[0])
}

// counterOf is 0 for an id that is no number.
func counterOf(id any) float64 {
	number, _ := json.Number(textOf(id)).Float64()
	return number
}

// recordedAnswers reads JSON, or the event stream that an MCP server may answer with.
func recordedAnswers(body []byte) (answers []object) {
	values := []any{decode(body)}
	if values[0] == nil {
		values = eventData(body)
	}
	for _, value := range values {
		elements, _ := asBatch(value)
		for _, element := range elements {
			if answer := asObject(element); answer.has("result") || answer.has("error") && answer.has("id") {
				answers = append(answers, answer)
			}
		}
	}
	return answers
}

func eventData(stream []byte) (values []any) {
	var data []byte
	for line := range bytes.Lines(stream) {
		if rest, found := bytes.CutPrefix(line, []byte("data:")); found {
			data = append(data, rest...)
		} else if len(bytes.TrimSpace(line)) == 0 && len(data) > 0 {
			values, data = append(values, decode(data)), nil
		}
	}
	return append(values, decode(data))
}
