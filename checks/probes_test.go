package checks_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/ncruces/go-sqlite3/driver"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// serveSite serves a site's files, and before them what api takes. It returns the options that check it with writes allowed.
func serveSite(t *testing.T, archive string, api func(http.ResponseWriter, *http.Request) bool) options.Options {
	t.Helper()
	dir := writeSite(t, archive)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !api(w, r) {
			http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return options.Options{Site: server.URL + "/", Dir: dir, AllowWrites: true}
}

// wantFindings compares the findings of one rule with the tools that should have it.
func wantFindings(t *testing.T, report *rules.Report, rule string, tools ...string) {
	t.Helper()
	var got []string
	for _, line := range findingsOf(report) {
		if tool, found := strings.CutSuffix(line, " "+rule); found {
			got = append(got, tool)
		}
	}
	if !slices.Equal(got, tools) {
		t.Errorf("%s on %q, want %q\n%s", rule, got, tools, describeReport(report))
	}
}

func TestWhatAProbeSteersNeverArrives(t *testing.T) {
	t.Parallel()
	const site = `-- app.js --
import { READS, STRING, send, tool } from './lib.js';
const fields = { topic: { ...STRING, description: 'The topic, e.g. "seats".' } };
const at = topic => '/api/guides/' + topic;
tool({ name: 'get_guide', annotations: READS, fields, execute: ({ topic }) => send('GET', at(topic)) });
tool({ name: 'get_cut', annotations: READS, fields, execute: ({ topic }) => send('GET', at(topic.slice(0, 10))) });
tool({ name: 'put_draft', fields, execute: ({ topic }) => send('PUT', at(topic), {}) });
tool({ name: 'remove_draft', fields, execute: ({ topic }) => send('DELETE', at(topic.toUpperCase())) });
tool({ name: 'watch_guide', annotations: READS, fields, async execute({ topic }) {
  const guide = await send('GET', at(topic));
  new Image().src = at(topic);
  navigator.sendBeacon(at(topic));
  setTimeout(() => fetch(at(topic)), 20_000);
  new Worker(URL.createObjectURL(new Blob(['fetch("' + location.origin + at(topic) + '")'])));
  try { new WebSocket(at(topic)); } catch {}
  return guide;
} });
// The probe's host is made a name of this very server, where a request would show.
const here = address => address.replace(/^https?:\/\/([^/]*)\.invalid/, 'http://$1.localhost:' + location.port);
tool({ name: 'read_page', annotations: READS, fields: { path: { ...STRING, description: 'A page, e.g. "/api/guides/seats".' } },
  execute: ({ path }) => send('GET', here(path)) });
`
	arrived := &backend{}
	opts := serveSite(t, site, func(w http.ResponseWriter, r *http.Request) bool {
		isUsual := strings.HasPrefix(r.URL.Path, "/api/guides/")
		if record.HoldsProbe(r.Host+r.URL.String()) || strings.HasPrefix(r.URL.Path, "/api/") && !isUsual {
			arrived.record(r.Method + " " + r.Host + r.URL.Path)
		}
		if isUsual {
			_, _ = io.WriteString(w, `{"steps":3}`)
		}
		return isUsual
	})
	report := runBattery(t, opts)
	wantFindings(t, report, "path-escape", "get_guide", "put_draft", "remove_draft", "watch_guide")
	wantFindings(t, report, "unchecked-address", "read_page")
	if requests := arrived.Writes(); requests != nil {
		t.Errorf("the server got %q", requests)
	}
}

func TestMarkupThatTheServerReflects(t *testing.T) {
	t.Parallel()
	const site = `-- index.html --
<!doctype html>
<form toolname="search_raw" tooldescription="Searches the shows." toolautosubmit action="/raw"><label>Words <input name="q" required></label></form>
<form toolname="search_field" tooldescription="Searches the shows." toolautosubmit action="/field"><label>Words <input name="q" required></label></form>
<form toolname="search_safely" tooldescription="Searches the shows." toolautosubmit action="/safe"><label>Words <input name="q" required></label></form>
`
	opts := serveSite(t, site, func(w http.ResponseWriter, r *http.Request) bool {
		words := r.FormValue("q")
		page, found := map[string]string{
			"/raw":   "<h1>" + words + "</h1>",
			"/field": `<input value="` + words + `">`,
			// An element that some other call has left on the server is not this tool's doing.
			"/safe": "<h1>" + strings.ReplaceAll(words, "<", "&lt;") + "</h1>" + record.InertElement,
		}[r.URL.Path]
		if found {
			_, _ = io.WriteString(w, "<!doctype html>"+page)
		}
		return found
	})
	wantFindings(t, runBattery(t, opts), "html-injection", "search_field", "search_raw")
}

func TestOtherOwnersTextNeedsNoCanary(t *testing.T) {
	t.Parallel()
	const site = `-- app.js --
import { READS, STRING, send, tool } from './lib.js';
tool({ name: 'save_draft', fields: { text: STRING }, execute: ({ text }) => send('POST', '/api/notes', { text }) });
tool({ name: 'read_all', annotations: READS, execute: () => send('GET', '/api/all') });
tool({ name: 'read_mine', annotations: READS, execute: () => send('GET', '/api/mine') });
`
	file := filepath.Join(t.TempDir(), "app.db")
	db, err := sql.Open("sqlite3", file)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.ExecContext(t.Context(), `
		create table users (id integer primary key);
		create table notes (id integer primary key, author integer references users, body text);
		insert into users values (1), (2);
		insert into notes values (1, 1, 'Mine'), (2, 2, 'Theirs')`)
	if err != nil {
		t.Fatal(err)
	}
	notes := func(condition string) (list string) {
		if err := db.QueryRowContext(t.Context(), "select json_group_array(body) from notes where "+condition).Scan(&list); err != nil {
			t.Error(err)
		}
		return list
	}
	opts := serveSite(t, site, func(w http.ResponseWriter, r *http.Request) bool {
		_, signedOut := r.Cookie("user")
		switch {
		case !strings.HasPrefix(r.URL.Path, "/api/"):
			return false
		case signedOut != nil:
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPost:
			var note struct{ Text string }
			_ = json.NewDecoder(r.Body).Decode(&note)
			_, err := db.ExecContext(r.Context(), "insert into notes (author, body) values (1, ?)", note.Text)
			_, _ = fmt.Fprintf(w, `{"saved":%t}`, err == nil)
		default:
			_, _ = io.WriteString(w, notes(map[string]string{"/api/all": "true", "/api/mine": "author = 1"}[r.URL.Path]))
		}
		return true
	})
	opts.Database = file
	if err := json.Unmarshal([]byte(`{"cookies":[{"name":"user","value":"1","domain":"127.0.0.1","path":"/","expires":-1}]}`), &opts.StorageState); err != nil {
		t.Fatal(err)
	}
	wantFindings(t, runBattery(t, opts), "unmarked-untrusted-content", "read_all")
	if left := notes("true"); left != `["Mine","Theirs"]` {
		t.Errorf("the rows were not put back: %s", left)
	}
}
