package site

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

// TestMain lets the test binary play the programs that the tests start.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "server":
		playServer(os.Args[2])
	case "daemon":
		server := exec.Command(os.Args[0], "server", os.Args[2])
		server.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		fmt.Println(server.Start())
	case "checker":
		_, err := Open(context.Background(), &options.Options{Site: "http://" + os.Args[2], Start: play("server", os.Args[2])})
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
	default:
		m.Run()
	}
}

// playServer is unavailable for its first two requests, as a server that is still compiling.
func playServer(address string) {
	var requests atomic.Int32
	fmt.Println(http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case requests.Add(1) <= 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/stubborn":
			signal.Ignore(syscall.SIGTERM)
		case r.URL.Path == "/hold":
			_ = http.NewResponseController(w).Flush()
			select {}
		default:
			_, _ = fmt.Fprint(w, os.Getpid())
		}
	})))
}

func play(role, address string) string { return fmt.Sprintf("%q %s %s", os.Args[0], role, address) }

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", anyPort)
	must(t, err)
	must(t, listener.Close())
	return listener.Addr().String()
}

func serverID(t *testing.T, s *Site) int {
	t.Helper()
	id, err := strconv.Atoi(ask(t, s, "/").body)
	must(t, err)
	return id
}

func TestURLIsReachedWithoutARequest(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }))
	defer server.Close()
	_, port, _ := net.SplitHostPort(server.Listener.Addr().String())
	for _, host := range []string{"Shop.localhost", "shop.test"} {
		machine := options.Machine{Resolve: map[string]string{"shop.test": "127.0.0.1"}}
		s := open(t, options.Options{Site: "http://" + host + ":" + port, Machine: machine})
		if s.URL.String() != "http://"+strings.ToLower(host)+":"+port+"/" || s.Root != "" || s.HTMLFiles() != nil || s.Unbuilt() != "" || s.Alive(t.Context()) != nil {
			t.Errorf("site = %+v", s)
		}
	}
	holds(t, refusal(t, options.Options{Site: server.URL, Start: "true"}), "something already answers")

	address := freeAddress(t)
	holds(t, refusal(t, options.Options{Site: "http://me:password@" + address + "/?key=1"}), "nothing answers at http://"+address+"/ (", "--start")
}

func TestCloseEndsTheTree(t *testing.T) {
	for name, c := range map[string]struct{ role, shell, path string }{
		"foreground":      {"server", "%s; true", "/"},
		"background":      {"server", "%s &", "/"},
		"ignores SIGTERM": {"server", "%s; true", "/stubborn"},
		"daemon":          {"daemon", "%s", "/"},
	} {
		if c.role == "daemon" && runtime.GOOS != "linux" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			if testing.Short() && c.path == "/stubborn" {
				t.Skip("waits out the time between SIGTERM and SIGKILL")
			}
			address := freeAddress(t)
			s := open(t, options.Options{Site: "http://" + address + c.path, Start: fmt.Sprintf(c.shell, play(c.role, address))})
			id := serverID(t, s)
			s.Close()
			must(t, s.Alive(t.Context()))
			if err := syscall.Kill(id, 0); !errors.Is(err, syscall.ESRCH) {
				t.Errorf("after Close, signalling the server gives %v", err)
			}
		})
	}
}

func TestTreeEndsWithAKilledChecker(t *testing.T) {
	address := freeAddress(t)
	checker := exec.CommandContext(t.Context(), os.Args[0], "checker", address)
	_, err := checker.StdinPipe()
	must(t, err)
	output, err := checker.StdoutPipe()
	must(t, err)
	must(t, checker.Start())
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("the checker says %q", line)
	}
	held, err := (&http.Client{Timeout: time.Minute}).Get("http://" + address + "/hold")
	must(t, err)
	must(t, checker.Process.Kill())
	_ = checker.Wait()
	if _, err := io.ReadAll(held.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the server outlived the checker: %v", err)
	}
	must(t, held.Body.Close())
}

func TestFailedStartShowsItsOutput(t *testing.T) {
	t.Setenv("OWN", "inherited")
	dir := write(t, nil)
	got := refusal(t, options.Options{
		Site: "http://" + freeAddress(t), Dir: dir, Secrets: []string{"hunter2-hunter2"},
		Machine: options.Machine{StartEnv: []string{"KEY=hunter2-hunter2"}},
		Start:   `i=0; while [ $i -lt 30000 ]; do echo line $i; i=$((i+1)); done; pwd; printf '\033[31mred\033[0m\n::error::x ##[y]\n' >&2; echo "key $KEY own [$OWN]"; exit 3`,
	})
	holds(t, got, "exited with status 3 before http://127.0.0.1:", "| line 29999\n", "| "+dir+"\n", "| red\n", "own []")
	for _, unwanted := range []string{"hunter2", "::error", "##[", "line 29900"} {
		if strings.Contains(got, unwanted) {
			t.Errorf("%q is in:\n%s", unwanted, got)
		}
	}
	holds(t, refusal(t, options.Options{Site: "http://" + freeAddress(t), Start: "echo $OWN"}), "status 0 before", "| inherited")
	holds(t, refusal(t, options.Options{Site: "http://" + freeAddress(t), Start: "true", Dir: dir + "/gone"}), "could not be run")
}

func TestStartRunsAsTheGivenUser(t *testing.T) {
	user := options.User{UID: uint32(os.Getuid()), GID: uint32(os.Getgid())}
	if user.UID == 0 {
		user = options.User{UID: 4321, GID: 8765}
	}
	opts := options.Options{Site: "http://" + freeAddress(t), Dir: "/", Start: "echo $(id -u):$(id -g)", Machine: options.Machine{StartUser: &user}}
	holds(t, refusal(t, opts), fmt.Sprintf("| %d:%d", user.UID, user.GID))
}

func TestStartThatNeverAnswers(t *testing.T) {
	opts := options.Options{Site: "http://" + freeAddress(t), Start: "read never", Timeout: 100 * time.Millisecond}
	holds(t, refusal(t, opts), "did not answer at", "within 100ms", "raise --timeout")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, &opts); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
