package wire

import (
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// No test opens a connection: the policy only decides.
const own, api, stranger = "https://shop.example", "https://api.example", "https://ads.example"

// policyOf returns the policy of a shop whose sources have a few routes.
func policyOf(config Config) *Policy {
	config.Entry = "https://shop.example:443/"
	config.IsPage = func(address string) bool {
		return slices.Contains([]string{"/reset-password", "/catalog"}, record.Bare(record.PathOf(address)))
	}
	return NewPolicy(config)
}

// requestOf reads "METHOD ADDRESS [BODY]" as a script's live request on the first load of the entry page. A path is the shop's.
func requestOf(phase Phase, line string) *Request {
	words := append(strings.SplitN(line, " ", 3), "")
	request := &Request{Phase: phase, Load: 1, Page: own + "/", Type: "Fetch", Live: true}
	request.Request = protocol.Request{Method: words[0], URL: words[1], Header: http.Header{}, Body: []byte(words[2])}
	if strings.HasPrefix(request.URL, "/") {
		request.URL = own + request.URL
	}
	switch {
	case request.Method == record.SocketMethod:
		request.URL, request.Type = strings.Replace(request.URL, "http", "ws", 1), ""
	case strings.IndexAny(words[2], "{[") == 0:
		request.Header.Set("Content-Type", "application/json")
	case words[2] != "":
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	return request
}

func rpc(method string) string {
	return `POST /rpc {"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{"year":2030}}`
}
