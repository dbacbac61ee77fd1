package action

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// analysis names the code that a SARIF log describes.
type analysis struct {
	Ref    string `json:"ref"`
	Commit string `json:"commit_sha"`
}

// event is the part of the webhook payload that names the code to check.
type event struct {
	PullRequest struct {
		Head struct {
			SHA  string `json:"sha"`
			Repo struct {
				FullName string `json:"full_name"`
			} `json:"repo"`
		} `json:"head"`
		Base struct {
			SHA string `json:"sha"`
		} `json:"base"`
	} `json:"pull_request"`
	WorkflowRun workflowRun `json:"workflow_run"`
}

// event returns the zero value when the payload cannot be read: the variables alone still name the usual commit.
func (s *Step) event() event {
	var payload event
	if data, err := os.ReadFile(s.getenv("GITHUB_EVENT_PATH")); err == nil {
		_ = json.Unmarshal(data, &payload)
	}
	return payload
}

// hasReadOnlyToken reports whether GitHub withholds write permissions from this run, whatever the workflow asks for.
func (s *Step) hasReadOnlyToken() bool {
	head := s.event().PullRequest.Head.Repo.FullName
	return (head != "" && !strings.EqualFold(head, s.getenv("GITHUB_REPOSITORY"))) || s.getenv("GITHUB_ACTOR") == "dependabot[bot]"
}

// checkedOut returns the commit of the repository that holds dir, or else the event's.
func (s *Step) checkedOut(ctx context.Context, dir string) string {
	commit, err := s.git(ctx, dir, "rev-parse", "--verify", "HEAD")
	if err != nil {
		// Where git is missing, actions/checkout unpacks an archive.
		return s.getenv("GITHUB_SHA")
	}
	return commit
}

// analysisOf finds the ref of the commit that was checked. Results sent to any other ref would open and close its
// alerts by code that it does not hold.
func (s *Step) analysisOf(commit string) (analysis, error) {
	name, ref := s.getenv("GITHUB_EVENT_NAME"), s.getenv("GITHUB_REF")
	pull, isMerge := strings.CutSuffix(ref, "/merge")
	switch {
	case name == "pull_request_target":
		return analysis{}, fmt.Errorf("the %s event describes the base branch, not the pull request. Run on pull_request, or set upload: false", name)
	case name == "workflow_run":
		return s.analysisOfRun(commit)
	case !strings.HasPrefix(ref, "refs/"):
		return analysis{}, fmt.Errorf("this %s event names no branch or tag. Run on push or pull_request, or set upload: false", name)
	case commit == s.getenv("GITHUB_SHA"):
		return analysis{Ref: ref, Commit: commit}, nil
	case isMerge && strings.HasPrefix(ref, "refs/pull/") && commit == s.event().PullRequest.Head.SHA:
		return analysis{Ref: pull + "/head", Commit: commit}, nil
	}
	return analysis{}, fmt.Errorf("the checkout is at %.7s, which is not this event's commit of %s. "+
		"Check out that commit, or set upload: false and give github/codeql-action/upload-sarif the ref and sha", commit, ref)
}
