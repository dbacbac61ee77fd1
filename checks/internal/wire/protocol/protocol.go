// Package protocol reads what a request does out of the protocol that it speaks, and makes up answers in that
// protocol's shape. It decides nothing about what may leave the browser.
//
// A Query or Plumbing operation is likely to be let through, so an adapter gives those kinds only to a message that has
// its protocol's exact shape. In doubt, an operation has no kind.
package protocol

import (
	"net/http"
	"sync"

	"github.com/org/webmcp-check/checks/record"
)

// Request is a request or, with Method record.SocketMethod, a socket message, whose URL is the socket's.
type Request struct {
	Method string
	URL    string
	Header http.Header
	Body   []byte
}

// Response is a server's answer, with its body decoded.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// adapters are tried in order, and each returns nil for a message that is not its protocol's. One whose shape is a
// special case of another's comes first: a tRPC socket message is also JSON-RPC.
var adapters = []func(*message) reading{
	readNextAction,
	readSvelteKit,
	readRemix,
	readSocketIO,
	readTRPC,
	readTRPCSocket,
	readJSONRPC,
	readGraphQL,
	readGraphQLSocket,
	readPhoenix,
	readActionCable,
	readSignalR,
	readSTOMP,
	readHeartbeat,
}

// reading is a message as one protocol understands it.
type reading interface {
	// operations returns at least one. Method is left empty, and so is a Path that is the message's.
	operations() []record.Operation
}

// answerer is a reading whose client expects more of a success than plain JSON.
type answerer interface{ success() Response }

// replayer is a reading whose answer has to match the request.
type replayer interface {
	replay(recorded Response) Response
}

// acknowledger is a reading of a socket message that may wait for an answer.
type acknowledger interface{ acknowledgements() [][]byte }

func read(m *message) reading {
	for _, adapter := range adapters {
		if found := adapter(m); found != nil {
			return found
		}
	}
	return plain{m}
}

// Reader knows one site's requests. The zero value works, and it is safe for concurrent use.
type Reader struct {
	// actionNames maps the id of a Next.js server action to its name.
	actionNames sync.Map
}

// Learn takes names from a script that a page loaded.
func (r *Reader) Learn(script []byte) {
	for id, name := range serverReferences(script) {
		r.actionNames.Store(id, name)
	}
}

// NeedsScripts reports whether the request carries an id whose name only Learn can give, and has not given yet. It
// stays true for an action that no script names, such as one that a server component hands to a form.
func (r *Reader) NeedsScripts(req *Request) bool {
	action, ok := readNextAction(parse(req)).(nextAction)
	if !ok {
		return false
	}
	_, known := r.actionNames.Load(action.id)
	return !known
}

// Operations returns at least one operation. Path is the URL's path with ids folded, no origin and no query.
func (r *Reader) Operations(req *Request) []record.Operation {
	m := parse(req)
	found := read(m)
	operations, path := found.operations(), foldPath(m.path)
	for i := range operations {
		operations[i].Method = m.method
		if operations[i].Path == "" {
			operations[i].Path = path
		}
	}
	if action, ok := found.(nextAction); ok {
		if name, known := r.actionNames.Load(action.id); known {
			operations[0].Name = name.(string)
		}
	}
	return operations
}

// Success is a made-up success in the shape of the request's protocol, which its client accepts without throwing.
func Success(req *Request) Response {
	m := parse(req)
	if found, ok := read(m).(answerer); ok {
		return found.success()
	}
	return plain{m}.success()
}

// Replay adapts a recorded answer of the same operations to this request. Where the recording cannot fit, as with a
// batch of another length, it returns Success.
func Replay(req *Request, recorded Response) Response {
	if found, ok := read(parse(req)).(replayer); ok {
		return found.replay(recorded)
	}
	return recorded
}

// Acknowledgements are what a server would send back for a held socket message that waits for an answer. GraphQL sends
// a result and then its end, and tRPC one message for each call of a batch.
func Acknowledgements(req *Request) [][]byte {
	m := parse(req)
	if found, ok := read(m).(acknowledger); ok && m.isSocket() {
		return found.acknowledgements()
	}
	return nil
}

// oneMessage is no message for an empty answer.
func oneMessage(answer []byte) [][]byte {
	if len(answer) == 0 {
		return nil
	}
	return [][]byte{answer}
}

// single is the reading of a message with one operation, and with a fixed answer or none.
type single struct {
	operation record.Operation
	answer    []byte
}

func (s single) operations() []record.Operation { return []record.Operation{s.operation} }
func (s single) acknowledgements() [][]byte     { return oneMessage(s.answer) }

func plumbing(name string) record.Operation {
	return record.Operation{Name: name, Kind: record.Plumbing}
}
