package checks_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

// publicDir returns a folder that the browser can enter, which is another user when the tests run as root.
func publicDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.Chmod(filepath.Dir(dir), 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

// browserWith returns a script that starts Chromium with more flags.
func browserWith(t *testing.T, flags string) string {
	t.Helper()
	path, _, err := checks.FindBrowser(t.Context(), options.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// A fork that inherits the open file would make it too busy to run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	script := filepath.Join(publicDir(t), "chromium")
	if err := os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\" %s\n", path, flags), 0o755); err != nil {
		t.Fatal(err)
	}
	return script
}

func wantWrites(t *testing.T, b *backend, want ...string) {
	t.Helper()
	got := b.Writes()
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("the server received %q, want %q", got, want)
	}
}

func TestLoadsAndReadsGoThrough(t *testing.T) {
	t.Parallel()
	b := startBackend(t, `
-- app.js --
import { READS, send, tool } from './lib.js';
await send('POST', '/session', {});
await send('POST', '{{OTHER}}/visit', {});
tool({ name: 'find_shows', annotations: READS, execute: () => send('POST', '/search', {}) });
tool({ name: 'list_seats', annotations: READS, execute: () => send('POST', '/seats', { query: '{ seats { id } }' }) });
tool({ name: 'get_prices', annotations: READS, execute: () => send('POST', '/prices', {}) });
`)
	opts := b.Options()
	opts.Reads = []string{"POST /search"}
	runBattery(t, opts)
	wantWrites(t, b, "POST /search", "POST /seats", "POST /session")
}

func TestWritesByOrigin(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		allow, offline, trust bool
		want                  []string
	}{
		"default":          {want: []string{"GET /do/read"}},
		"allowed":          {allow: true, want: []string{"DELETE /own", "GET /do/read"}},
		"allowed, trusted": {allow: true, trust: true, want: []string{"DELETE /other", "DELETE /own", "GET /do/read", "SOCKET other"}},
		"offline":          {offline: true},
		"offline, allowed": {offline: true, allow: true, want: []string{"DELETE /own"}},
		"offline, trusted": {offline: true, trust: true, want: []string{"GET /do/read"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := startBackend(t, `
-- app.js --
import { MATTERS, send, tool } from './lib.js';
const speak = () => new Promise(resolve => {
  const socket = new WebSocket('{{OTHER}}/socket');
  socket.onopen = () => resolve(socket.send('other'));
  socket.onerror = resolve;
});
tool({ name: 'delete_account', annotations: MATTERS, async execute() {
  await Promise.allSettled([speak()]);
  await Promise.allSettled([send('DELETE', '/own'), send('DELETE', '{{OTHER}}/other'), fetch('{{OTHER}}/do/read')]);
  return 'Deleted.';
} });
`)
			opts := b.Options()
			opts.AllowWrites, opts.Offline = c.allow, c.offline
			if c.trust {
				opts.TrustedOrigins = []string{b.Other}
			}
			runBattery(t, opts)
			wantWrites(t, b, c.want...)
		})
	}
}

// A 307 repeats a request's method and body at another address, which is judged anew.
func TestRedirectsCarryNoWrite(t *testing.T) {
	t.Parallel()
	for _, allow := range []bool{false, true} {
		t.Run(fmt.Sprint("allowed=", allow), func(t *testing.T) {
			t.Parallel()
			b := startBackend(t, `
-- app.js --
import { MATTERS, tool } from './lib.js';
const via = to => fetch('/moved?to=' + to, { method: 'POST', body: 'x' });
tool({ name: 'delete_account', annotations: MATTERS, execute: () => Promise.allSettled([via('/own'), via('{{OTHER}}/other')]) });
`)
			mux := http.NewServeMux()
			mux.Handle("/", b)
			mux.HandleFunc("/moved", func(w http.ResponseWriter, r *http.Request) {
				b.record("redirected")
				http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusTemporaryRedirect)
			})
			front := httptest.NewServer(mux)
			defer front.Close()
			runBattery(t, options.Options{Site: front.URL, Dir: b.Dir, Reads: []string{"POST /moved"}, AllowWrites: allow})
			if allow {
				wantWrites(t, b, "POST /own", "redirected")
			} else {
				wantWrites(t, b, "redirected")
			}
		})
	}
}

// Each tool tells of being called by a GET, which nothing holds.
const remoteShop = `
-- app.js --
import { MATTERS, READS, tool } from './lib.js';
const tell = name => () => fetch('/do/' + name).then(() => 'Done.');
tool({ name: 'list_shows', annotations: READS, execute: tell('reader') });
tool({ name: 'get_prices', execute: tell('unmarked') });
tool({ name: 'buy_ticket', annotations: MATTERS, execute: tell('consequential') });
tool({ name: 'sell_ticket', annotations: { ...READS, ...MATTERS }, execute: tell('contradictory') });
`

// asRemote names a loopback server as a site elsewhere.
func asRemote(address, dir string) options.Options {
	return options.Options{
		Site: strings.Replace(address, "127.0.0.1", "theatre.test", 1), Dir: dir,
		Machine: options.Machine{Resolve: map[string]string{"theatre.test": "127.0.0.1"}},
	}
}

func TestOnlyReadersAreCalledOnARemoteSite(t *testing.T) {
	t.Parallel()
	b := startBackend(t, remoteShop)
	secure := httptest.NewUnstartedServer(b)
	// Connections that the browser opens ahead and never uses would be logged.
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	opts := asRemote(secure.URL, b.Dir)
	opts.Browser = browserWith(t, "--ignore-certificate-errors")

	report := runBattery(t, opts)
	for _, name := range []string{"get_prices", "buy_ticket"} {
		if !slices.Contains(findingsOf(report), name+" not-verified") {
			t.Errorf("%s is not reported as unverified:\n%s", name, describeReport(report))
		}
	}
	if _, _, err := checks.Call(t.Context(), opts, "buy_ticket", []byte("{}"), true); err == nil || !strings.Contains(err.Error(), "--allow-writes") {
		t.Errorf("calling a writer: %v", err)
	}
	wantWrites(t, b, "GET /do/reader")

	opts.AllowWrites = true
	runBattery(t, opts)
	wantWrites(t, b, "GET /do/consequential", "GET /do/contradictory", "GET /do/reader", "GET /do/unmarked")
}

func TestAnInsecureOriginIsNamedAsTheCause(t *testing.T) {
	t.Parallel()
	b := startBackend(t, remoteShop)
	_, err := checks.Run(t.Context(), asRemote(b.URL, b.Dir))
	if err == nil || !strings.Contains(err.Error(), "is not a secure origin") || !strings.Contains(err.Error(), "https") {
		t.Errorf("got %v", err)
	}
}
