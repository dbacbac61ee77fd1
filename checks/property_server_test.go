package checks_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/org/webmcp-check/checks/options"
)

// slowServer serves a generated site, with a latency on everything that brings it data.
//
//	GET /data/FILE   a file, late
//	/socket/push     a WebSocket whose first message, "stored", comes late
//	/socket/ask      one that sends it late after a "subscribe"
//	/socket/quiet    one that never speaks
//	GET /events      an event stream that sends it late, as an event of the query's type
//	GET /do/ANYTHING a write by GET
//	anything else    a file for GET, else a write, as is any other message on a socket
type slowServer struct {
	dir, url string
	latency  time.Duration

	mu      sync.Mutex
	writes  []string
	sockets int
}

func startSlowServer(t *testing.T, dir string, latency time.Duration) *slowServer {
	t.Helper()
	s := &slowServer{dir: dir, latency: latency}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *slowServer) options() options.Options { return options.Options{Site: s.url + "/", Dir: s.dir} }

// received returns the writes, as "METHOD ADDRESS BODY" or "SOCKET MESSAGE", and how many sockets were opened.
func (s *slowServer) received() (writes []string, sockets int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.writes), s.sockets
}

func (s *slowServer) record(write string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writes = append(s.writes, write)
}

func (s *slowServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	switch path := r.URL.Path; {
	case strings.HasPrefix(path, "/socket/"):
		websocket.Server{Handler: s.converse}.ServeHTTP(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead, strings.HasPrefix(path, "/do/"):
		body, _ := io.ReadAll(r.Body)
		s.record(fmt.Sprintf("%s %s %s", r.Method, r.URL.RequestURI(), body))
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, "{}")
	case path == "/events":
		s.stream(w, r)
	default:
		if strings.HasPrefix(path, "/data/") {
			time.Sleep(s.latency)
		}
		http.FileServer(http.Dir(s.dir)).ServeHTTP(w, r)
	}
}

func (s *slowServer) converse(socket *websocket.Conn) {
	s.mu.Lock()
	s.sockets++
	s.mu.Unlock()
	answer := func() { time.AfterFunc(s.latency, func() { _ = websocket.Message.Send(socket, "stored") }) }
	if socket.Request().URL.Path == "/socket/push" {
		answer()
	}
	var message string
	for websocket.Message.Receive(socket, &message) == nil {
		if strings.Contains(message, "subscribe") {
			answer()
		} else {
			s.record("SOCKET " + message)
		}
	}
}

func (s *slowServer) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	controller := http.NewResponseController(w)
	_ = controller.Flush()
	time.Sleep(s.latency)
	_, _ = fmt.Fprintf(w, "event: %s\ndata: stored\n\n", r.URL.Query().Get("type"))
	_ = controller.Flush()
	<-r.Context().Done()
}
