package rules

import (
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

func request(method, path, name string, fields ...string) record.Change {
	operation := &record.Operation{Method: method, Path: path, Name: name}
	for _, field := range fields {
		operation.Fields = append(operation.Fields, record.Field{Name: field, Value: "a value"})
	}
	return record.Change{Channel: record.Request, Store: operation.String(), Kind: record.Sent, Operation: operation}
}

var descriptions = map[string]record.Change{
	"record o-1 left list_orders":       recordLeft,
	"cookie sid changed":                {Channel: record.Cookie, Store: "sid", Kind: record.Altered, Before: "a", After: "b"},
	"localStorage.account was removed":  {Channel: record.LocalStorage, Store: "account", Kind: record.Removed, Before: "u-1"},
	"cart.quantity went from 1 to 0":    {Channel: record.Memory, Store: "cart", Path: "quantity", Kind: record.Altered, Before: "1", After: "0"},
	"file notes.txt was removed":        {Channel: record.File, Store: "notes.txt", Kind: record.Removed},
	`"Paid\u001B" appeared on the page`: {Channel: record.PageText, Kind: record.Added, After: "Paid\x1b"},
	"#cart was redrawn":                 {Channel: record.Layout, Store: "#cart", Kind: record.Altered},
	"status of record 7 in list went from open to paid": {
		Channel: record.Witness, Store: "list", Path: "orders[].status", Record: "7", Kind: record.Altered, Before: "open", After: "paid",
	},
	"record 7 entered IndexedDB shop.orders": {Channel: record.IndexedDB, Store: "shop", Path: "orders[]", Record: "7", Kind: record.Added},

	"record 7 left orders": {Channel: record.Memory, Store: "this", Path: "orders[]", Record: "7", Kind: record.Removed},
	"a variable of the page went from 0 to 1": {
		Channel: record.Memory, Store: "e", Path: "current", Kind: record.Altered, Before: "0", After: "1",
	},

	"PATCH /api/me sets email":                       request("PATCH", "/api/me", "", "email"),
	"POST /rpc user.update sets a, b, c, and 2 more": request("POST", "/rpc", "user.update", "a", "b", "c", "d", "e"),
	"DELETE /api/orders/:id":                         request("DELETE", "/api/orders/:id", "", "reason"),
	"SOCKET /live order:cancel":                      request(record.SocketMethod, "/live", "order:cancel"),

	"users.email changed in row 1": {Channel: record.Database, Store: "users", Path: "[].email", Record: "1", Kind: record.Altered, Before: "a", After: "b"},
	"row 1 was deleted from users": {Channel: record.Database, Store: "users", Path: "[]", Record: "1", Kind: record.Removed},
	"row 2 was added to users":     {Channel: record.Database, Store: "users", Path: "[]", Record: "2", Kind: record.Added},
	"record 7 left the answer to GET /api/orders": {
		Channel: record.ServerRead, Store: "GET /api/orders", Path: "[]", Record: "7", Kind: record.Removed,
	},
}

func TestDescribe(t *testing.T) {
	for want, change := range descriptions {
		equal(t, "description", Describe(change, options.English), want)
	}
	equal(t, "Portuguese", Describe(recordLeft, options.Portuguese), "o registro o-1 saiu de list_orders")
	equal(t, "Portuguese", Describe(descriptions["PATCH /api/me sets email"], options.Portuguese), "PATCH /api/me define email")
}
