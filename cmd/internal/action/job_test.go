package action

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
	"github.com/org/webmcp-check/sarif"
)

// runnerID is the user and group of GitHub's hosted runners.
const runnerID = 1001

// job plays GitHub's runner for one step. Its root is what the container sees as /github.
type job struct {
	t               *testing.T
	root, workspace string
	api             *standIn
	env             map[string]string
	// patience, if set, replaces the step's own.
	patience time.Duration
}

// newJob returns a push to main, with a page checked out.
func newJob(t *testing.T) *job {
	root := openFolder(t)
	j := &job{t: t, root: root, workspace: filepath.Join(root, "workspace"), api: newStandIn(t)}
	for _, name := range []string{"file_commands/output", "file_commands/summary", "home/.profile"} {
		j.write("../"+name, "")
	}
	j.write("../workflow/event.json", "{}")
	j.write("index.html", "<!doctype html>")
	j.env = map[string]string{
		"CI": "true", "HOME": root + "/home", "ACTIONS_RUNTIME_TOKEN": "runtime-secret", "INPUT_TOKEN": testToken,
		"GITHUB_ACTIONS": "true", "GITHUB_ACTOR": "someone", "GITHUB_REPOSITORY": testRepository,
		"GITHUB_API_URL": j.api.URL + "/api/v3", "GITHUB_SERVER_URL": "https://git.example",
		"GITHUB_EVENT_NAME": "push", "GITHUB_EVENT_PATH": root + "/workflow/event.json", "GITHUB_REF": "refs/heads/main",
		"GITHUB_WORKSPACE": j.workspace, "GITHUB_OUTPUT": root + "/file_commands/output", "GITHUB_STEP_SUMMARY": root + "/file_commands/summary",
	}
	// The runner passes every input that action.yml declares, the unset ones as empty strings.
	for name, input := range readMetadata(t).Inputs {
		if input.Default == "" {
			j.input(name, "")
		}
	}
	j.git("init")
	j.push()
	return j
}

// openFolder is t.TempDir, but open to the other users that the action runs things as.
func openFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("/tmp", "webmcp-job")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	must(t, os.Chmod(folder, 0o755))
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (j *job) input(name, value string) { j.env["INPUT_"+strings.ToUpper(name)] = value }

