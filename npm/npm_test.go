//go:build dist

// Package npm tests the packages that make dist packs, as a user without Go gets them.
package npm

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/org/webmcp-check/kit"
)

// user runs commands in a folder outside the checkout, with an empty npm cache and no registry but the stand-in.
type user struct {
	*testing.T
	dir string
	env []string
}

func newUser(t *testing.T, r *registry) *user {
	home := t.TempDir()
	settings := "registry=" + r.URL + "\n" + strings.TrimPrefix(r.URL, "http:") + "/:_authToken=test\n" +
		"cache=" + home + "/cache\naudit=false\nupdate-notifier=false\nyes=true\n"
	u := &user{T: t, dir: t.TempDir(), env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "npm_config_userconfig=" + home + "/npmrc",
	}}
	u.must(os.WriteFile(home+"/npmrc", []byte(settings), 0o600))
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(u.Context(), args[0], args[1:]...)
	command.Dir, command.Env = u.dir, u.env
	return command
}

func (u *user) expect(code int, words string, args ...string) {
	u.Helper()
	command := u.command(args...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code || !strings.Contains(string(output), words) {
		u.Fatalf("%v: want exit %d and %q, got %v:\n%s", args, code, words, err, output)
	}
}

func TestPackages(t *testing.T) {
	r := newRegistry(t)
	publish, err := filepath.Abs("../.ci/publish-npm")
	maintainer := newUser(t, r)
	maintainer.must(err)
	maintainer.expect(0, "+ webmcp-check@", publish, "--tag", "latest")
	maintainer.expect(0, "is already published", publish, "--tag", "latest")
	if len(r.published) != 5 || r.published[4] != "webmcp-check" {
		t.Fatalf("published %v, want four platforms and then the main package", r.published)
	}

	t.Run("npx", func(t *testing.T) {
		u := newUser(t, r)
		u.must(os.CopyFS(u.dir, kit.Files))
		u.expect(0, "RESULT: 0 failures", "npx", "webmcp-check", "demo", "--lang", "en")
		u.expect(1, "RESULT: 3 failures", "npx", "webmcp-check", "--lang", "en", "pagina")
		u.expect(2, "there is no folder", "npx", "webmcp-check", "missing")
		u.expect(0, "  npx webmcp-check\n", "npx", "webmcp-check", "init")
		platform := "@webmcp-check/" + runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
		if slices.Sort(r.downloaded); !slices.Equal(r.downloaded, []string{platform, "webmcp-check"}) {
			t.Errorf("downloaded %v", r.downloaded)
		}
	})

	t.Run("without the platform's package", func(t *testing.T) {
		u := newUser(t, r)
		u.expect(0, "added 1 package", "npm", "install", "--prefix", ".", "--omit=optional", "webmcp-check")
		u.expect(2, "without --omit=optional", "npx", "webmcp-check", "demo")
	})

	t.Run("a signal reaches the program", func(t *testing.T) {
		u := newUser(t, r)
		u.must(os.CopyFS(u.dir, kit.Files))
		u.expect(0, "added 2 packages", "npm", "install", "--prefix", ".", "webmcp-check")
		serve := u.command(u.dir+"/node_modules/.bin/webmcp-check", "serve", "--port", "0", "pagina")
		output, err := serve.StdoutPipe()
		u.must(err)
		u.must(serve.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		u.must(err)
		u.must(serve.Process.Signal(syscall.SIGTERM))
		u.must(serve.Wait())
	})
}
