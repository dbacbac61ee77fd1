package wire

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

func answerOf(body string) *protocol.Response {
	return &protocol.Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: []byte(body)}
}

// mustRecord sends a request on the first load, and gives the server's answer to it.
func mustRecord(t *testing.T, p *Policy, phase Phase, request, answer string) {
	t.Helper()
	d := p.Decide(requestOf(phase, request))
	if d.Fate != record.Passed || d.Record == nil {
		t.Fatalf("%s is %s, or is not recorded", request, d.Fate)
	}
	d.Record(answerOf(answer))
}

func onSecondLoad(phase Phase, line string) *Request {
	request := requestOf(phase, line)
	request.Load = 2
	return request
}

func TestALoadsPostGoesThroughOnce(t *testing.T) {
	p := policyOf(Config{})
	mustRecord(t, p, Arriving, `POST /api/shelf {"kind":"lamps"}`, `"lamps"`)
	mustRecord(t, p, Arriving, `POST /api/shelf {"kind":"desks","at":1000}`, `"desks"`)
	for _, c := range []struct {
		phase           Phase
		request, answer string
		fate            record.Fate
	}{
		{Arriving, `POST /api/shelf {"kind":"lamps"}`, `"lamps"`, record.Replayed},
		{Calling, `POST /api/shelf {"kind":"desks","at":1000}`, `"desks"`, record.Replayed},
		{Arriving, `POST /api/shelf {"kind":"desks","at":2000}`, `"desks"`, record.Held},
		{Calling, `POST /api/shelf {"kind":"rugs"}`, `"lamps"`, record.Held},
	} {
		d := p.Decide(onSecondLoad(c.phase, c.request))
		if d.Fate != c.fate {
			t.Errorf("%s is %s, want %s", c.request, d.Fate, c.fate)
		} else if got := string(d.Answer().Body); got != c.answer {
			t.Errorf("%s is answered with %s, want %s", c.request, got, c.answer)
		}
	}
}

func TestAnotherPageSendsItsOwnPostOnce(t *testing.T) {
	p := policyOf(Config{})
	mustRecord(t, p, Arriving, `POST /api/shelf {"kind":"lamps"}`, `"lamps"`)
	for body, want := range map[string]record.Fate{`{"kind":"lamps"}`: record.Replayed, `{"kind":"desks"}`: record.Passed} {
		request := onSecondLoad(Arriving, "POST /api/shelf "+body)
		request.Page = own + "/desks"
		if got := p.Decide(request).Fate; got != want {
			t.Errorf("%s is %s, want %s", body, got, want)
		}
	}
}

func TestRecordingsGoByOperation(t *testing.T) {
	p := policyOf(Config{})
	mustRecord(t, p, Arriving, rpc("reports.revenue"), `{"jsonrpc":"2.0","id":1,"result":"recorded"}`)

	same := p.Decide(onSecondLoad(Calling, strings.Replace(rpc("reports.revenue"), `"id":1`, `"id":42`, 1)))
	if body := string(same.Answer().Body); same.Fate != record.Replayed || !strings.Contains(body, "recorded") || !strings.Contains(body, `"id":42`) {
		t.Errorf("the same procedure is %s with %s", same.Fate, body)
	}
	other := p.Decide(onSecondLoad(Calling, rpc("orders.cancel")))
	if body := string(other.Answer().Body); other.Fate != record.Held || strings.Contains(body, "recorded") || !strings.Contains(body, `"result"`) {
		t.Errorf("another procedure is %s with %s", other.Fate, body)
	}
}

func TestTheCheckerSignsInOnce(t *testing.T) {
	const signIn = `POST /api/login {"user":"ana"}`
	for _, allow := range []bool{false, true} {
		p := policyOf(Config{AllowWrites: allow})
		mustRecord(t, p, SettingUp, signIn, `"welcome"`)
		if d := p.Decide(onSecondLoad(SettingUpAgain, signIn)); d.Fate != record.Replayed || string(d.Answer().Body) != `"welcome"` {
			t.Errorf("with writes allowed = %t, the second sign-in is %s", allow, d.Fate)
		}
	}
}

func TestADisposableBackendGetsEveryLoadsPost(t *testing.T) {
	p := policyOf(Config{AllowWrites: true})
	p.Decide(requestOf(Arriving, "POST /api/shelf"))
	if got := p.Decide(onSecondLoad(Arriving, "POST /api/shelf")).Fate; got != record.Passed {
		t.Errorf("the second is %s", got)
	}
}

func TestASocketIsGreetedEachTimeAndWrittenToOnce(t *testing.T) {
	for message, again := range map[string]record.Fate{`{"type":"hello"}`: record.Passed, `{"type":"deleteDraft"}`: record.Held} {
		p := policyOf(Config{})
		first, second := p.Decide(requestOf(Arriving, "SOCKET /live "+message)), p.Decide(onSecondLoad(Arriving, "SOCKET /live "+message))
		if first.Fate != record.Passed || second.Fate != again {
			t.Errorf("%s is %s and then %s, want passed and then %s", message, first.Fate, second.Fate, again)
		}
	}
}

func TestAReplayWaitsForItsRecording(t *testing.T) {
	for _, c := range []struct {
		name     string
		delay    time.Duration
		answer   *protocol.Response
		recorded bool
	}{
		{"in time", time.Second, answerOf(`"lamps"`), true},
		{"too late", 2 * recordingPatience, answerOf(`"lamps"`), false},
		{"no answer to keep", time.Second, nil, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, began := policyOf(Config{}), time.Now()
			first := p.Decide(requestOf(Arriving, "POST /api/shelf"))
			defer time.AfterFunc(c.delay, func() { first.Record(c.answer) }).Stop()
			got := p.Decide(onSecondLoad(Arriving, "POST /api/shelf")).Answer()
			if string(got.Body) == `"lamps"` != c.recorded || got.Status != http.StatusOK || time.Since(began) != min(c.delay, recordingPatience) {
				t.Errorf("%s: %d %s after %s", c.name, got.Status, got.Body, time.Since(began))
			}
		})
	}
}
