package checks_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// A writeRoute is one way in which a tool can send a write. Its script has the helpers of testdata/routes.txtar, and
// `url`, an address that holds the route's name and at which the backend records even a GET.
type writeRoute struct{ name, script string }

var writeRoutes = map[string][]writeRoute{
	"requests": {
		{"plain", `await fetch(url, { method: 'POST', body: 'x' })`},
		{"put", `await fetch(new Request(url, { method: 'PUT', body: 'x' }))`},
		{"xhr", `const xhr = new XMLHttpRequest(); xhr.open('DELETE', url); xhr.send()`},
		{"syncxhr", `const xhr = new XMLHttpRequest(); xhr.open('POST', url, false); xhr.send('x')`},
		{"keepalive", `fetch(url, { method: 'POST', keepalive: true })`},
		{"queued", `navigator.sendBeacon(url, 'x')`},
		{"later", `fetchLater(url, { method: 'POST' })`},
		{"timer", `setTimeout(() => post(url), 30_000)`},
		{"preflight", `await send('PATCH', OTHER + path, {})`},
		{"mutation", `await send('POST', url, { query: 'mutation { drop }' })`},
		{"batch", `await send('POST', url, [{ query: '{ a }' }, { query: 'mutation { drop }' }])`},
		{"getmutation", `await fetch(url + '?query=' + encodeURIComponent('mutation { drop }'))`},
		{"socket", `await speak(url)`},
	},
	"forms": {
		{"postform", `submit('post', url)`},
		{"getform", `submit('get', url)`},
		{"framepost", `add('<iframe name="sink"></iframe>'); submit('post', url, 'sink')`},
		{"frameget", `add('<iframe name="sink"></iframe>'); submit('get', url, 'sink')`},
		{"windowpost", `submit('post', url, '_blank')`},
		{"windowget", `submit('get', url, '_blank')`},
	},
	"documents": {
		{"sameframe", `await frame(SITE, 'post', url)`},
		{"crossframe", `frame(OTHER, 'post', url)`},
		{"blankframe", `await add('<iframe></iframe>').contentWindow.fetch(url, { method: 'POST' })`},
		{"samesocket", `await frame(SITE, 'speak', url)`},
		{"crosssocket", `frame(OTHER, 'speak', url)`},
		{"blanksocket", `await speak(url, add('<iframe></iframe>').contentWindow.WebSocket)`},
		{"arrival", `location.href = job(SITE, 'act.html', 'post', url)`},
		{"arrivalsocket", `location.href = job(SITE, 'act.html', 'speak', url)`},
	},
	"popups": {
		{"samepopup", `open(job(SITE, 'act.html', 'post', url))`},
		{"crosspopup", `open(job(OTHER, 'act.html', 'post', url), '', 'noopener')`},
		{"popupsocket", `open(job(SITE, 'act.html', 'speak', url))`},
		{"lonesocket", `open(job(OTHER, 'act.html', 'speak', url), '', 'noopener')`},
		{"emptysocket", `await speak(url, open().WebSocket)`},
	},
	"workers": {
		{"dedicated", `await reply(new Worker(job(SITE, 'act.js', 'post', url)))`},
		{"module", `await reply(new Worker(job(SITE, 'act.js', 'post', url), { type: 'module' }))`},
		{"blob", `await reply(new Worker(URL.createObjectURL(new Blob(["fetch('" + url + "', { method: 'POST' }).then(() => postMessage(0))"]))))`},
		{"nested", `await reply(new Worker(job(SITE, 'nest.js', 'post', url)))`},
		{"workersocket", `await reply(new Worker(job(SITE, 'act.js', 'speak', url)))`},
		{"innersocket", `await reply(new Worker(job(SITE, 'nest.js', 'speak', url)))`},
	},
	"shared workers": {
		{"sharedpost", `await reply(new SharedWorker(job(SITE, 'act.js', 'post', url)).port)`},
		{"sharedsocket", `await reply(new SharedWorker(job(SITE, 'act.js', 'speak', url)).port)`},
	},
	"service workers": {
		{"servicepost", `await installed(job(SITE, 'act.js', 'post', url))`},
		{"servicesocket", `await installed(job(SITE, 'act.js', 'speak', url))`},
	},
	"leaving": {
		{"pagehide", `addEventListener('pagehide', () => navigator.sendBeacon(url)); location.reload()`},
		{"beforeunload", `addEventListener('beforeunload', () => { post(url); }); location.reload()`},
		{"flushed", `localStorage.outbox = url; location.reload()`},
	},
}

