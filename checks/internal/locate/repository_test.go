package locate

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func listed(t *testing.T, dir string) []string {
	t.Helper()
	l := Start(t.Context(), Config{Dir: dir})
	<-l.listed
	return l.repo.files
}

func TestListing(t *testing.T) {
	dir, _ := files{
		".gitignore": "\uFEFF*.log\r\n# a.js\r\n\r\n/gen/\r\n!keep.log\r\n", "a.js": "", "a.log": "", "keep.log": "", "gen/a.js": "",
		"b/.gitignore": "c.js", "b/c.js": "", "b/gen/é ü.js": "", "c/c.js": "", "node_modules/x/a.js": "",
	}.write(t)
	want := []string{".gitignore", "a.js", "b/.gitignore", "b/gen/é ü.js", "c/c.js", "keep.log"}
	check := func(how string) {
		t.Helper()
		if got := listed(t, dir); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", how, got, want)
		}
	}
	check("without a repository")
	git(t, dir, "init", "-q")
	check("before anything is added")
	t.Setenv("PATH", "")
	check("without the git program")
}

// Only git knows that a file is tracked although ignored, so finding one shows that git did the listing.
func TestStrangersRepository(t *testing.T) {
	dir, _ := files{".gitignore": "a.js", "a.js": ""}.write(t)
	track(t, dir)
	git(t, dir, "add", "-f", "a.js")
	trace := filepath.Join(t.TempDir(), "ran")
	git(t, dir, "config", "core.fsmonitor", "touch "+trace+" #")
	t.Setenv("GIT_INDEX_FILE", filepath.Join(t.TempDir(), "index"))
	if os.Geteuid() == 0 {
		must(t, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error { return os.Lchown(name, 1001, 1001) }))
	}
	if got := listed(t, dir); !slices.Contains(got, "a.js") {
		t.Errorf("listed %q, want a.js among them", got)
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("git ran the repository's fsmonitor")
	}
}

func TestWhichRepository(t *testing.T) {
	top, _ := files{"one/web/t.js": defines, "one/tools/x": "", "two/site/t.js": defines, "plain/t.js": defines, "one/sub/t.js": defines}.write(t)
	git(t, filepath.Join(top, "one/sub"), "init", "-q", "--separate-git-dir", filepath.Join(t.TempDir(), "sub"))
	git(t, filepath.Join(top, "one"), "init", "-q")
	track(t, filepath.Join(top, "two"))
	must(t, os.Symlink("one", filepath.Join(top, "link")))
	for _, c := range []struct{ dir, served, label, file, path string }{
		{"one", "one/web", "web", "web/t.js", "web/t.js"},
		{"one/tools", "one/web", "web", "web/t.js", "../web/t.js"},
		{"link", "link/web", "web", "web/t.js", "web/t.js"},
		{"one", "one/sub", "sub", "sub/t.js", "sub/t.js"},
		{"one", "two/site", "site", "site/t.js", "../two/site/t.js"},
		{".", "two/site", "site", "site/t.js", "two/site/t.js"},
		{"one", "plain", ".", "t.js", "../plain/t.js"},
		{"two", "", "", "site/t.js", "site/t.js"},
	} {
		config := serving(top, c.served)
		config.Dir = filepath.Join(top, c.dir)
		label := Start(t.Context(), config).Label()
		got := placeAll(t, config, siteOf([]string{"/t.js"}, renewLoan())).Tools[0].Place
		if label != c.label || got.File != c.file || got.Path != c.path {
			t.Errorf("%+v: got label %q, file %q, path %q", c, label, got.File, got.Path)
		}
	}
}

func TestLinksAndOtherNonFiles(t *testing.T) {
	dir, want := files{"z/t.js": right, "b/t.js": "", "gone.js": "", "pipe.js": ""}.write(t)
	must(t, os.Symlink("z/t.js", filepath.Join(dir, "a.js")))
	track(t, dir)
	for _, name := range []string{"b", "gone.js", "pipe.js"} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
	}
	must(t, os.Symlink("z", filepath.Join(dir, "b")))
	must(t, syscall.Mkfifo(filepath.Join(dir, "pipe.js"), 0o644))
	for _, scripts := range [][]string{nil, {"/a.js"}, {"/b/t.js"}} {
		wantAt(t, placeAll(t, serving(dir, "."), siteOf(scripts, renewLoan())).Tools[0].Place, want)
	}
}
