package action

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/rules"
)

const (
	aFailure     = `error col=3,endColumn=24,file=src/tools.js,line=12,title=no-confirmation::cancel_order: acted without asking%0A%0Aorder 7 is gone%0A%0AAsk first\.$`
	aLostUpload  = `warning title=Code scanning::The results were not uploaded: .*`
	aRejectedLog = `error title=Code scanning::GitHub rejected the SARIF file .*`
)

func TestPushUploadsAndThenFails(t *testing.T) {
	j := newJob(t)
	j.api.pendingPolls = 2
	j.finds(finding(rules.Error)).expect(t, failed, aFailure)

	if log := j.onlyUpload("refs/heads/main", j.env["GITHUB_SHA"]); len(log.Runs[0].Results) != 1 {
		t.Errorf("got %d results, want 1", len(log.Runs[0].Results))
	}
	if _, polls, _ := j.api.seen(); polls != 3 {
		t.Errorf("got %d polls, want 3: two while pending, and one more", polls)
	}
}

func TestCleanRunUploadsToCloseAlerts(t *testing.T) {
	j := newJob(t)
	j.input("category", "storefront")
	j.finds().expect(t, passed)

	run := j.onlyUpload("refs/heads/main", j.env["GITHUB_SHA"]).Runs[0]
	if len(run.Results) != 0 || !strings.HasPrefix(run.AutomationDetails.ID, "storefront/") {
		t.Errorf("got %d results under %q, want none under storefront/", len(run.Results), run.AutomationDetails.ID)
	}
}

func TestUploadNamesWhatWasCheckedOut(t *testing.T) {
	for name, arrange := range map[string]func(*job) (ref, commit string){
		"tag": func(j *job) (string, string) {
			j.env["GITHUB_REF"] = "refs/tags/v2.0.0"
			return "refs/tags/v2.0.0", j.push()
		},
		"branch whose name ends like a pull request's": func(j *job) (string, string) {
			j.env["GITHUB_REF"] = "refs/heads/auto/merge"
			return "refs/heads/auto/merge", j.push()
		},
		"merge commit of a pull request": func(j *job) (string, string) {
			_, merge := j.pullRequest(testRepository)
			return "refs/pull/7/merge", merge
		},
		"head of a pull request": func(j *job) (string, string) {
			head, _ := j.pullRequest(testRepository)
			j.git("checkout", head)
			return "refs/pull/7/head", head
		},
		"head of a pull request, below the workspace": func(j *job) (string, string) {
			head, _ := j.pullRequest(testRepository)
			j.git("checkout", head)
			j.env["GITHUB_WORKSPACE"] = j.root
			j.input("site", "workspace/index.html")
			return "refs/pull/7/head", head
		},
		"archive without git": func(j *job) (string, string) {
			must(j.t, os.RemoveAll(j.workspace+"/.git"))
			return "refs/heads/main", j.env["GITHUB_SHA"]
		},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t)
			ref, commit := arrange(j)
			j.finds().expect(t, passed)
			j.onlyUpload(ref, commit)
		})
	}
}

func TestNoUploadWhereItWouldMislead(t *testing.T) {
	for want, arrange := range map[string]func(*job){
		"describes the base branch":   func(j *job) { j.env["GITHUB_EVENT_NAME"] = "pull_request_target" },
		"names no branch or tag":      func(j *job) { j.env["GITHUB_EVENT_NAME"], j.env["GITHUB_REF"] = "deployment", "" },
		"commit of refs/heads/main":   func(j *job) { j.commit() },
		"commit of refs/pull/7/merge": func(j *job) { j.pullRequest(testRepository); j.commit() },
		"the token input is empty":    func(j *job) { j.input("token", "") },
		"set no GITHUB_API_URL":       func(j *job) { delete(j.env, "GITHUB_API_URL") },
	} {
		t.Run(want, func(t *testing.T) {
			j := newJob(t)
			arrange(j)
			j.finds().expect(t, passed, aLostUpload+want)
			j.expectNoRequest()
		})
	}
}

func TestUploadSwitchedOff(t *testing.T) {
	j := newJob(t)
	j.input("upload", "false")
	j.finds(finding(rules.Error)).expect(t, failed, aFailure)
	j.expectNoRequest()
}

