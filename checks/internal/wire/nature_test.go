package wire

import (
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestNatures(t *testing.T) {
	for want, requests := range map[record.Nature][]string{
		record.Reading: {
			"GET /orders/9", "HEAD /orders/9", "GET /api/orders?status=cancelled", "GET /search?q=refund", "GET /icons/trash.svg",
			"GET /js/delete-account.js", "GET /data/refund.json", "GET /blog/how-to-delete-a-file", "GET /reset-password",
			"GET /orders?sort=date&order=desc", "GET /posts/3?action=view", "GET /",
			`POST /graphql {"query":"{ orders { id } }"}`,
		},
		record.NamedRead: {"POST /api/search", "POST /api/orders/preview", "POST /api/shipping/quote", rpc("orders.list"), rpc("getUser")},
		record.Unnamed:   {"POST /api/orders", "POST /", rpc("reports.revenue"), "SOCKET /live {}", "GET /refund/1", "GET /refund-policy"},
		record.NamedWrite: {
			"GET /orders/7/refund", "GET /orders/7/refund.json", "GET /posts?id=3&action=trash", "GET /?add-to-cart=7", "GET /logout",
			"GET /api/deleteUser?id=7", "GET /catalog?action=delete", "GET /pedidos/7/cancelar",
			"POST /api/invoices/7/void", "POST /api/search/delete", rpc("orders.cancel"),
			`POST /api/search {"action":"delete"}`, `SOCKET /socket.io/?EIO=4&transport=websocket 42["order:cancel",{"id":7}]`,
		},
		record.Writing: {
			"PUT /api/search", "PATCH /api/me", "DELETE /api/orders/7", "GET /orders/7?_method=DELETE", "POST /orders/7 _method=patch",
			`POST /graphql {"query":"mutation { search }"}`,
		},
	} {
		for _, request := range requests {
			if got := policyOf(Config{}).Decide(requestOf(Calling, request)).Operations; len(got) != 1 || got[0].Nature != want {
				t.Errorf("%s is %+v, want %s", request, got, want)
			}
		}
	}
}

func TestAPageThatTheUserNamedIsOpened(t *testing.T) {
	request := requestOf(Idle, "GET /orders/7/refund")
	request.Type, request.Named = "Document", true
	if got := policyOf(Config{}).Decide(request).Fate; got != record.Passed {
		t.Errorf("it is %s", got)
	}
}

func TestOperationsNameOnlyOtherOrigins(t *testing.T) {
	for request, want := range map[string]string{
		"POST /api/invoices/7/void?n=1": "POST /api/invoices/:id/void",
		"DELETE " + api + "/orders/7":   "DELETE https://api.example/orders/:id",
		rpc("reports.revenue"):          "POST /rpc reports.revenue",
	} {
		if got := policyOf(Config{Trusted: []string{api}}).Decide(requestOf(Calling, request)).Operations[0].String(); got != want {
			t.Errorf("%s is %q, want %q", request, got, want)
		}
	}
}

func TestReads(t *testing.T) {
	const batch = `POST /rpc [{"jsonrpc":"2.0","id":1,"method":"reports.revenue"},{"jsonrpc":"2.0","id":2,"method":"orders.cancel"}]`
	for _, c := range []struct {
		entry, request string
		passes         bool
	}{
		{"POST /api/report", "POST /api/report?year=2030", true},
		{"post /api/*", "POST /api/report", true},
		{"POST /api/orders/:id/total", "POST /api/orders/7/total", true},
		{"GET /orders/:id/refund", "GET /orders/7/refund", true},
		{"POST " + stranger + "/q", "POST " + stranger + "/q", true},
		{"POST /rpc reports.revenue", rpc("reports.revenue"), true},
		{"POST /rpc reports.*", rpc("reports.revenue"), true},
		{"POST /rpc orders.cancel", rpc("orders.cancel"), true},
		{"POST /rpc", rpc("reports.revenue"), true},

		{"POST /rpc", rpc("orders.cancel"), false},
		{"POST /rpc", batch, false},
		{"POST /rpc reports.revenue", batch, false},
		{"POST /rpc reports.revenue", rpc("reports.costs"), false},
		{"POST /graphql", `POST /graphql {"query":"mutation Pay { pay }"}`, false},
		{"POST /graphql", `POST /graphql {"query":"mutation { pay }"}`, false},
		{"POST /api/report", "POST /api/reports", false},
		{"POST /api/report", "PUT /api/report", false},
		{"POST /api/report", "POST /api/report _method=DELETE", false},
		{"POST /api/report", "POST " + stranger + "/api/report", false},
		{"POST", "POST /api/report", false},
	} {
		fate := policyOf(Config{Reads: []string{c.entry}}).Decide(requestOf(Calling, c.request)).Fate
		if fate == record.Passed != c.passes {
			t.Errorf("with %q, %s is %s", c.entry, c.request, fate)
		}
	}
}
