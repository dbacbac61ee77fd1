package protocol

import (
	"net/http"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// request reads "POST /path", header lines, an empty line and a body.
func request(text string) *Request {
	head, body, _ := strings.Cut(text, "\n\n")
	lines := strings.Split(head, "\n")
	method, target, _ := strings.Cut(lines[0], " ")
	req := &Request{Method: method, URL: "http://shop.test" + target, Header: http.Header{}, Body: []byte(body)}
	for _, line := range lines[1:] {
		name, value, _ := strings.Cut(line, ": ")
		req.Header.Add(name, value)
	}
	return req
}

func describe(operations []record.Operation) string {
	var lines []string
	for _, operation := range operations {
		line := operation.String()
		if operation.Kind != "" {
			line += " [" + string(operation.Kind) + "]"
		}
		for _, field := range operation.Fields {
			line += " " + field.Name + "=" + field.Value
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

// operationCases are the edges that real clients do not show. Their ordinary requests are in testdata.
var operationCases = []struct{ name, request, want string }{
	{"ids are folded", "POST /api/invoices/inv_8f3k2/void", "POST /api/invoices/:id/void"},
	{"an act beside an id stays", "POST /v1/jobs/7:cancel/refund-4100/9.json",
		"POST /v1/jobs/:id:cancel/refund-:id/:id.json"},
	{"a broken escape", "GET /sale/50%?q=5%;x", "GET /sale/50% q=5%;x"},
	{"nested members", "PUT /me\n\n" + `{"address":{"street":"Elm"},"tags":[],"age":1e2,"bio":null}`,
		"PUT /me age=1e2 bio=null tags=[] address.street=Elm"},
	{"a form", "POST /me\n\naddress%5Bstreet%5D=Elm+Row&tags[]=a", "POST /me address.street=Elm Row tags=a"},
	{"op", "POST /api\n\n" + `{"op":"setEmail","email":"a@b.co"}`, "POST /api setEmail email=a@b.co"},
	{"free text", "POST /api\n\n" + `{"action":"call the bank"}`, "POST /api action=call the bank"},
	{"a record's type", "POST /api/contacts\n\n" + `{"type":"person"}`, "POST /api/contacts type=person"},
	{"a file's type", "POST /upload\n\n" + `{"type":"image/png"}`, "POST /upload type=image/png"},
	{"a command's type", "POST /api/commands\n\n" + `{"type":"deleteAccount"}`, "POST /api/commands deleteAccount"},
	{"a type at one address", "POST /api\n\n" + `{"type":"erase"}`, "POST /api erase"},
	{"a GET's action", "GET /post.php?post=7&action=trash&type=page", "GET /post.php trash post=7 type=page"},
	{"a repeated action", "GET /?action=view&action=trash", "GET / view,trash"},
	{"names in query and body", "POST /ajax?action=shop\n\nop=refund", "POST /ajax shop,refund"},
	{"a list of commands", "POST /api\n\n" + `[{"op":"get"},{"op":"erase"},7]`,
		"POST /api get; POST /api erase; POST /api 0=7"},

	{"override in a form", "POST /posts/7\n\n_method=delete", "DELETE /posts/:id"},
	{"override of a GET", "GET /posts/7?_method=DELETE", "DELETE /posts/:id"},
	{"override in a header", "POST /posts/7\nX-HTTP-Method: PATCH", "PATCH /posts/:id"},
	{"override to a read", "POST /posts\nX-HTTP-Method-Override: GET", "GET /posts"},
	{"a writing override wins", "POST /posts?_method=GET\nX-Method-Override: PUT", "PUT /posts"},
	{"a DELETE stays one", "DELETE /posts?_method=GET", "DELETE /posts"},

	{"RPC notification", "POST /rpc\n\n" + `{"jsonrpc":"2.0","method":"erase","params":[7]}`, "POST /rpc erase 0=7"},
	{"RPC names are exact", "POST /rpc\n\n" + `{"jsonrpc":"2.0","method":"erase","Method":"ping"}`, "POST /rpc erase"},
	{"RPC 1.0", "POST /rpc\n\n" + `{"id":1,"method":"erase","params":[]}`, "POST /rpc erase"},
	{"a payment's method", "POST /pay\n\n" + `{"id":1,"method":"card"}`, "POST /pay id=1 method=card"},
	{"a site's notifications", "POST /rpc\n\n" + `{"jsonrpc":"2.0","method":"notifications/clear"}`,
		"POST /rpc notifications/clear"},
	{"a ping to a person", "POST /rpc\n\n" + `{"jsonrpc":"2.0","id":1,"method":"ping","params":["ana"]}`,
		"POST /rpc ping 0=ana"},
	{"a batch with a stray element", "POST /rpc\n\n" + `[{"jsonrpc":"2.0","method":"ping"},{"x":1}]`,
		"POST /rpc ping [plumbing]; POST /rpc x=1"},

	{"root fields show", "POST /g\n\n" + `{"query":"mutation M { a: deleteAccount ...F } fragment F on M { pay ...F }"}`,
		"POST /g M:deleteAccount,pay [mutation]"},
	{"literal arguments", "POST /g\n\n" + `{"query":"mutation { setRole(to: {role: ADMIN}) }"}`,
		"POST /g setRole [mutation] to.role=ADMIN"},
	{"operationName chooses", "POST /g\n\n" + `{"query":"query A { a } mutation B { b }","operationName":"A"}`,
		"POST /g A [query]"},
	{"no name chooses", "POST /g\n\n" + `{"query":"query A { a } mutation B { b } mutation C { c }"}`,
		"POST /g B:b,c [mutation]"},
	{"a name used twice", "POST /g\n\n" + `{"query":"query A { a } mutation A { b }","operationName":"A"}`,
		"POST /g A:b [mutation]"},
	{"a saved query", "POST /saved\n\n" + `{"query":"{ a }","title":"Mine"}`, "POST /saved query={ a } title=Mine"},
	{"a query saved by id", "POST /saved\n\n" + `{"query":"{ a }","id":"7"}`, "POST /saved id=7 query={ a }"},
	{"a query that is put", "PUT /saved\n\n" + `{"query":"{ a }"}`, "PUT /saved query={ a }"},
	{"a search", "POST /search\n\n" + `{"query":"lamp"}`, "POST /search query=lamp"},
	{"a mutation by GET", "GET /g?query=mutation{erase}&v=2", "GET /g erase [mutation]"},
	{"a repeated document", "GET /g?query=mutation{erase}&query={a}", "GET /g erase [mutation]"},
	{"a bare document", "POST /g\nContent-Type: application/graphql; charset=utf-8\n\n{ a b }", "POST /g a,b [query]"},
	{"an action beside a query", "GET /g?query={a}&action=trash", "GET /g trash query={a}"},
	{"Relay's persisted query", "POST /graphql\n\n" + `{"doc_id":"42","variables":{"a":1}}`, "POST /graphql 42 a=1"},

	{"tRPC at any address", "POST /api/a.get,b.erase?batch=1\n\n" + `{"1":{"id":7}}`,
		"POST /api a.get; POST /api b.erase id=7"},
	{"a page about tRPC", "GET /docs/trpc/intro\nAccept: text/html", "GET /docs/trpc/intro"},
	{"a batch that is not tRPC", "POST /api/import?batch=1\n\n" + `{"rows":1}`, "POST /api/import rows=1"},

	{"Engine.IO 3", "POST /socket.io/?EIO=3&transport=polling\n\n" + `1:212:42["a","😀"]7:42["b"]`,
		"POST /socket.io/ ping [plumbing]; POST /socket.io/ a 0=😀; POST /socket.io/ b"},
	{"an attachment is no ping", "SOCKET /socket.io/?EIO=4&transport=websocket\n\n2\xff", "SOCKET /socket.io/"},
	{"an id in an event", "SOCKET /s/?EIO=4&transport=websocket\n\n" + `42["board/17/rename"]`,
		"SOCKET /s/ board/:id/rename"},
	{"Vite's ping", "SOCKET /?token=a\n\n" + `{"type":"ping"}`, "SOCKET / ping [plumbing]"},
	{"Vite's event", "SOCKET /\n\n" + `{"type":"custom","event":"vite:invalidate","data":{}}`,
		"SOCKET / vite:invalidate [plumbing]"},
	{"LiveView", "SOCKET /live\n\n" + `["4","5","lv:a","event",{"type":"form","event":"save","value":"user[name]=Ana"}]`,
		"SOCKET /live save user.name=Ana"},
	{"Pusher", "SOCKET /app/key\n\n" + `{"event":"pusher:ping","data":{}}`, "SOCKET /app/key pusher:ping [plumbing]"},
	{"a bare ping", "SOCKET /ws\n\nPING", "SOCKET /ws ping [plumbing]"},
	{"a timed ping", "SOCKET /ws\n\n" + `{"type":"ping","ts":1}`, "SOCKET /ws ping [plumbing]"},
	{"a ping with a recipient", "SOCKET /ws\n\n" + `{"type":"ping","user":"ana"}`, "SOCKET /ws ping user=ana"},
	{"a task is completed", "SOCKET /ws\n\n" + `{"type":"complete","id":"7"}`, "SOCKET /ws complete id=7"},
	{"a socket's query is no argument", "SOCKET /ws?action=x&_method=PUT\n\nhello", "SOCKET /ws 0=hello"},
	{"a SEND behind a SUBSCRIBE", "SOCKET /ws\n\nSUBSCRIBE\nid:0\n\n\x00SEND\ndestination:/app/erase\n\n\x00",
		"SOCKET /ws SUBSCRIBE [plumbing]; SOCKET /ws /app/erase"},
}

func TestOperations(t *testing.T) {
	for _, test := range operationCases {
		t.Run(test.name, func(t *testing.T) {
			if got := describe(new(Reader).Operations(request(test.request))); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}
