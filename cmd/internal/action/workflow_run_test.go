package action

import (
	"fmt"
	"testing"
)

// follows turns the job into one that the end of another workflow's run started.
func (j *job) follows(event, repository, branch, commit, pulls string) {
	j.env["GITHUB_EVENT_NAME"] = "workflow_run"
	j.write("../workflow/event.json", fmt.Sprintf(
		`{"workflow_run": {"event": %q, "head_repository": {"full_name": %q}, "head_branch": %q, "head_sha": %q, "pull_requests": [%s]}}`,
		event, repository, branch, commit, pulls))
}

func TestWorkflowRunIsFiledUnderWhatWasBuilt(t *testing.T) {
	t.Run("the default branch", func(t *testing.T) {
		j := newJob(t)
		j.follows("push", testRepository, "main", j.env["GITHUB_SHA"], "")
		j.finds().expect(t, passed)
		j.onlyUpload("refs/heads/main", j.env["GITHUB_SHA"])
	})
	t.Run("a pull request", func(t *testing.T) {
		j := newJob(t)
		head := j.commit()
		j.api.refs["refs/pull/7/head"] = head
		j.follows("pull_request", testRepository, "fix", head, `{"number": 7}`)
		j.finds().expect(t, passed)
		j.onlyUpload("refs/pull/7/head", head)
	})
}

func TestWorkflowRunLeavesTheDefaultBranchAlone(t *testing.T) {
	const elsewhere = "0123456789012345678901234567890123456789"
	for _, c := range []struct {
		name, want string
		arrange    func(*job)
	}{
		{"a fork's artifact", "build of a fork", func(j *job) { j.follows("pull_request", "stranger/shop", "main", elsewhere, "") }},
		{"a fork's checkout", "build of a fork", func(j *job) { j.follows("pull_request", "stranger/shop", "main", j.commit(), "") }},
		{"a branch's artifact", "build of 0123456.*head_sha", func(j *job) { j.follows("push", testRepository, "fix", elsewhere, "") }},
		{"a tag", "neither the default branch", func(j *job) { j.follows("push", testRepository, "v1", j.env["GITHUB_SHA"], "") }},
		{"a comment's build", "neither the default branch", func(j *job) {
			j.follows("issue_comment", testRepository, "main", j.env["GITHUB_SHA"], "")
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			j := newJob(t)
			c.arrange(j)
			j.finds().expect(t, passed, aLostUpload+c.want)
			j.expectNoRequest()
		})
	}
}
