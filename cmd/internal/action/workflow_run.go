package action

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// workflowRun is the run whose end started this one. GITHUB_REF and GITHUB_SHA are then the default branch's, whatever
// that run built.
type workflowRun struct {
	Event      string `json:"event"`
	Commit     string `json:"head_sha"`
	Branch     string `json:"head_branch"`
	Repository struct {
		FullName string `json:"full_name"`
	} `json:"head_repository"`
	PullRequests []struct {
		Number int `json:"number"`
	} `json:"pull_requests"`
}

// analysisOfRun finds the ref of what the earlier run built. The site may be that run's artifact, so the checkout alone
// does not say whose code was checked.
func (s *Step) analysisOfRun(commit string) (analysis, error) {
	const remedy = "Check the site in the workflow that builds it, or set upload: false"
	run, defaultRef := s.event().WorkflowRun, s.getenv("GITHUB_REF")
	ofABranch := slices.Contains([]string{"push", "schedule", "workflow_dispatch"}, run.Event)
	switch {
	case !strings.EqualFold(run.Repository.FullName, s.getenv("GITHUB_REPOSITORY")):
		return analysis{}, errors.New("this workflow_run follows the build of a fork, which is on no branch of this repository. " + remedy)
	case commit != run.Commit:
		return analysis{}, fmt.Errorf("the checkout is at %.7s, but this workflow_run follows the build of %.7s. "+
			"Give actions/checkout the ref ${{ github.event.workflow_run.head_sha }}, or set upload: false", commit, run.Commit)
	case run.Event == "pull_request" && len(run.PullRequests) == 1:
		return analysis{Ref: fmt.Sprintf("refs/pull/%d/head", run.PullRequests[0].Number), Commit: commit}, nil
	case ofABranch && "refs/heads/"+run.Branch == defaultRef:
		return analysis{Ref: defaultRef, Commit: commit}, nil
	}
	// The payload calls a tag's name a branch too.
	return analysis{}, errors.New("this workflow_run follows a build of neither the default branch nor one pull request. " + remedy)
}
