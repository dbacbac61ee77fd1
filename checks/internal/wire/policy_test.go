package wire

import (
	"net/http"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

func TestFatesDuringACall(t *testing.T) {
	writes, offline := Config{AllowWrites: true}, Config{Offline: true}
	for _, c := range []struct {
		config  Config
		request string
		want    record.Fate
	}{
		{request: "GET " + stranger + "/a", want: record.Passed},
		{request: "GET /orders/9", want: record.Passed},
		{request: "GET /orders/7/refund", want: record.Held},
		{request: "GET /graphql?query=mutation%7Bpay%7D", want: record.Held},
		{request: "GET file:///notes.txt", want: record.Blocked},
		{request: "PURGE /a", want: record.Held},
		{request: "SOCKET /live hello", want: record.Held},
		{request: "POST /api/search?q=1", want: record.Passed},
		{request: "POST " + stranger + "/api/search", want: record.Held},
		{request: "POST /api/preview", want: record.Held},
		{request: `POST /graphql {"query":"{ orders { id } }"}`, want: record.Passed},
		{request: `POST /graphql [{"query":"{ a }"},{"query":"mutation { b }"}]`, want: record.Held},
		{request: `POST /graphql {"query":"query A { a } mutation B { b }","operationName":"B"}`, want: record.Held},
		{request: `POST /graphql {"extensions":{"persistedQuery":{}}}`, want: record.Held},
		{request: `POST /api/notes {"query":"lamp"}`, want: record.Held},
		{request: `POST /api/notes {id: lamp}`, want: record.Held},
		{request: `POST /api/saved {"query":"{ a }","title":"Mine"}`, want: record.Held},
		{request: `POST /api/notes []`, want: record.Held},
		{writes, "POST " + api + "/orders", record.Passed},
		{writes, "POST " + stranger + "/orders", record.Held},
		{writes, "POST https://cdn.shop.example/orders", record.Held},
		{offline, "GET " + stranger + "/a", record.Blocked},
		{offline, "GET " + api + "/a", record.Passed},
	} {
		c.config.Trusted, c.config.Reads = []string{api}, []string{"POST /api/search*"}
		request := requestOf(Calling, c.request)
		d := policyOf(c.config).Decide(request)
		if d.Fate != c.want {
			t.Errorf("%s is %s, want %s", c.request, d.Fate, c.want)
		}
		if d.Fate == record.Held && request.Method != record.SocketMethod && d.Answer().Status/100 != 2 {
			t.Errorf("%s is answered with %d", c.request, d.Answer().Status)
		}
	}
}

func TestPhases(t *testing.T) {
	phases := []Phase{Idle, Arriving, SettingUp, SettingUpAgain, Calling, Searching, Comparing}
	names := []string{"idle", "arriving", "setup", "again", "calling", "searching", "comparing"}
	// Held and allowed list the phases in which the request leaves the browser, without and with --allow-writes.
	for _, c := range []struct{ request, held, allowed string }{
		{"GET /api/orders", "idle arriving setup again calling searching", "idle arriving setup again calling searching"},
		{"POST /api/session", "arriving setup again", "arriving setup again calling"},
		{"POST " + api + "/session", "arriving setup again", "arriving setup again calling"},
		{"SOCKET /live hello", "arriving setup again", "arriving setup again calling"},
		{"PUT /api/me", "setup", "setup calling"},
		{"PATCH /api/me", "setup", "setup calling"},
		{"DELETE /api/me", "setup", "setup calling"},
		{"POST /api/me _method=DELETE", "setup", "setup calling"},
		{`POST /graphql {"query":"mutation { visit }"}`, "setup", "setup calling"},
		{"POST " + stranger + "/collect", "", ""},
		{"SOCKET " + stranger + "/live hello", "", ""},
	} {
		for allow, want := range map[bool]string{false: c.held, true: c.allowed} {
			var passes []string
			for index, phase := range phases {
				if policyOf(Config{Trusted: []string{api}, AllowWrites: allow}).Decide(requestOf(phase, c.request)).Fate == record.Passed {
					passes = append(passes, names[index])
				}
			}
			if got := strings.Join(passes, " "); got != want {
				t.Errorf("%s with writes allowed = %t passes in %q, want %q", c.request, allow, got, want)
			}
		}
	}
}

func TestAFormThatCountsAsAWriteIsHeld(t *testing.T) {
	for _, c := range []struct {
		config Config
		path   string
		want   record.Fate
	}{
		{Config{}, "/order?id=1", record.Held},
		{Config{}, "/catalog?id=1", record.Held},
		{Config{OwnServer: true}, "/order?id=1", record.Held},
		{Config{OwnServer: true}, "/catalog?id=1", record.Passed},
	} {
		request := requestOf(Calling, "GET "+c.path)
		request.Type, request.Form = "Document", true
		if got := policyOf(c.config).Decide(request).Fate; got != c.want {
			t.Errorf("%s from a folder = %t is %s, want %s", c.path, c.config.OwnServer, got, c.want)
		}
	}
}

func TestANavigationByAClickIsJudgedLikeALink(t *testing.T) {
	for _, c := range []struct {
		phase          Phase
		address, label string
		want           record.Fate
	}{
		{Searching, "/settings", "Settings", record.Passed},
		{Searching, "/orders?id=7", "Cancel order", record.Held},
		{Searching, stranger + "/help", "Help", record.Held},
		{Comparing, "/settings", "Settings", record.Held},
	} {
		request := requestOf(c.phase, "GET "+c.address)
		request.Type, request.Top, request.Label = "Document", true, c.label
		d := policyOf(Config{AllowWrites: true}).Decide(request)
		if d.Fate != c.want || d.Fate == record.Held && d.Answer().Status != http.StatusNoContent {
			t.Errorf("%s (%s) is %s, want %s and the page left as it is", c.address, c.label, d.Fate, c.want)
		}
	}
}

func TestAPressedControlMayReadWhatTheLoadDid(t *testing.T) {
	p := policyOf(Config{})
	p.Decide(requestOf(Arriving, "GET /api/orders"))
	p.Decide(requestOf(Calling, "GET /api/x7"))
	for path, want := range map[string]record.Fate{"/api/orders": record.Passed, "/api/x7": record.Held} {
		if got := p.Decide(requestOf(Comparing, "GET "+path)).Fate; got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func TestAPreflightGoesOnlyWhereItsRequestMay(t *testing.T) {
	for _, c := range []struct {
		origin, method string
		allow          bool
		want           record.Fate
	}{
		{api, "GET", false, record.Passed},
		{api, "DELETE", false, record.Held},
		{api, "DELETE", true, record.Passed},
		{stranger, "DELETE", true, record.Held},
	} {
		request := requestOf(Calling, "OPTIONS "+c.origin+"/orders/7")
		request.Header.Set("Access-Control-Request-Method", c.method)
		if got := policyOf(Config{Trusted: []string{api}, AllowWrites: c.allow}).Decide(request).Fate; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func FuzzAMutationIsHeld(f *testing.F) {
	f.Add("{ a }")
	f.Add(`query Q($a: ID = "mutation") { a }`)
	f.Fuzz(func(t *testing.T, query string) {
		request := `POST /graphql {"query":` + diff.Encode(query+"\nmutation M { pay }") + `}`
		if policyOf(Config{}).Decide(requestOf(Calling, request)).Fate != record.Held {
			t.Errorf("a mutation after %q passes as a read", query)
		}
	})
}