func TestRefusalCostsOnlyTheUpload(t *testing.T) {
	always := func(a answer) func(*job) {
		return func(j *job) { j.api.postAnswers = slices.Repeat([]answer{a}, 99) }
	}
	for _, test := range []struct {
		name, want string
		posts      int
		arrange    func(*job)
	}{
		{"fork", "forks.*upload-sarif", 1, func(j *job) { j.pullRequest("stranger/shop"); j.api.readOnly = true }},
		{"Dependabot", "Dependabot.*upload-sarif", 1, func(j *job) { j.env["GITHUB_ACTOR"], j.api.readOnly = "dependabot[bot]", true }},
		{"no permission", "Add security-events: write", 1, func(j *job) { j.pullRequest(testRepository); j.api.readOnly = true }},
		{"Code Security off", "Turn on Code Security", 1, always(answer{status: 403, message: "Code Security must be enabled for this repository to use code scanning."})},
		{"archived", "is archived", 1, always(answer{status: 403, message: "Repository was archived so is read-only."})},
		{"no code scanning", "is available there", 1, always(answer{status: 404, message: "Not Found"})},
		{"force push", "no longer has this commit", 1, func(j *job) { clear(j.api.refs) }},
		{"wrong token", "Renew it", 0, func(j *job) { j.input("token", "ghp_expired") }},
		{"503", "unavailable.*HTTP 503: Service Unavailable", uploadTries, always(answer{status: 503})},
		{"long rate limit", "rate limit", 1, always(answer{status: 403, message: "API rate limit exceeded", retryAfter: "3600"})},
		{"no connection", "could not be reached", 0, func(j *job) { j.api.Close() }},
		{"token in the answer", `may not write.*who is \*\*\*`, 1, always(answer{status: 403, message: "who is " + testToken + "?\n::error::no ##[error]"})},
	} {
		t.Run(test.name, func(t *testing.T) {
			j := newJob(t)
			test.arrange(j)
			j.finds().expect(t, passed, aLostUpload+test.want)
			if posts, _, _ := j.api.seen(); posts != test.posts {
				t.Errorf("got %d tries, want %d", posts, test.posts)
			}
		})
	}
}

func TestForkStillFailsOnFindings(t *testing.T) {
	j := newJob(t)
	j.pullRequest("stranger/shop")
	j.api.readOnly = true
	j.finds(finding(rules.Error)).expect(t, failed, aFailure, aLostUpload+"upload-sarif")
}

func TestUploadOutlastsAnOutage(t *testing.T) {
	j := newJob(t)
	j.api.postAnswers = []answer{{status: 503}, {status: 403, message: "API rate limit exceeded"}, {status: 429, retryAfter: "0"}}
	j.api.pollAnswers = []answer{{status: 404, message: "Not Found"}, {status: 502}}
	j.finds().expect(t, passed)
	j.onlyUpload("refs/heads/main", j.env["GITHUB_SHA"])
}

func TestUnconfirmedProcessingWarns(t *testing.T) {
	for want, arrange := range map[string]func(*job){
		"still pending": func(j *job) { j.api.pendingPolls, j.patience = 1<<30, 50*time.Millisecond },
		"HTTP 403":      func(j *job) { j.api.pollAnswers = []answer{{status: 403}} },
	} {
		t.Run(want, func(t *testing.T) {
			j := newJob(t)
			arrange(j)
			j.finds().expect(t, passed, "warning .*did not confirm.*"+want)
		})
	}
}

func TestRejectedLogFailsTheStep(t *testing.T) {
	for want, arrange := range map[string]func(*standIn){
		"HTTP 400: Invalid SARIF": func(api *standIn) { api.postAnswers = []answer{{status: 400, message: "Invalid SARIF"}} },
		"HTTP 413.*shard":         func(api *standIn) { api.postAnswers = []answer{{status: 413}} },
		"one fault; another":      func(api *standIn) { api.pendingPolls, api.faults = 1, []string{"one fault", "another"} },
	} {
		t.Run(want, func(t *testing.T) {
			j := newJob(t)
			j.input("fail-on", "never")
			arrange(j.api)
			j.finds().expect(t, failed, aRejectedLog+want)
			if posts, _, _ := j.api.seen(); posts != 1 {
				t.Errorf("got %d tries, want 1", posts)
			}
		})
	}
}
