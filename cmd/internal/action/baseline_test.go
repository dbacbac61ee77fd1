package action

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

// writeBaseline does what the baseline command does.
func (j *job) writeBaseline() {
	report, err := checks.Run(j.t.Context(), options.Options{Site: ".", Dir: j.workspace})
	must(j.t, err)
	var text strings.Builder
	must(j.t, settings.WriteBaseline(&text, &report.Baseline))
	j.write(settings.BaselineName, text.String())
}

// pullRequestInto is pullRequest from this repository, with the commit of its base.
func (j *job) pullRequestInto(base string) (merge string) {
	head, merge := j.pullRequest(testRepository)
	j.write("../workflow/event.json", fmt.Sprintf(`{"pull_request": {"head": {"sha": %q}, "base": {"sha": %q}}}`, head, base))
	j.write("../file_commands/summary", "")
	return merge
}

// opening returns the first section of a summary, without its links.
func opening(summary string) string {
	_, sections, _ := strings.Cut(summary, "\n### ")
	first, _, _ := strings.Cut(sections, "\n### ")
	return regexp.MustCompile(`\[(\w+)\]\(.*?\)`).ReplaceAllString(first, "$1")
}

func expectPrefix(t *testing.T, got, want string) {
	t.Helper()
	if !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s\nwant it to start with:\n%s", got, want)
	}
}

// The pull request breaks no other rule: without their hints, nothing says that the tools' acts matter.
func TestAPullRequestThatWeakensTools(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program, and starts a browser")
	}
	launch, j := program(t), newJob(t)
	must(t, os.Remove(j.workspace+"/index.html"))
	must(t, os.CopyFS(j.workspace, os.DirFS("testdata/projects")))
	j.writeBaseline()
	base := j.push()
	j.api.files[base+":"+settings.BaselineName] = j.read(settings.BaselineName)

	j.write("tools.js", strings.NewReplacer("annotations: { consequentialHint: true },", "", "if (!confirm('Go on?')) return false;", "").
		Replace(j.read("tools.js"))+"register({ name: 'set_audience', execute: () => post('/api/audience', { to: 'anyone' }) });\n")
	merge := j.pullRequestInto(base)
	// The test's own git cannot work in a repository that the step has given to the runner.
	j.write("../home/.gitconfig", "[safe]\ndirectory = *\n")
	got := j.run(launch)

	const weakened = " (**weakened**): no longer asks the person; lost consequentialHint; went from passed to unclassified; " +
		"its weight is unclear, and was consequential; now has unclassified-change\n"
	const changes = "- hand_over_project" + weakened + "- retire_project" + weakened +
		"- set_audience (**unreviewed**): is new, and its verdict is unclassified; sends POST /api/audience; now has unclassified-change\n\n"
	expectPrefix(t, opening(got.summary), "What changed\n\n"+changes)
	got.withoutWarnings().expect(t, failed, "error .*title=safeguard-removed::hand_over_project: ", "error .*title=safeguard-removed::retire_project: ",
		"error .*title=unreviewed-tool::set_audience: ")
	if outputs := fmt.Sprint(got.outputs["failures"], got.outputs["changes"], got.outputs["accepted"]); outputs != "331" {
		t.Errorf("got the outputs %v, want 3 failures, 3 changes and 1 accepted", got.outputs)
	}
	isKnown := func(result sarifResult) bool { return result.RuleID == "no-confirmation" }
	if !slices.ContainsFunc(j.onlyUpload("refs/pull/7/merge", merge).Runs[0].Results, isKnown) {
		t.Error("the known finding is not in the upload, which would close its alert")
	}

	j.writeBaseline()
	j.pullRequestInto(base)
	got = j.run(launch)
	got.expect(t, passed)
	expectPrefix(t, opening(got.summary),
		"⚠️ This pull request changes the baseline\n\nMerging it accepts these changes to webmcp-check.baseline.yml:\n\n"+changes)
}

func TestTheSummarySaysWhatBecomesOfTheBaseline(t *testing.T) {
	const file, baseline = "web/" + settings.BaselineName, "version: 1\ntools: {pay: {hints: [], asks: true, weight: unclear, verdict: passed}}\n"
	for name, c := range map[string]struct {
		before, after, want string
		status              int
	}{
		"none":      {want: "Failures"},
		"reworded":  {before: baseline, after: "# Reviewed.\n" + baseline, want: "Failures"},
		"added":     {after: baseline, want: "⚠️ This pull request adds the baseline\n\nMerging it accepts what " + file + " lists: 1 tool, 0 known"},
		"removed":   {before: baseline, want: "⚠️ This pull request removes the baseline"},
		"mended":    {before: "version: 0", after: baseline, want: "⚠️ This pull request may change the baseline\n\nThe base branch's could not be read (" + file + ":1"},
		"forbidden": {after: baseline, status: http.StatusForbidden, want: "⚠️ This pull request may change the baseline\n\nThe base branch's could not be read (HTTP 403"},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t)
			base := j.env["GITHUB_SHA"]
			j.write("web/"+settings.ConfigName, "")
			j.input("config", "web/"+settings.ConfigName)
			if j.api.filesStatus = c.status; c.before != "" {
				j.api.files[base+":"+file] = c.before
			}
			if c.after != "" {
				j.write(file, c.after)
			}
			j.pullRequestInto(base)
			expectPrefix(t, opening(j.finds(finding(rules.Error)).summary), c.want)
		})
	}
}

func TestTheBaseIsTheMergesFirstParent(t *testing.T) {
	j := newJob(t)
	stale, parent := j.env["GITHUB_SHA"], j.commit()
	j.api.files[parent+":"+settings.BaselineName] = "version: 1\ntools: {}\n"
	head := j.pullRequestInto(stale)
	j.git("checkout", parent)
	j.git("merge", "--no-ff", "--message", "merge", head)
	j.env["GITHUB_SHA"] = j.git("rev-parse", "HEAD")
	expectPrefix(t, opening(j.finds().summary), "⚠️ This pull request removes the baseline")
}

func TestABrokenBaselineBreaksTheStepOff(t *testing.T) {
	j := newJob(t)
	j.write(settings.BaselineName, "tools: {}\nversion: 2\n")
	j.input("fail-on", "never")
	j.finds().expect(t, brokeOff, "error title=webmcp-check::webmcp-check.baseline.yml:2: version: this baseline has version 2")
	j.expectNoRequest()
}