func (j *job) write(name, content string) {
	path := filepath.Join(j.workspace, name)
	must(j.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(j.t, os.WriteFile(path, []byte(content), 0o644))
}

func (j *job) read(name string) string {
	j.t.Helper()
	data, err := os.ReadFile(filepath.Join(j.workspace, name))
	must(j.t, err)
	return string(data)
}

func (j *job) git(args ...string) string {
	git := exec.Command("git", append([]string{"-C", j.workspace, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	git.Env = []string{"HOME=" + j.root + "/home"}
	out, err := git.CombinedOutput()
	if err != nil {
		j.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (j *job) commit() string {
	j.git("add", ".")
	j.git("commit", "--allow-empty", "--message", "change")
	return j.git("rev-parse", "HEAD")
}

// push makes the workspace's files the commit of the job's ref.
func (j *job) push() string {
	commit := j.commit()
	j.env["GITHUB_SHA"], j.api.refs[j.env["GITHUB_REF"]] = commit, commit
	return commit
}

// pullRequest turns the job into one for pull request 7 from a repository, with the merge commit checked out.
func (j *job) pullRequest(from string) (head, merge string) {
	head = j.commit()
	j.api.refs["refs/pull/7/head"] = head
	j.env["GITHUB_EVENT_NAME"], j.env["GITHUB_REF"] = "pull_request", "refs/pull/7/merge"
	j.write("../workflow/event.json", fmt.Sprintf(`{"pull_request": {"number": 7, "head": {"sha": %q, "repo": {"full_name": %q}}}}`, head, from))
	return head, j.push()
}

// giveToRunner makes the job's files another user's, as they are for the container's root.
func (j *job) giveToRunner() {
	if os.Geteuid() != 0 {
		return
	}
	// The image has the same setting.
	j.write("../home/.gitconfig", "[safe]\ndirectory = *\n")
	must(j.t, exec.Command("chown", "-R", fmt.Sprintf("%d:%d", runnerID, runnerID), j.root).Run())
}

func (j *job) environ() []string {
	var environ []string
	for name, value := range j.env {
		environ = append(environ, name+"="+value)
	}
	return environ
}

// outcome is what the runner learns from a step.
type outcome struct {
	code         int
	log, summary string
	outputs      map[string]string
	// commands are the log's workflow commands, without their first colons.
	commands []string
}

func (j *job) outcome(code int, log string) outcome {
	got := outcome{code: code, log: log, summary: j.read("../file_commands/summary"), outputs: map[string]string{}}
	for _, output := range regexp.MustCompile(`(?m)^(.+)<<.+\n(.*)\n.+\n`).FindAllStringSubmatch(j.read("../file_commands/output"), -1) {
		got.outputs[output[1]] = output[2]
	}
	for line := range strings.Lines(log) {
		if command, found := strings.CutPrefix(strings.TrimSpace(line), "::"); found {
			got.commands = append(got.commands, command)
		}
	}
	if strings.Contains(log+got.summary, testToken) || strings.Contains(log, "##[") {
		j.t.Errorf("the token or a legacy command is shown:\n%s%s", log, got.summary)
	}
	return got
}

// withoutWarnings leaves out the annotations of findings that are warnings.
func (got outcome) withoutWarnings() outcome {
	isWarning := func(command string) bool { return strings.HasPrefix(command, "warning col=") }
	got.commands = slices.DeleteFunc(slices.Clone(got.commands), isWarning)
	return got
}

// expect checks the exit code, and that the commands match the patterns one by one.
func (got outcome) expect(t *testing.T, code int, commands ...string) {
	t.Helper()
	if got.code != code || len(got.commands) != len(commands) {
		t.Fatalf("got exit %d and %d commands, want %d and %d:\n%s", got.code, len(got.commands), code, len(commands), got.log)
	}
	for i, pattern := range commands {
		if !regexp.MustCompile("^" + pattern).MatchString(got.commands[i]) {
			t.Errorf("command %d is %q, want a match of %q", i, got.commands[i], pattern)
		}
	}
}

// step runs the action in this process, with little waiting.
func (j *job) step(ctx context.Context, battery Battery) outcome {
	var log bytes.Buffer
	step := New(j.environ(), &log)
	step.firstPause, step.patience = 10*time.Millisecond, cmp.Or(j.patience, step.patience)
	code := step.Run(ctx, battery)
	return j.outcome(code, log.String())
}

// finds runs the action on a battery that has these findings.
func (j *job) finds(findings ...rules.Finding) outcome {
	return j.step(j.t.Context(), batteryOf(findings...))
}

func batteryOf(findings ...rules.Finding) Battery {
	return Battery{Discard: func(*settings.Settings) {}, Run: func(_ context.Context, chosen *settings.Settings) (*rules.Report, error) {
		report := &rules.Report{
			Lang: options.English, Site: ".", Findings: findings, Verified: 1,
			Tools: []rules.Outcome{{Name: "cancel_order", Verdict: rules.Failed, Place: finding(rules.Error).Place}},
		}
		var log bytes.Buffer
		if err := sarif.Write(&log, report, sarif.Tool{Version: "1.0.0", Category: chosen.Category}); err != nil {
			return nil, err
		}
		path := chosen.Path(chosen.SARIF)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		return report, os.WriteFile(path, log.Bytes(), 0o644)
	}}
}

func finding(level rules.Level) rules.Finding {
	return rules.Finding{
		Rule: "no-confirmation", Level: level, Subject: "cancel_order", Message: "acted without asking", Observed: "order 7 is gone", Fix: "Ask first.",
		Place: record.Place{File: "src/tools.js", Line: 12, Column: 3, EndColumn: 24, LineHash: "c129715d7a2bc9a3:1"},
	}
}

// onlyUpload returns the one log that GitHub was given, after checking what it was filed under.
func (j *job) onlyUpload(ref, commit string) sarifLog {
	j.t.Helper()
	_, _, uploads := j.api.seen()
	if len(uploads) != 1 || uploads[0].analysis != (analysis{ref, commit}) {
		shown, _ := json.Marshal(uploads)
		j.t.Fatalf("got the uploads %s, want one for %s at %s", shown, ref, commit)
	}
	return uploads[0].log
}

func (j *job) expectNoRequest() {
	j.t.Helper()
	if posts, polls, _ := j.api.seen(); posts+polls > 0 {
		j.t.Errorf("got %d uploads and %d polls, want none", posts, polls)
	}
}
