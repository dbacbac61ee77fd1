package protocol

import (
	"bytes"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// tRPC reads a call of one procedure, or a batch: POST /trpc/cart.get,order.create?batch=1.
type tRPC struct {
	*message
	endpoint   string
	procedures []string
	// input is that of the only procedure or, in a batch, an object that has each one's under its position.
	input   any
	isBatch bool
}

type trpcAnswer struct {
	ID     any        `json:"id,omitempty"`
	Result trpcResult `json:"result"`
}

type trpcResult struct {
	Type string `json:"type,omitempty"`
	Data any    `json:"data,omitempty"`
}

var procedureList = regexp.MustCompile(`^[\pL_$][\pL\d_$.,:-]*$`)

func readTRPC(m *message) reading {
	if !m.is(http.MethodGet) && !m.is(http.MethodPost) || m.isNavigation() {
		return nil
	}
	cut := strings.LastIndexByte(m.path, '/')
	list := unescape(m.path[cut+1:])
	if cut < 0 || !procedureList.MatchString(list) {
		return nil
	}
	t := tRPC{m, m.path[:cut], strings.Split(list, ","), m.json, m.query.get("batch") == "1"}
	if m.is(http.MethodGet) {
		t.input = decode([]byte(m.query.get("input")))
		// Another parameter may ask for something that a procedure's name does not tell.
		if m.query.has("action") || m.query.has("op") {
			return nil
		}
	}
	mount := t.endpoint[strings.LastIndexByte(t.endpoint, '/')+1:]
	isMounted := strings.Contains(strings.ToLower(mount), "trpc")
	if !isMounted && m.header("Trpc-Accept") == "" && !t.hasBatchInput() {
		return nil
	}
	return t
}

func (t tRPC) hasBatchInput() bool {
	inputs := asObject(t.input)
	for key := range inputs {
		if position, err := strconv.Atoi(key); err != nil || position >= len(t.procedures) {
			return false
		}
	}
	return t.isBatch && inputs != nil
}

func (t tRPC) inputOf(position int) any {
	switch {
	case t.isBatch:
		return asObject(t.input)[strconv.Itoa(position)]
	case position == 0:
		return t.input
	}
	return nil
}

// unwrapSuperJSON takes a value out of {"json": …, "meta": …}.
func unwrapSuperJSON(input any) (value any, wrapped bool) {
	if envelope := asObject(input); envelope.has("json") && envelope.hasOnly("json", "meta") {
		return envelope["json"], true
	}
	return input, false
}

// operations gives a POST no kind, because a client may be set to send its queries by POST too.
func (t tRPC) operations() (operations []record.Operation) {
	path := foldPath(t.endpoint)
	if path == "" {
		path = "/"
	}
	for position, procedure := range t.procedures {
		input, _ := unwrapSuperJSON(t.inputOf(position))
		operation := record.Operation{Path: path, Name: shorten(procedure), Fields: fieldsOf(input)}
		if len(t.form) > 0 {
			operation.Fields = t.form.fields()
		}
		if t.is(http.MethodGet) {
			operation.Kind = record.Query
		}
		operations = append(operations, operation)
	}
	return operations
}

// trpcData is in superjson's envelope if the input was. A call without JSON input does not show whether the client has
// a transformer, so its data suits both.
func trpcData(input any) any {
	value, wrapped := unwrapSuperJSON(input)
	data := madeUpResult(value)
	switch {
	case wrapped:
		return object{"json": data}
	case input == nil:
		data["json"] = madeUpResult(nil)
	}
	return data
}

func (t tRPC) isStreamed() bool {
	return t.isBatch && strings.Contains(t.header("Trpc-Accept")+t.header("Accept"), "application/jsonl")
}

func (t tRPC) success() Response {
	if t.isStreamed() {
		return t.stream()
	}
	var answers []trpcAnswer
	for position := range t.procedures {
		answers = append(answers, trpcAnswer{Result: trpcResult{Data: trpcData(t.inputOf(position))}})
	}
	if t.isBatch {
		return respondJSON(answers)
	}
	return respondJSON(answers[0])
}

// stream answers httpBatchStreamLink with its first line alone. There [[value]] is a value with no parts to follow,
// and a transformer wraps the whole line.
func (t tRPC) stream() Response {
	head, transformed := object{}, false
	for position := range t.procedures {
		input, wrapped := unwrapSuperJSON(t.inputOf(position))
		head[strconv.Itoa(position)] = [][]trpcAnswer{{{Result: trpcResult{Data: madeUpResult(input)}}}}
		transformed = transformed || wrapped
	}
	if transformed {
		head = object{"json": head}
	}
	return respond("application/json", append(encode(head), '\n'))
}

func (t tRPC) replay(recorded Response) Response {
	// The first line of a stream is an object that has each answer under its position.
	line, _, _ := bytes.Cut(recorded.Body, []byte("\n"))
	head, _ := unwrapSuperJSON(decode(line))
	wasStreamed := asObject(head).has("0")
	switch {
	case !t.isStreamed() && !wasStreamed:
		return replayBatch(recorded, len(t.procedures), t.isBatch, t.success)
	case t.isStreamed() && len(asObject(head)) == len(t.procedures) && wasStreamed:
		return recorded
	case recorded.Status >= http.StatusBadRequest:
		return recorded
	}
	return t.success()
}
