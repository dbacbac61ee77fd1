package wire

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// readOf is a request that need not be live, in the given load. It is part of that load while Arriving.
func readOf(phase Phase, load int, line string) *Request {
	request := requestOf(phase, line)
	request.Load, request.Live, request.Loading = load, false, phase == Arriving
	return request
}

// ask returns what a request gets: the shelf's answer, "held", or else the server's, which is the one given.
func ask(p *Policy, request *Request, server string) string {
	d := p.Decide(request)
	switch {
	case d.Fate != record.Passed:
		return string(d.Fate)
	case d.Shelved != nil && d.Shelved() != nil:
		return string(d.Shelved().Body)
	case d.Record != nil:
		d.Record(answerOf(server))
	}
	return server
}

func TestWhichReadsGetTheEarlierAnswer(t *testing.T) {
	with := func(request *Request, change func(*Request)) *Request {
		change(request)
		return request
	}
	for name, c := range map[string]struct {
		config Config
		second *Request
		want   string
	}{
		"a later load":        {second: readOf(Arriving, 2, "GET /api/shows"), want: "old"},
		"a witness":           {second: readOf(Idle, 2, "GET /api/shows"), want: "old"},
		"a call that repeats": {second: readOf(Calling, 2, "GET /api/shows"), want: "old"},
		"another trace":       {second: with(readOf(Idle, 2, "GET /api/shows"), func(r *Request) { r.Header.Set("Traceparent", "00-7") }), want: "old"},
		"the same load again": {second: readOf(Arriving, 1, "GET /api/shows"), want: "new"},
		"another query":       {second: readOf(Arriving, 2, "GET /api/shows?day=2"), want: "new"},
		"another cookie":      {second: with(readOf(Arriving, 2, "GET /api/shows"), func(r *Request) { r.Header.Set("Cookie", "lang=pt") }), want: "new"},
		"a live trial":        {second: requestOf(Calling, "GET /api/shows"), want: "new"},
		"writes allowed":      {config: Config{AllowWrites: true}, second: readOf(Arriving, 2, "GET /api/shows"), want: "new"},
		"a folder":            {config: Config{OwnServer: true}, second: readOf(Arriving, 2, "GET /api/shows"), want: "new"},
		"a call's own":        {second: readOf(Calling, 2, "GET /api/shows/7"), want: "held"},
	} {
		p := policyOf(c.config)
		ask(p, readOf(Arriving, 1, "GET /api/shows"), "old")
		if got := ask(p, c.second, "new"); got != c.want {
			t.Errorf("%s gets %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyAClassicScriptDependsOnWhoAsks(t *testing.T) {
	for origin, want := range map[string]string{"": "signed in", own: "signed out"} {
		p := policyOf(Config{})
		var got string
		for load, state := range []string{"signed out", "signed in"} {
			request := readOf(Arriving, 1+load, "GET /session.js")
			request.Type, request.Header = "Script", http.Header{"Origin": {origin}, "Cookie": {"state=" + state}}
			got = ask(p, request, state)
		}
		if got != want {
			t.Errorf("with the origin %q, the second load is %s", origin, got)
		}
	}
}

func TestAnyAnswerWithDataCanBeDistrusted(t *testing.T) {
	p := policyOf(Config{})
	if p.Distrust() {
		t.Error("an empty shelf was distrusted")
	}
	ask(p, readOf(SettingUpAgain, 1, "GET /api/shows"), "old")
	if !p.Distrust() || p.Distrust() || ask(p, readOf(SettingUpAgain, 2, "GET /api/shows"), "new") != "new" {
		t.Error("want the shelf to be given up, once")
	}
}

func TestALoadThatAsksAgainGetsTheAnswersInTurn(t *testing.T) {
	p := policyOf(Config{})
	for _, server := range []string{"starting", "ready"} {
		ask(p, readOf(Arriving, 1, "GET /api/status"), server)
	}
	for _, want := range []string{"starting", "ready"} {
		if got := ask(p, readOf(Arriving, 2, "GET /api/status"), "asked"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := ask(p, readOf(Idle, 2, "GET /api/status"), "asked"); got != "ready" {
		t.Errorf("after the load, got %q", got)
	}
}

func TestOnlyATimeOfTheRunIsTakenForACacheBuster(t *testing.T) {
	now := time.Now().Add(time.Second)
	for since, want := range map[time.Time]string{now: "old", now.Add(-time.Hour): "new"} {
		p := policyOf(Config{})
		ask(p, readOf(Arriving, 1, fmt.Sprint("GET /api/shows?at=", since.UnixMilli())), "old")
		if got := ask(p, readOf(Arriving, 2, fmt.Sprint("GET /api/shows?at=", since.UnixMilli()+5)), "new"); got != want {
			t.Errorf("with %s, got %q, want %q", since, got, want)
		}
	}
}

func TestATicketForASocketEndsTheShelf(t *testing.T) {
	for address, want := range map[string]string{"/live?ticket=tk-48213": "new", "/live?room=hall-0007": `"tk-48213"`} {
		p := policyOf(Config{})
		ask(p, readOf(Arriving, 1, "GET /api/ticket"), `"tk-48213"`)
		p.Connects(address)
		if got := ask(p, readOf(Arriving, 2, "GET /api/ticket"), "new"); got != want {
			t.Errorf("after %s, got %q, want %q", address, got, want)
		}
	}
}

func TestWhichAnswersAreKept(t *testing.T) {
	for _, c := range []struct {
		status      int
		kind, bytes string
		want        bool
	}{
		{http.StatusOK, "application/json; charset=utf-8", "", true},
		{http.StatusOK, "text/plain", "12", true},
		{http.StatusUnauthorized, "", "", true},
		{http.StatusOK, "application/x-ndjson", "", false},
		{http.StatusTooManyRequests, "application/json", "2", false},
		{http.StatusBadGateway, "text/html", "2", false},
	} {
		head := &protocol.Response{Status: c.status, Header: http.Header{"Content-Type": {c.kind}, "Content-Length": {c.bytes}}}
		if got := policyOf(Config{}).Decide(readOf(Arriving, 1, "GET /api/shows")).Keeps(head); got != c.want {
			t.Errorf("%d %s: kept is %v", c.status, c.kind, got)
		}
	}
}

func TestARefusalAfterTheLoadIsNotKept(t *testing.T) {
	if policyOf(Config{}).Decide(readOf(Idle, 1, "GET /api/shows")).Keeps(&protocol.Response{Status: http.StatusUnauthorized}) {
		t.Error("it is kept")
	}
}

func TestSlowServersAreNoticed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for latency, want := range map[time.Duration]bool{slowAnswer / 4: false, slowAnswer: true} {
			p := policyOf(Config{})
			d := p.Decide(readOf(Arriving, 1, "GET /api/shows"))
			time.Sleep(latency)
			if d.Record(answerOf("[]")); p.IsSlow() != want {
				t.Errorf("at %s, slow is %v", latency, !want)
			}
		}
	})
}

func TestOnlyADevelopmentServersCodeIsAltered(t *testing.T) {
	const code = "a()\n//# sourceMappingURL=data:application/json;base64,eyJ2IjozfQ=="
	for first, want := range map[string]bool{"/@vite/client": false, "/client.js": true} {
		p := policyOf(Config{})
		var got string
		for load, path := range []string{first, "/app.js", "/app.js"} {
			request := readOf(Arriving, 1+load, "GET "+path)
			request.Type = "Script"
			got = ask(p, request, code)
		}
		if got == code != want {
			t.Errorf("after %s, a page gets %q", first, got)
		}
	}
}

func TestACallThatKeepsAskingNeedsTheServer(t *testing.T) {
	p := policyOf(Config{})
	ask(p, readOf(Arriving, 1, "GET /api/report"), "building")
	for call := range 2 {
		for turn := range repeatLimit + 1 {
			request := readOf(Calling, 2, "GET /api/report")
			request.Call = 1 + call
			if got := p.Decide(request).Novel; got != (turn == repeatLimit) {
				t.Errorf("in call %d, request %d is novel: %v", call+1, turn+1, got)
			}
		}
	}
}

func TestCodeIsKeptWithoutItsSourceMap(t *testing.T) {
	const mark = "//# sourceMappingURL=data:application/json;"
	for _, c := range []struct{ code, caching, want string }{
		{"a()\n" + mark + "base64,eyJ2IjozfQ==\n", "max-age=9999", "a()\n" + mark + "\n"},
		{`eval("a()\n` + mark + `charset=utf-8;base64,eyJ2IjozfQ==\n")`, "no-store", `eval("a()\n` + mark + `\n")`},
		{`map = "` + mark + `base64," + text`, "no-cache", `map = "` + mark + `base64," + text`},
		{"a()", "max-age=9999", ""},
	} {
		got := ""
		if lean := leanCode(protocol.Response{Header: http.Header{"Cache-Control": {c.caching}}, Body: []byte(c.code)}, asset, true); lean != nil {
			got = string(lean.Body)
		}
		if got != c.want {
			t.Errorf("%q is given as %q, want %q", c.code, got, c.want)
		}
	}
}
