package locate

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

const (
	origin = "http://127.0.0.1:8742"
	// here marks the line on which something must land.
	here = "«"
	// about is the description of the tool that most tests seek; $D stands for it in a fixture.
	about = "Renews a loan for three more weeks."
)

// files are the contents of a repository by path.
type files map[string]string

// write saves the files in a new folder, and gives the place that they mark.
func (f files) write(tb testing.TB) (dir, marked string) {
	tb.Helper()
	dir = realPath(tb.TempDir())
	for name, text := range f {
		if before, _, ok := strings.Cut(text, here); ok {
			marked = fmt.Sprintf("%s:%d", name, 1+strings.Count(before, "\n"))
		}
		save(tb, filepath.Join(dir, name), strings.NewReplacer(here, "", "$D", about).Replace(text))
	}
	return dir, marked
}

func save(tb testing.TB, name, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(name), 0o755))
	must(tb, os.WriteFile(name, []byte(text), 0o644))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func git(tb testing.TB, dir string, args ...string) {
	tb.Helper()
	if out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
		tb.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func track(tb testing.TB, dir string) {
	tb.Helper()
	git(tb, dir, "init", "-q")
	git(tb, dir, "add", ".")
}

// serving is the config of a run on a folder, or on a URL when folder is "".
func serving(dir, folder string) Config {
	if folder == "" {
		return Config{Dir: dir}
	}
	root := filepath.Join(dir, folder)
	return Config{Dir: dir, Root: root, FileOf: func(address string) (string, bool) {
		u, err := url.Parse(address)
		if err != nil || !strings.HasPrefix(address, origin) {
			return "", false
		}
		name := filepath.Join(root, u.Path)
		if strings.HasSuffix(u.Path, "/") {
			name = filepath.Join(name, "index.html")
		}
		_, err = os.Stat(name)
		return name, err == nil
	}}
}

// answering is a Fetch for the given texts by path.
func answering(texts files) func(context.Context, string) ([]byte, error) {
	return func(_ context.Context, address string) ([]byte, error) {
		if text, ok := texts[strings.TrimPrefix(address, origin)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
}

func renewLoan() record.Tool {
	return record.Tool{Name: "renew_loan", Description: about, Page: origin + "/"}
}

// siteOf has one page, which loaded the scripts at the given paths.
func siteOf(scripts []string, tools ...record.Tool) *record.Site {
	page := record.Page{URL: origin + "/"}
	for _, script := range scripts {
		page.Scripts = append(page.Scripts, origin+script)
	}
	return &record.Site{URL: page.URL, Pages: []record.Page{page}, Tools: tools}
}

func placeAll(tb testing.TB, config Config, site *record.Site) *record.Site {
	tb.Helper()
	must(tb, Start(tb.Context(), config).Place(tb.Context(), site))
	return site
}

func wantAt(tb testing.TB, got record.Place, want string) {
	tb.Helper()
	if at := fmt.Sprintf("%s:%d", got.File, got.Line); at != want {
		tb.Errorf("placed at %s (%s), want %s", at, got.Source, want)
	}
}

func at(path string, line, column int) record.Position {
	return record.Position{URL: origin + path, Line: line, Column: column}
}
