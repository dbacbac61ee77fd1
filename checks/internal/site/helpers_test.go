package site

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

type files map[string]string

// write makes a folder of the files. Content that starts with "-> " is a symbolic link.
func write(t testing.TB, content files) string {
	t.Helper()
	dir := realPath(t.TempDir())
	for name, text := range content {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if to, ok := strings.CutPrefix(text, "-> "); ok {
			must(t, os.Symlink(to, name))
		} else {
			must(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, opts options.Options) *Site {
	t.Helper()
	s, err := Open(t.Context(), &opts)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

// refusal returns the message with which Open fails.
func refusal(t *testing.T, opts options.Options) string {
	t.Helper()
	s, err := Open(t.Context(), &opts)
	if err == nil {
		s.Close()
		t.Fatalf("%q was opened", opts.Site)
	}
	return err.Error()
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

type reply struct {
	status int
	header http.Header
	body   string
}

// ask sends one request and follows no redirect.
func ask(t *testing.T, s *Site, path string, edits ...func(*http.Request)) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.URL.Host+path, http.NoBody)
	must(t, err)
	for _, edit := range edits {
		edit(request)
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	must(t, err)
	body, err := io.ReadAll(response.Body)
	must(t, err)
	must(t, response.Body.Close())
	return reply{response.StatusCode, response.Header, string(body)}
}

func navigation(r *http.Request) { r.Header.Set("Sec-Fetch-Dest", "document") }
