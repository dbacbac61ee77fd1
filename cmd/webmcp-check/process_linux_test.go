package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

// watchedRun is a run of the command whose browser starts through a script that notes how it was started.
type watchedRun struct {
	*exec.Cmd
	t *testing.T
	// work is the working directory, temp the run's TMPDIR, and notes the script's folder.
	work, temp, notes string
	stdout, stderr    strings.Builder
}

// watch prepares a run that is asked for every report. The browser gets flags after its own.
func watch(t *testing.T, flags string, args ...string) *watchedRun {
	t.Helper()
	needsBrowser(t)
	browser, _, err := checks.FindBrowser(t.Context(), options.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The path is short, since the browser binds a socket under it; and open, since under root the browser is another user.
	root, err := os.MkdirTemp("", "watch")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	r := &watchedRun{t: t, work: t.TempDir(), temp: filepath.Join(root, "t"), notes: root}
	r.must(os.Chmod(root, 0o777))
	r.must(os.Mkdir(r.temp, 0o755))
	script := fmt.Appendf(nil, "#!/bin/sh\necho $$ >>%[1]s/groups\nid -u >%[1]s/user\nenv >%[1]s/env\nexec %q \"$@\" %s\n", root, browser, flags)
	// A fork that inherits the open file would make it too busy to run.
	syscall.ForkLock.RLock()
	err = os.WriteFile(filepath.Join(root, "chromium"), script, 0o755)
	syscall.ForkLock.RUnlock()
	r.must(err)

	r.Cmd = exec.CommandContext(t.Context(), "webmcp-check", append([]string{
		"--browser", filepath.Join(root, "chromium"), "--sarif", "a.sarif", "--json", "a.json", "--html", "a.html",
	}, args...)...)
	r.Dir, r.Env, r.Stdout, r.Stderr = r.work, append(os.Environ(), "TMPDIR="+r.temp), &r.stdout, &r.stderr
	return r
}

func (r *watchedRun) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *watchedRun) note(name string) string {
	text, _ := os.ReadFile(filepath.Join(r.notes, name))
	return strings.TrimSpace(string(text))
}

// processes lists the browser's living processes: those of its group, and those that left it but name its profile.
func (r *watchedRun) processes() (ids []int) {
	groups := " " + strings.ReplaceAll(r.note("groups"), "\n", " ") + " "
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		// After the name come the state, the parent and the group.
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) < 3 || fields[0] == "Z" {
			continue
		}
		command, _ := os.ReadFile(filepath.Join(filepath.Dir(file), "cmdline"))
		if strings.Contains(groups, " "+fields[2]+" ") || strings.Contains(string(command), r.temp) {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			ids = append(ids, id)
		}
	}
	return ids
}

// wantNoProcess polls, since nothing announces the end of a process that is not one's child.
func (r *watchedRun) wantNoProcess() {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(r.processes()) > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Errorf("processes are left: %v", r.processes())
			for _, id := range r.processes() {
				_ = syscall.Kill(id, syscall.SIGKILL)
			}
			return
		}
	}
}

func (r *watchedRun) wantEmpty(folders ...string) {
	r.t.Helper()
	for _, folder := range folders {
		if left, _ := filepath.Glob(filepath.Join(folder, "*")); left != nil {
			r.t.Errorf("files are left: %v", left)
		}
	}
}

// wantBreak waits for exit code 2, one message with these words, and nothing left behind.
func (r *watchedRun) wantBreak(words ...string) {
	r.t.Helper()
	err := r.Wait()
	message := r.stderr.String()
	if r.ProcessState.ExitCode() != 2 || r.stdout.Len() > 0 || strings.Count(message, "\n") != 1 {
		r.t.Errorf("%v\nstdout: %s\nstderr: %s", err, &r.stdout, message)
	}
	for _, word := range words {
		if !strings.Contains(message, word) {
			r.t.Errorf("%q is not in the message: %s", word, message)
		}
	}
	r.wantNoProcess()
	r.wantEmpty(r.work, r.temp)
}