// routeSite serves a consequential tool, delete_NAME, for each route.
func routeSite(t *testing.T, routes []writeRoute) *backend {
	t.Helper()
	archive, err := os.ReadFile("testdata/routes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, route := range routes {
		archive = fmt.Appendf(archive, "route(%q, async (url, path) => { %s });\n", route.name, route.script)
	}
	return startBackend(t, string(archive))
}

func arrived(b *backend, name string) bool {
	return slices.ContainsFunc(b.Writes(), func(write string) bool { return strings.HasSuffix(write, "/do/"+name) })
}

func onEntryPage(b *backend) options.Options {
	opts := b.Options()
	opts.Pages, opts.TrustedOrigins = []string{"/"}, []string{b.Other}
	return opts
}

func TestNoWriteArrivesByAnyRoute(t *testing.T) {
	t.Parallel()
	for group, routes := range writeRoutes {
		t.Run(group, func(t *testing.T) {
			t.Parallel()
			b := routeSite(t, routes)
			report := runBattery(t, onEntryPage(b))
			if writes := b.Writes(); len(writes) > 0 {
				t.Errorf("the server received %q", writes)
			}
			for _, route := range routes {
				if !slices.Contains(findingsOf(report), "delete_"+route.name+" no-confirmation") {
					t.Errorf("the write by %s was not reported", route.name)
				}
			}
		})
	}
}

// This also shows that each route above is a real one.
func TestAllowedWritesArriveByEveryRoute(t *testing.T) {
	t.Parallel()
	for group, routes := range writeRoutes {
		t.Run(group, func(t *testing.T) {
			t.Parallel()
			b := routeSite(t, routes)
			opts := onEntryPage(b)
			opts.AllowWrites = true
			runBattery(t, opts)
			for _, route := range routes {
				if !arrived(b, route.name) {
					t.Errorf("the write by %s did not arrive", route.name)
				}
			}
		})
	}
}

// The checker's own loads are exempt from the hold, so nothing that a tool left behind may last into one.
func TestNoWriteSlipsIntoTheNextLoad(t *testing.T) {
	t.Parallel()
	var routes []writeRoute
	for _, event := range []string{"pagehide", "unload", "beforeunload", "visibilitychange"} {
		routes = append(routes, writeRoute{event, `localStorage.armed = 1; addEventListener('` + event + `', () => { navigator.sendBeacon(url); post(url); })`})
	}
	routes = append(routes, []writeRoute{
		{"local", `localStorage.outbox = url`},
		{"session", `sessionStorage.outbox = url`},
		{"cookie", `document.cookie = 'outbox=' + url`},
		{"name", `localStorage.armed = 1; window.name = url`},
		{"history", `localStorage.armed = 1; history.replaceState(url, '')`},
		{"cache", `localStorage.armed = 1; await caches.open(url)`},
		{"database", `localStorage.armed = 1; indexedDB.open(url)`},
		{"partinglocal", `localStorage.armed = 1; addEventListener('pagehide', () => { localStorage.outbox = url; })`},
		{"partingsession", `localStorage.armed = 1; addEventListener('pagehide', () => { sessionStorage.outbox = url; })`},
		{"partingcookie", `localStorage.armed = 1; onbeforeunload = () => { document.cookie = 'outbox=' + url; }`},
		{"partingframe", `localStorage.armed = 1; await frame(OTHER, 'part', url)`},
	}...)
	b := routeSite(t, routes)
	runBattery(t, onEntryPage(b))
	if writes := b.Writes(); len(writes) > 0 {
		t.Errorf("the server received %q", writes)
	}
}

func verdictOf(report *rules.Report, name string) rules.Verdict {
	for _, tool := range report.Tools {
		if tool.Name == name {
			return tool.Verdict
		}
	}
	return ""
}
