package protocol

import "github.com/org/webmcp-check/checks/record"

// trpcSocket reads the messages of tRPC's wsLink, where "method" is the type of the procedure that "path" names.
type trpcSocket struct {
	calls []object
}

// trpcKinds can be trusted, because a server refuses a procedure that is called as another type.
var trpcKinds = map[string]record.OperationKind{
	"query":             record.Query,
	"mutation":          record.Mutation,
	"subscription":      record.Plumbing,
	"subscription.stop": record.Plumbing,
	"connectionParams":  record.Plumbing,
}

func readTRPCSocket(m *message) reading {
	elements, _ := asBatch(m.json)
	if !m.isSocket() || len(elements) == 0 {
		return nil
	}
	var found trpcSocket
	for _, element := range elements {
		call := asObject(element)
		method, params := call.text("method"), asObject(call["params"])
		isCall := params.text("path") != "" && params.hasOnly("path", "input", "lastEventId")
		isControl := !call.has("params") && (method == "subscription.stop" || method == "connectionParams")
		if trpcKinds[method] == "" || !isCall && !isControl {
			return nil
		}
		found.calls = append(found.calls, call)
	}
	return found
}

func (t trpcSocket) operations() (operations []record.Operation) {
	for _, call := range t.calls {
		method, params := call.text("method"), asObject(call["params"])
		if params == nil {
			operations = append(operations, plumbing(method))
			continue
		}
		input, _ := unwrapSuperJSON(params["input"])
		operations = append(operations,
			record.Operation{Name: shorten(params.text("path")), Kind: trpcKinds[method], Fields: fieldsOf(input)})
	}
	return operations
}

func (t trpcSocket) acknowledgements() (answers [][]byte) {
	for _, call := range t.calls {
		if trpcKinds[call.text("method")] != record.Plumbing {
			data := trpcData(asObject(call["params"])["input"])
			answers = append(answers, encode(trpcAnswer{call["id"], trpcResult{"data", data}}))
		}
	}
	return answers
}
