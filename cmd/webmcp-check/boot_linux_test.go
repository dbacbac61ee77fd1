package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// stall serves a page whose tool runs script and then waits on the server, until release is called.
// called is done once the tool is waiting.
func stall(t *testing.T, script string) (address string, called context.Context, release func()) {
	t.Helper()
	called, onCall := context.WithCancel(t.Context())
	released, release := context.WithCancel(t.Context())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/wait" {
			onCall()
			<-released.Done()
			return
		}
		_, _ = fmt.Fprintf(w, `<!doctype html><script>
document.modelContext?.registerTool({ name: 'get_figure', description: 'Returns a figure.', annotations: { readOnlyHint: true },
  async execute() { const reply = fetch('/wait'); %s; return (await reply).status; } });
</script>`, script)
	}))
	t.Cleanup(server.Close)
	return server.URL, called, release
}

// startUntil starts the run, and returns when its tool has been called.
func (r *watchedRun) startUntil(called context.Context) {
	r.t.Helper()
	r.must(r.Start())
	<-called.Done()
	if len(r.processes()) == 0 {
		r.t.Fatal("the browser's processes cannot be found")
	}
}

func TestASignalLeavesNoBrowser(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			// A renderer that spins reads no message that asks it to end.
			address, called, _ := stall(t, "for (;;)")
			r := watch(t, "", address)
			r.startUntil(called)
			r.must(r.Process.Signal(signal))
			if signal != syscall.SIGKILL {
				r.wantBreak("interrupted")
				return
			}
			_ = r.Wait()
			r.wantNoProcess()
			r.wantEmpty(r.work)

			next := exec.CommandContext(t.Context(), "webmcp-check", "browser")
			next.Env = r.Env
			r.must(next.Run())
			r.wantEmpty(r.temp)
		})
	}
}

func TestABrowserThatDiesBreaksTheRunOff(t *testing.T) {
	t.Parallel()
	address, called, _ := stall(t, "")
	r := watch(t, "", address)
	r.startUntil(called)
	for _, id := range r.processes() {
		_ = syscall.Kill(id, syscall.SIGKILL)
	}
	r.wantBreak("the browser died")
}

func TestASiteThatDiesBreaksTheRunOff(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(nil)
	server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/last" {
			_ = server.Config.Close()
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><script>
document.modelContext?.registerTool({ name: 'get_figure', description: 'Returns a figure.', annotations: { readOnlyHint: true },
  execute: () => fetch('/last').catch(() => 'none') });
</script>`)
	})
	server.Start()
	defer server.Close()
	r := watch(t, "", server.URL)
	r.must(r.Start())
	r.wantBreak(server.URL + "/ stopped accepting connections during the run")
}

func TestTheTimeoutBreaksTheRunOff(t *testing.T) {
	t.Parallel()
	address, _, _ := stall(t, "")
	r := watch(t, "", "--timeout", "2s", address)
	r.must(r.Start())
	r.wantBreak("within 2s", "--timeout")
}

func TestBadInputLeavesNothing(t *testing.T) {
	t.Parallel()
	bare := t.TempDir()
	if err := os.WriteFile(filepath.Join(bare, "index.html"), []byte("<!doctype html>"), 0o644); err != nil {
		t.Fatal(err)
	}
	shop, _ := filepath.Abs("../../kit/oficinas")
	for name, c := range map[string]struct {
		flags       string
		args, words []string
	}{
		"no browser":  {args: []string{"--browser", "./missing", shop}, words: []string{"./missing cannot be run", "--browser"}},
		"not one":     {args: []string{"--browser", "false", shop}, words: []string{"did not start", "Install Chromium"}},
		"no WebMCP":   {flags: "--enable-features= --disable-features=WebMCP", args: []string{shop}, words: []string{"This browser", "Install Chromium"}},
		"no tools":    {args: []string{bare}, words: []string{"no WebMCP tools", "registerTool"}},
		"no such dir": {args: []string{"missing/"}, words: []string{"missing"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := watch(t, c.flags, c.args...)
			r.must(r.Start())
			r.wantBreak(c.words...)
		})
	}
}

// listeners returns the TCP sockets on which any of the processes listens.
func listeners(ids []int) (found []string) {
	var sockets []string
	for _, id := range ids {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", id))
		for _, file := range files {
			target, _ := os.Readlink(file)
			sockets = append(sockets, target)
		}
	}
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		text, _ := os.ReadFile(table)
		for line := range strings.Lines(string(text)) {
			const address, state, inode, listening = 1, 3, 9, "0A"
			if row := strings.Fields(line); row[state] == listening && slices.Contains(sockets, "socket:["+row[inode]+"]") {
				found = append(found, row[address])
			}
		}
	}
	return found
}

func TestTheBrowserIsKeptApart(t *testing.T) {
	t.Parallel()
	// Every name leads to this server, which notes how each connection begins.
	elsewhere, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var greetings []string
	var server sync.WaitGroup
	server.Go(func() {
		for conn, err := elsewhere.Accept(); err == nil; conn, err = elsewhere.Accept() {
			greeting := make([]byte, 1024)
			if size, _ := io.ReadAtLeast(conn, greeting, 1); size > 0 {
				greetings = append(greetings, string(greeting[:size]))
			}
			_ = conn.Close()
		}
	})
	address, called, release := stall(t, `await fetch('http://control.test/').catch(() => {})`)
	r := watch(t, fmt.Sprintf("'--host-resolver-rules=MAP * %s,EXCLUDE 127.0.0.1'", elsewhere.Addr()), address)
	r.Env = append(r.Env, "DEPLOY_TOKEN=private")
	r.startUntil(called)
	if ports := listeners(r.processes()); ports != nil {
		t.Errorf("the browser listens on %v", ports)
	}
	release()
	if err := r.Wait(); err != nil {
		t.Errorf("%v: %s%s", err, &r.stdout, &r.stderr)
	}
	r.wantNoProcess()
	r.wantEmpty(r.temp)
	r.must(elsewhere.Close())
	server.Wait()

	if r.note("user") == "0" {
		t.Error("the browser ran as root")
	}
	for line := range strings.Lines(r.note("env")) {
		// The shell sets the last three itself.
		if name, _, _ := strings.Cut(line, "="); !slices.Contains([]string{"PATH", "HOME", "TMPDIR", "PWD", "SHLVL", "_"}, name) {
			t.Errorf("the browser got the variable %s", name)
		}
	}
	if len(greetings) == 0 {
		t.Error("the page's own request was not seen")
	}
	for _, greeting := range greetings {
		if !strings.Contains(greeting, "control.test") {
			t.Errorf("the browser made a request of its own: %q", greeting)
		}
	}
}
