package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// openTempDir is a folder that the browser can enter when the test is root and the browser is not.
func openTempDir(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.Chmod(filepath.Dir(folder), 0o755); err != nil {
		t.Fatal(err)
	}
	return folder
}

// pretender writes a program that answers the first DevTools command that expects an answer with a version.
func pretender(t *testing.T, version string) string {
	t.Helper()
	path := filepath.Join(openTempDir(t), "chromium")
	script := fmt.Sprintf(`#!/usr/bin/env bash
while read -r -d '' command <&3; do
  case $command in *Browser.getVersion*) printf '{"id":1,"result":{"product":"HeadlessChrome/%s"}}\0' >&4 ;; esac
done
`, version)
	if err := os.WriteFile(path, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantRefusal(t *testing.T, config Config, want string) {
	t.Helper()
	b, err := Launch(t.Context(), config)
	if err == nil {
		b.Close()
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAnOldBrowserIsRefused(t *testing.T) {
	wantRefusal(t, Config{Path: pretender(t, "150.0.7871.100")},
		"(version 150.0.7871.100) is too old: it does not report a tool's consequentialHint. Install Chromium")
	for version, want := range map[string]bool{"99.0": true, "153.9": true, "154.0.1": false, "1000": false, "": false} {
		if tooOld(version) != want {
			t.Errorf("%q is too old: %t", version, !want)
		}
	}
}

func TestTheSearchGoesOnPastAnOldBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	installed, err := candidates("")
	if err != nil {
		t.Fatal(err)
	}
	old := pretender(t, "150.0.7871.100")
	b, err := launchFirst(t.Context(), append([]string{old}, installed...), Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if b.Path == old {
		t.Error("the old browser was taken")
	}
}

func TestABadTemporaryFolderIsNamed(t *testing.T) {
	config, root := Config{Path: pretender(t, "150"), NeverRoot: true}, openTempDir(t)
	causes := map[string]string{
		filepath.Join(root, "gone"): "%s (no such file or directory): set TMPDIR",
		config.Path:                 "%s (not a directory): set TMPDIR",
		filepath.Join(root, strings.Repeat("x", 300)): "%s (file name too long): set TMPDIR",
	}
	closed := filepath.Join(root, "closed")
	if err := os.Mkdir(closed, 0o500); err != nil {
		t.Fatal(err)
	}
	causes[closed] = "%s (permission denied): set TMPDIR"
	if os.Geteuid() == 0 {
		causes[closed] = "the user nobody, who may not enter %s: set TMPDIR"
	}
	for folder, cause := range causes {
		t.Setenv("TMPDIR", folder)
		wantRefusal(t, config, fmt.Sprintf(cause, folder))
	}
	wantEntries(t, closed)
}

// Only a full Chromium binds the socket that makes the length matter, so every installed browser is tried.
func TestALongTemporaryFolderWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	installed, err := candidates("")
	if err != nil {
		t.Fatal(err)
	}
	long := filepath.Join(openTempDir(t), strings.Repeat("x", 120))
	if err := os.Mkdir(long, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, path := range installed {
		t.Setenv("TMPDIR", "/tmp")
		b, err := launch(t.Context(), path, Config{})
		if err != nil {
			continue
		}
		b.Close()
		t.Setenv("TMPDIR", long)
		if b, err = launch(t.Context(), path, Config{}); err != nil {
			t.Fatal(err)
		}
		b.Close()
	}
	wantEntries(t, long)
}
