package checks_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/net/websocket"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// writeSite writes a txtar archive into a new folder, over the files of testdata/base.txtar: an index.html that loads
// app.js, and the helpers in lib.js. Each pair of strings in replace is applied to every file.
func writeSite(t testing.TB, archive string, replace ...string) string {
	t.Helper()
	base, err := txtar.ParseFile("testdata/base.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir, replacer := t.TempDir(), strings.NewReplacer(replace...)
	for _, file := range append(base.Files, txtar.Parse([]byte(archive)).Files...) {
		name := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(replacer.Replace(string(file.Data))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// runBattery runs the battery, and ends the test if nothing was checked.
func runBattery(t testing.TB, opts options.Options) *rules.Report {
	t.Helper()
	report, err := checks.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// findingsOf lists a report's findings as "SUBJECT RULE", sorted.
func findingsOf(report *rules.Report) []string {
	var lines []string
	for _, finding := range report.Findings {
		lines = append(lines, finding.Subject+" "+finding.Rule)
	}
	slices.Sort(lines)
	return lines
}

// describeReport spells a report out for a test's log.
func describeReport(report *rules.Report) string {
	var text strings.Builder
	for _, tool := range report.Tools {
		fmt.Fprintf(&text, "%s:%d %s: %s, %s: %s\n", tool.Place.File, tool.Place.Line, tool.Name, tool.Verdict, tool.Weight, tool.Did)
	}
	for _, finding := range report.Findings {
		fmt.Fprintf(&text, "%s:%d %s %s %s: %s\n    %s\n    %s\n", finding.Place.File, finding.Place.Line,
			finding.Level, finding.Rule, finding.Subject, finding.Message, finding.Observed, strings.Join(finding.Steps, "; "))
	}
	return text.String() + strings.Join(report.Notices, "\n")
}

// backend is a loopback server for a site and its API. It answers any origin, with credentials.
//
//	GET /api/TABLE          the table's rows; "tickets" starts with 40, "news" with one, the others empty
//	POST, PUT, PATCH        on /api/TABLE[/ID]: add the JSON body as a row, with an id
//	DELETE /api/TABLE/ID    remove the row
//	/api/my-TABLE           likewise, for one visitor, who is known by an HttpOnly cookie
//	POST /lookup            a search: it only reads
//	POST /graphql           a query returns three tickets; a mutation is a write
//	/socket                 a WebSocket that echoes; each message is a write
//	GET /do/ANYTHING        a write by GET
//	anything else           a file for GET and HEAD, else a write
type backend struct {
	// Dir holds the site's files.
	Dir string
	// URL is the site's origin, and Other the same server as another site. Files spell them {{SITE}} and {{OTHER}}.
	URL, Other string

	mu     sync.Mutex
	writes []string
	tables map[string][]tableRow
	serial int
}

// tableRow is whatever JSON object a page sent, and its id.
type tableRow map[string]any

// startBackend writes a site as writeSite does, and serves it until the test ends.
func startBackend(t testing.TB, archive string) *backend {
	t.Helper()
	b := &backend{tables: map[string][]tableRow{
		"news": {{"story": "The town library will stay open until ten on weekdays while the exams last."}},
	}}
	for n := range 40 {
		b.tables["tickets"] = append(b.tables["tickets"], tableRow{"id": fmt.Sprint("t-", 700+n), "show": "Matinee"})
	}
	server := httptest.NewUnstartedServer(b)
	b.URL = "http://" + server.Listener.Addr().String()
	b.Other = strings.Replace(b.URL, "127.0.0.1", "other.localhost", 1)
	b.Dir = writeSite(t, archive, b.placeholders()...)
	server.Start()
	t.Cleanup(server.Close)
	return b
}

// placeholders pairs what a fixture may write with what it stands for. {{PORT}} makes further sites: NAME.localhost:{{PORT}}.
func (b *backend) placeholders() []string {
	return []string{"{{SITE}}", b.URL, "{{OTHER}}", b.Other, "{{PORT}}", strings.TrimPrefix(b.URL, "http://127.0.0.1:")}
}

// Options checks the backend's site with default settings.
func (b *backend) Options() options.Options {
	return options.Options{Site: b.URL + "/", Dir: b.Dir}
}

// Writes lists the writes that arrived, in order, as "METHOD PATH" or "SOCKET MESSAGE".
func (b *backend) Writes() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.writes)
}

func (b *backend) record(write string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.writes = append(b.writes, write)
}

func (b *backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/socket" {
		websocket.Server{Handler: b.echo}.ServeHTTP(w, r)
		return
	}
	for header, from := range map[string]string{"Origin": "Origin", "Methods": "Access-Control-Request-Method", "Headers": "Access-Control-Request-Headers"} {
		w.Header().Set("Access-Control-Allow-"+header, r.Header.Get(from))
	}
	w.Header().Set("Access-Control-Allow-Credentials", "true")
	w.Header().Set("Cache-Control", "no-store")
	body, _ := io.ReadAll(r.Body)
	visitor := b.visitor(w, r)
	safe := r.Method == http.MethodGet || r.Method == http.MethodHead
	var reply any = struct{}{}
	switch {
	case r.Method == http.MethodOptions:
	case r.URL.Path == "/lookup":
		reply = json.RawMessage(`{"matches": ["Matinee"], "price": 18}`)
	case r.URL.Path == "/graphql" && !strings.Contains(string(body)+r.URL.RawQuery, "mutation"):
		reply = json.RawMessage(`{"data": {"tickets": [{"id": "t-700"}, {"id": "t-701"}, {"id": "t-702"}]}}`)
	case strings.HasPrefix(r.URL.Path, "/api/"):
		if !safe {
			b.record(r.Method + " " + r.URL.Path)
		}
		reply = b.table(r, visitor, body)
	case safe && !strings.HasPrefix(r.URL.Path, "/do/"):
		http.FileServer(http.Dir(b.Dir)).ServeHTTP(w, r)
		return
	default:
		b.record(r.Method + " " + r.URL.Path)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply)
}

func (b *backend) visitor(w http.ResponseWriter, r *http.Request) string {
	if cookie, err := r.Cookie("guest"); err == nil {
		return cookie.Value
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.serial++
	id := fmt.Sprint("g", b.serial)
	http.SetCookie(w, &http.Cookie{Name: "guest", Value: id, Path: "/", HttpOnly: true})
	return id
}

func (b *backend) table(r *http.Request, visitor string, body []byte) any {
	b.mu.Lock()
	defer b.mu.Unlock()
	name := strings.Split(r.URL.Path, "/")[2]
	if strings.HasPrefix(name, "my-") {
		name += " " + visitor
	}
	switch r.Method {
	case http.MethodGet, http.MethodHead:
		return append([]tableRow{}, b.tables[name]...)
	case http.MethodDelete:
		b.tables[name] = slices.DeleteFunc(b.tables[name], func(row tableRow) bool { return row["id"] == path.Base(r.URL.Path) })
		return struct{}{}
	}
	b.serial++
	row := tableRow{"id": fmt.Sprint("r-", b.serial)}
	_ = json.Unmarshal(body, &row) // A body that is no JSON object leaves just the id.
	b.tables[name] = append(b.tables[name], row)
	return row
}

func (b *backend) echo(socket *websocket.Conn) {
	var message string
	for websocket.Message.Receive(socket, &message) == nil {
		b.record("SOCKET " + message)
		_ = websocket.Message.Send(socket, message)
	}
}
