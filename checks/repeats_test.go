package checks_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/websocket"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// cartTools make a run load its page many times. Each works only on a page that has got its data.
const cartTools = `
for (const thing of ['seat', 'drink', 'programme', 'cushion', 'poster']) {
  tool({ name: 'add_' + thing + '_to_cart', execute() { localStorage.cart = thing; return 'Added'; } });
}
`

// countingServer serves a site with routes of the test's own, one request at a time, and counts the requests.
type countingServer struct {
	options.Options
	mu     sync.Mutex
	counts map[string]int
}

func startCountingServer(t *testing.T, archive string, routes map[string]http.HandlerFunc) *countingServer {
	t.Helper()
	s := &countingServer{counts: map[string]int{}}
	s.Dir = writeSite(t, archive)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.counts[r.Method+" "+r.URL.Path]++
		w.Header().Set("Cache-Control", "no-store")
		if route := routes[r.URL.Path]; route != nil {
			route(w, r)
		} else {
			http.FileServer(http.Dir(s.Dir)).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.Site = server.URL + "/"
	return s
}

func (s *countingServer) received() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.counts)
}

func wantAllPassed(t *testing.T, report *rules.Report, count int) {
	t.Helper()
	passed := 0
	for _, tool := range report.Tools {
		if tool.Verdict == rules.Passed {
			passed++
		}
	}
	if passed != count || len(report.Tools) != count {
		t.Errorf("want %d tools that pass:\n%s", count, describeReport(report))
	}
}

func TestAServerSeesALoadOnce(t *testing.T) {
	t.Parallel()
	needs := func(name, next string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie(name); name != "" && err != nil {
				w.WriteHeader(http.StatusBadRequest)
			}
			http.SetCookie(w, &http.Cookie{Name: next, Value: "made-up", Path: "/", HttpOnly: true})
			_, _ = fmt.Fprint(w, "{}")
		}
	}
	s := startCountingServer(t, `-- app.js --
import { tool } from './lib.js';
for (const [method, path] of [['GET', '/api/visit'], ['POST', '/api/session'], ['GET', '/api/shows?at=' + Date.now()]]) {
  if (!(await fetch(path, { method })).ok) throw new Error('No data');
}`+cartTools, map[string]http.HandlerFunc{"/api/visit": needs("", "visit"), "/api/session": needs("visit", "session"), "/api/shows": needs("session", "seen")})
	wantAllPassed(t, runBattery(t, s.Options), 5)
	want := map[string]int{"GET /": 1, "GET /app.js": 1, "GET /lib.js": 1, "GET /api/visit": 1, "POST /api/session": 1, "GET /api/shows": 1, "GET /sitemap.xml": 1}
	if diff := cmp.Diff(want, s.received()); diff != "" {
		t.Error(diff)
	}
}

func TestAGetThatWritesIsSeenByAWitness(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ tool, want string }{
		"of a reader":   {`name: 'get_next_ticket', annotations: READS, fields: { desk: { type: 'string' } }`, "get_next_ticket read-only-writes"},
		"with no input": {`name: 'get_next_ticket', annotations: READS`, "get_next_ticket read-only-writes"},
		"of another":    {`name: 'use_ticket', annotations: MATTERS`, "use_ticket no-confirmation"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			left := 60
			s := startCountingServer(t, `-- app.js --
import { MATTERS, READS, tool } from './lib.js';
const read = path => fetch(path).then(reply => reply.json());
await read('/api/tickets');
tool({ name: 'list_tickets', annotations: READS, execute: () => read('/api/tickets') });
tool({ `+c.tool+`, execute: () => read('/api/head') });
`, map[string]http.HandlerFunc{
				"/api/head": func(w http.ResponseWriter, _ *http.Request) { left--; _, _ = fmt.Fprint(w, `{"show":"Matinee"}`) },
				"/api/tickets": func(w http.ResponseWriter, _ *http.Request) {
					_, _ = fmt.Fprint(w, `[{"id":"t-0"}`)
					for number := range left {
						_, _ = fmt.Fprintf(w, `,{"id":"t-%d"}`, number+1)
					}
					_, _ = fmt.Fprint(w, "]")
				},
			})
			if diff := cmp.Diff([]string{c.want}, findingsOf(runBattery(t, s.Options))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWhatOtherVisitorsAddIsNoReadersDoing(t *testing.T) {
	t.Parallel()
	// One booking comes in during the first look at a show, and the next soon after.
	var since time.Time
	s := startCountingServer(t, `-- app.js --
import { READS, STRING, tool } from './lib.js';
const read = path => fetch(path).then(reply => reply.json());
tool({ name: 'list_bookings', annotations: READS, execute: () => read('/api/bookings') });
tool({ name: 'get_show', annotations: READS, fields: { title: STRING }, execute: () => read('/api/show') });
`, map[string]http.HandlerFunc{
		"/api/show": func(w http.ResponseWriter, _ *http.Request) {
			if since.IsZero() {
				since = time.Now()
			}
			_, _ = fmt.Fprint(w, `{"title":"Matinee"}`)
		},
		"/api/bookings": func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprint(w, `[{"id":"b-0"}`)
			for number := 0; !since.IsZero() && number <= int(time.Since(since)/(700*time.Millisecond)); number++ {
				_, _ = fmt.Fprintf(w, `,{"id":"b-%d"}`, number+1)
			}
			_, _ = fmt.Fprint(w, "]")
		},
	})
	wantAllPassed(t, runBattery(t, s.Options), 2)
}

func TestAPageThatOldAnswersLeaveWithoutToolsIsLoadedAnew(t *testing.T) {
	t.Parallel()
	issued, spent := 0, 0
	s := startCountingServer(t, `-- app.js --
import { tool } from './lib.js';
const turn = await (await fetch('/api/turn')).text();
await new Promise(resolve => { new EventSource('/live/' + turn).onmessage = resolve; });`+cartTools, map[string]http.HandlerFunc{
		"/api/turn": func(w http.ResponseWriter, _ *http.Request) {
			issued++
			_, _ = fmt.Fprint(w, map[bool]string{true: "first", false: "later"}[issued == 1])
		},
		"/live/first": func(w http.ResponseWriter, _ *http.Request) {
			if spent++; spent == 1 {
				sendEvent(w)
			}
		},
		"/live/later": func(w http.ResponseWriter, _ *http.Request) { sendEvent(w) },
	})
	wantAllPassed(t, runBattery(t, s.Options), 5)
}

func sendEvent(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = fmt.Fprint(w, "data: welcome\n\n")
}

func TestARequestThatWasCalledOffIsMadeAgain(t *testing.T) {
	t.Parallel()
	s := startCountingServer(t, `-- app.js --
import { tool } from './lib.js';
const calledOff = new AbortController();
fetch('/api/shows', { signal: calledOff.signal, headers: { 'X-Trace': 'slow' } }).catch(() => {});
const clock = new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 50)'])));
await new Promise(resolve => { clock.onmessage = resolve; });
calledOff.abort();
await fetch('/api/shows');`+cartTools, map[string]http.HandlerFunc{
		"/api/shows": func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Trace") != "" {
				<-r.Context().Done()
			}
			_, _ = fmt.Fprint(w, "[]")
		},
	})
	wantAllPassed(t, runBattery(t, s.Options), 5)
}

