package action

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

func TestOutputsAndSummary(t *testing.T) {
	j := newJob(t)
	j.input("sarif-file", j.workspace+"/reports/../out/shop.sarif")
	got := j.finds(finding(rules.Error), finding(rules.Warning), finding(rules.Warning))

	want := map[string]string{
		"sarif-file": "out/shop.sarif", "known": "0", "changes": "0", "failures": "1", "warnings": "2", "tools": "1",
		"failed": "1", "passed": "0", "unclassified": "0", "not-verified": "0", "accepted": "0", "skipped": "0",
	}
	if diff := cmp.Diff(want, got.outputs); diff != "" {
		t.Errorf("outputs (-want +got):\n%s", diff)
	}
	if link := "https://git.example/acme/shop/blob/" + j.env["GITHUB_SHA"] + "/src/tools.js#L12"; !strings.Contains(got.summary, link) {
		t.Errorf("the summary lacks %s:\n%s", link, got.summary)
	}
}

func TestRunnerWithoutCommandFiles(t *testing.T) {
	j := newJob(t)
	delete(j.env, "GITHUB_OUTPUT")
	delete(j.env, "GITHUB_STEP_SUMMARY")
	j.finds(finding(rules.Error)).expect(t, failed, aFailure)
}

func TestUnwritableSummaryBreaksOff(t *testing.T) {
	j := newJob(t)
	j.env["GITHUB_STEP_SUMMARY"] = j.root
	j.finds().expect(t, brokeOff, "error .*cannot give the results to the runner")
	j.expectNoRequest()
}

func TestFailOn(t *testing.T) {
	for _, test := range []struct {
		failOn string
		level  rules.Level
		want   int
	}{{"", rules.Error, failed}, {"", rules.Warning, passed}, {"warning", rules.Warning, failed}, {"never", rules.Error, passed}} {
		j := newJob(t)
		j.input("fail-on", test.failOn)
		j.finds(finding(test.level)).expect(t, test.want, string(test.level)+" ")
	}
}

func TestAnnotationsComeErrorsFirstWithinTheLimit(t *testing.T) {
	j := newJob(t)
	j.api.readOnly = true
	got := j.finds(slices.Repeat([]rules.Finding{finding(rules.Note), finding(rules.Warning), finding(rules.Error)}, 11)...)

	got.expect(t, failed, slices.Concat(slices.Repeat([]string{aFailure}, 10), []string{aLostUpload},
		slices.Repeat([]string{"warning col"}, 9), slices.Repeat([]string{"notice col"}, 10))...)
	if !strings.Contains(got.log, "without one: 4.") {
		t.Errorf("the log does not count the 4 findings left out:\n%s", got.log)
	}
}

func TestAnnotationStaysOneCommand(t *testing.T) {
	hostile := finding(rules.Error)
	hostile.Place.File = "a,line=1::b.js"
	hostile.Observed = "100%\n::add-mask::x\r##[error]" + strings.Repeat("😀", annotationLength)
	j := newJob(t)
	j.input("upload", "false")
	got := j.finds(hostile)

	got.expect(t, failed, `error col=3,endColumn=24,file=a%2Cline=1%3A%3Ab.js,line=12,.*100%25%0A.*😀…$`)
	_, text, _ := strings.Cut(got.commands[0], "::")
	text = strings.NewReplacer("%0A", "\n", "%25", "%").Replace(text)
	if length := len(utf16.Encode([]rune(text))); length > annotationLength {
		t.Errorf("got %d UTF-16 units, want at most %d", length, annotationLength)
	}
}

func TestBrokenOffRunLeavesAlertsAlone(t *testing.T) {
	j := newJob(t)
	j.finds().expect(t, passed)
	j.write("../file_commands/output", "")
	j.input("fail-on", "never")
	got := j.step(t.Context(), Battery{Run: func(context.Context, *settings.Settings) (*rules.Report, error) {
		return nil, errors.New("the site did not start:\n::warning::from the command")
	}})

	got.expect(t, brokeOff, "error title=webmcp-check::the site did not start:%0A")
	if posts, _, _ := j.api.seen(); posts != 1 || len(got.outputs) > 0 {
		t.Errorf("got %d uploads and the outputs %v, want only the first run's upload", posts, got.outputs)
	}
}

func TestBadInputStopsBeforeTheRun(t *testing.T) {
	for _, test := range []struct{ name, value, want string }{
		{"fail-on", "sometimes", "input fail-on"},
		{"sarif-file", "../out.sarif", "outside the workspace"},
		{"json", "-", "Give a file name"},
		{"html", "/tmp/report.html", "outside the workspace"},
	} {
		j := newJob(t)
		j.input(test.name, test.value)
		discarded := false
		j.step(t.Context(), Battery{Discard: func(*settings.Settings) { discarded = true }}).expect(t, brokeOff, "error .*"+test.want)
		j.expectNoRequest()
		if !discarded {
			t.Errorf("%s: an earlier run's reports were kept", test.name)
		}
	}
}

func TestOutsideAWorkflow(t *testing.T) {
	j := newJob(t)
	delete(j.env, "GITHUB_WORKSPACE")
	j.step(t.Context(), Battery{}).expect(t, brokeOff, "error .*elsewhere run: webmcp-check SITE")
}

func TestCancelledBeforeTheUpload(t *testing.T) {
	j := newJob(t)
	ctx, cancel := context.WithCancel(t.Context())
	j.step(ctx, Battery{Run: func(ctx context.Context, chosen *settings.Settings) (*rules.Report, error) {
		cancel()
		return batteryOf().Run(ctx, chosen)
	}}).expect(t, brokeOff, "error .*cancelled")
	j.expectNoRequest()
}

func TestStartGetsTheStepsEnvAndTheOwner(t *testing.T) {
	j := newJob(t)
	j.env["PORT"], j.env["EMPTY"], j.env["GH_TOKEN"] = "3000", "", testToken
	j.input("sarif-file", "reports/deep/shop.sarif")
	j.giveToRunner()
	var got options.Options
	j.step(t.Context(), Battery{Run: func(ctx context.Context, chosen *settings.Settings) (*rules.Report, error) {
		got = chosen.Options
		return batteryOf().Run(ctx, chosen)
	}}).expect(t, passed)

	want := options.Machine{NeverRoot: true, StartEnv: []string{"CI=true", "EMPTY=", "HOME=" + j.env["HOME"], "PORT=3000"}}
	if os.Geteuid() == 0 {
		want.StartUser = &options.User{UID: runnerID, GID: runnerID}
	}
	slices.Sort(got.Machine.StartEnv)
	if diff := cmp.Diff(want, got.Machine); diff != "" {
		t.Errorf("machine (-want +got):\n%s", diff)
	}
	if !slices.Contains(got.Secrets, testToken) {
		t.Error("the token is not among the secrets")
	}
	j.expectOneOwner()
}

// expectOneOwner checks that all in the workspace belongs to the workspace's owner.
func (j *job) expectOneOwner() {
	j.t.Helper()
	owner := func(path string) [2]uint32 {
		var stat syscall.Stat_t
		must(j.t, syscall.Lstat(path, &stat))
		return [2]uint32{stat.Uid, stat.Gid}
	}
	must(j.t, filepath.WalkDir(j.workspace, func(path string, _ fs.DirEntry, err error) error {
		if got, want := owner(path), owner(j.workspace); got != want {
			j.t.Errorf("%s belongs to %v, want %v", path, got, want)
		}
		return err
	}))
}
