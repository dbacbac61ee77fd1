package protocol

import "github.com/org/webmcp-check/checks/record"

// mcpMethod is one of the Model Context Protocol's own JSON-RPC methods.
type mcpMethod struct {
	kind record.OperationKind
	// list is the member of its result that a client requires to be an array.
	list string
}

// mcpMethods names each notification, because a site's own "notifications/clear" is a write.
var mcpMethods = map[string]mcpMethod{
	"initialize":                       {kind: record.Plumbing},
	"ping":                             {kind: record.Plumbing},
	"logging/setLevel":                 {kind: record.Plumbing},
	"resources/subscribe":              {kind: record.Plumbing},
	"resources/unsubscribe":            {kind: record.Plumbing},
	"notifications/initialized":        {kind: record.Plumbing},
	"notifications/cancelled":          {kind: record.Plumbing},
	"notifications/progress":           {kind: record.Plumbing},
	"notifications/message":            {kind: record.Plumbing},
	"notifications/roots/list_changed": {kind: record.Plumbing},
	"tools/list":                       {record.Query, "tools"},
	"prompts/list":                     {record.Query, "prompts"},
	"prompts/get":                      {record.Query, "messages"},
	"resources/list":                   {record.Query, "resources"},
	"resources/templates/list":         {record.Query, "resourceTemplates"},
	"resources/read":                   {record.Query, "contents"},
	"completion/complete":              {kind: record.Query},
	"tasks/list":                       {record.Query, "tasks"},
	"tasks/get":                        {kind: record.Query},
	"tasks/result":                     {kind: record.Query},
}

func mcpOperation(call object) (operation record.Operation, isMCP bool) {
	method, params := call.text("method"), asObject(call["params"])
	if method == "tools/call" && params.text("name") != "" {
		return record.Operation{Name: shorten(params.text("name")), Fields: fieldsOf(params["arguments"])}, true
	}
	if result := asObject(call["result"]); !call.has("method") && result.hasOnly() {
		return plumbing("pong"), true
	}
	known, found := mcpMethods[method]
	if !found {
		return operation, false
	}
	fields := fieldsOf(call["params"])
	if params != nil {
		fields = fieldsOf(params.without("_meta"))
	}
	// A site's own RPC may use these two words for something else, such as a ping that is sent to a person.
	if len(fields) > 0 && (method == "ping" || method == "initialize" && !params.has("protocolVersion")) {
		return operation, false
	}
	return record.Operation{Name: method, Kind: known.kind, Fields: fields}, true
}

type mcpContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type mcpToolResult struct {
	Content []mcpContent `json:"content"`
	// Structured is required of a tool that has an output schema.
	Structured map[string]any `json:"structuredContent"`
}

// mcpResult returns nil for a call that is not MCP's.
func mcpResult(call object) any {
	if _, isMCP := mcpOperation(call); !isMCP {
		return nil
	}
	method, params := call.text("method"), asObject(call["params"])
	switch method {
	case "tools/call":
		result := madeUpResult(params["arguments"])
		return mcpToolResult{[]mcpContent{{"text", string(encode(result))}}, result}
	case "initialize":
		return object{
			"protocolVersion": params.text("protocolVersion"),
			"capabilities":    object{"tools": object{}, "resources": object{}, "prompts": object{}},
			"serverInfo":      object{"name": "webmcp-check", "version": "0"},
		}
	case "completion/complete":
		return object{"completion": object{"values": []any{}}}
	}
	if list := mcpMethods[method].list; list != "" {
		return object{list: []any{}}
	}
	return object{}
}