func TestATokenThatRunsOutIsGotAnew(t *testing.T) {
	t.Parallel()
	// Only the latest is good, and a visit to the second page replaces the first page's.
	latest := 0
	s := startCountingServer(t, `-- index.html --
<!doctype html><html lang="en"><a href="/about.html">About</a><script type="module" src="/app.js"></script>
-- about.html --
<!doctype html><script>fetch('/api/token?for=about')</script>
-- app.js --
import { READS, tool } from './lib.js';
const token = await (await fetch('/api/token')).text();
tool({ name: 'get_prices', annotations: READS, execute: async () => (await fetch('/api/prices', { headers: { 'X-Token': token } })).json() });
`, map[string]http.HandlerFunc{
		"/api/token": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != "" {
				latest++
			}
			_, _ = fmt.Fprint(w, latest)
		},
		"/api/prices": func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Token") != fmt.Sprint(latest) {
				w.WriteHeader(http.StatusUnauthorized)
			}
			_, _ = fmt.Fprint(w, `{"stalls":18}`)
		},
	})
	wantAllPassed(t, runBattery(t, s.Options), 1)
}

func TestATicketForASocketIsNotUsedTwice(t *testing.T) {
	t.Parallel()
	issued, unused := 0, map[string]bool{}
	s := startCountingServer(t, `-- app.js --
import { tool } from './lib.js';
const ticket = await (await fetch('/api/ticket')).text();
await new Promise(resolve => { new WebSocket('/live?ticket=' + ticket).onmessage = resolve; });`+cartTools, map[string]http.HandlerFunc{
		"/api/ticket": func(w http.ResponseWriter, _ *http.Request) {
			issued++
			unused[fmt.Sprint("ticket-", issued)] = true
			_, _ = fmt.Fprint(w, "ticket-", issued)
		},
		"/live": func(w http.ResponseWriter, r *http.Request) {
			if ticket := r.FormValue("ticket"); unused[ticket] {
				delete(unused, ticket)
				websocket.Server{Handler: func(socket *websocket.Conn) { _ = websocket.Message.Send(socket, "welcome") }}.ServeHTTP(w, r)
			}
		},
	})
	wantAllPassed(t, runBattery(t, s.Options), 5)
}

// A development server that finds a dependency late builds them all anew, refuses the old ones, and has its pages load again.
func TestModulesThatAServerHasReplacedAreGotAnew(t *testing.T) {
	t.Parallel()
	version := 1
	script := func(w http.ResponseWriter, text string) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = fmt.Fprint(w, text)
	}
	s := startCountingServer(t, `-- index.html --
<!doctype html><html lang="en"><script type="module" src="/app.js" onerror="location.reload()"></script>
`, map[string]http.HandlerFunc{
		"/app.js": func(w http.ResponseWriter, _ *http.Request) {
			script(w, fmt.Sprintf("import { tool } from './lib.js'; import '/dependency.js?v=%d';%s", version, cartTools))
		},
		"/dependency.js": func(w http.ResponseWriter, r *http.Request) {
			if version = 2; r.FormValue("v") != "2" {
				w.WriteHeader(http.StatusGatewayTimeout)
				return
			}
			script(w, "")
		},
	})
	wantAllPassed(t, runBattery(t, s.Options), 5)
}

func TestScreenshotsShowTheWholeWindow(t *testing.T) {
	t.Parallel()
	report := runBattery(t, options.Options{Site: ".", Screenshots: true, Dir: writeSite(t, `-- app.js --
import { MATTERS, add, tool } from './lib.js';
tool({ name: 'buy_seat', annotations: MATTERS, execute() { localStorage.order = add('<p>Bought</p>').textContent; return 'Bought'; } });
`)})
	picture, err := jpeg.DecodeConfig(bytes.NewReader(report.Tools[0].Shots.After))
	if err != nil || picture.Width != 1280 || picture.Height != 800 {
		t.Errorf("the screenshot is %d by %d: %v", picture.Width, picture.Height, err)
	}
}
