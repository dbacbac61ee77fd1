package action

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cenkalti/backoff/v5"

	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
)

const baselineTries = 3

var mergeParents = regexp.MustCompile(`\Atree \w+\nparent (\w+)\nparent `)

// baselineEdit returns the base branch's baseline beside the pull request's, or nil outside a pull request.
func (s *Step) baselineEdit(ctx context.Context, chosen *settings.Settings) *render.BaselineEdit {
	base := s.event().PullRequest.Base.SHA
	if base == "" {
		return nil
	}
	folder, name := filepath.Split(chosen.Path(chosen.BaselineFile))
	// The payload's base may be older than the one that GitHub merged the pull request into.
	if merge, err := s.git(ctx, folder, "cat-file", "commit", s.getenv("GITHUB_SHA")); err == nil && strings.HasSuffix(s.getenv("GITHUB_REF"), "/merge") {
		if parents := mergeParents.FindStringSubmatch(merge); parents != nil {
			base = parents[1]
		}
	}
	edit := &render.BaselineEdit{File: filepath.ToSlash(filepath.Clean(chosen.BaselineFile)), After: chosen.Options.Baseline}
	// actions/checkout may have put the repository below the workspace.
	if prefix, err := s.git(ctx, folder, "rev-parse", "--show-prefix"); err == nil {
		edit.File = prefix + name
	}
	data, err := s.fileAt(ctx, base, edit.File)
	if refusal, refused := errors.AsType[*apiError](err); refused && refusal.Status == http.StatusNotFound {
		return edit
	}
	if err == nil {
		edit.Before, err = settings.DecodeBaseline(bytes.NewReader(data), edit.File)
	}
	if err != nil {
		edit.Unread = errors.New(s.inert(err.Error()))
	}
	return edit
}

// fileAt asks GitHub for a file of a commit, since actions/checkout fetches no commit but the one that it checks out.
func (s *Step) fileAt(ctx context.Context, commit, path string) ([]byte, error) {
	if s.token() == "" || s.getenv("GITHUB_API_URL") == "" {
		return nil, errors.New("the step has no token for GitHub's API")
	}
	file := url.URL{Path: path, RawQuery: url.Values{"ref": {commit}}.Encode()}
	client := s.client()
	return backoff.Retry(ctx, func() ([]byte, error) {
		var answer struct {
			Encoding string `json:"encoding"`
			Content  []byte `json:"content"`
		}
		err := client.call(ctx, http.MethodGet, "/contents/"+file.RequestURI(), nil, &answer)
		if err == nil && answer.Encoding != "base64" {
			err = backoff.Permanent(fmt.Errorf("GitHub gave no content for %s", path))
		}
		return answer.Content, err
	}, client.pauses(), backoff.WithMaxElapsedTime(s.patience), backoff.WithMaxTries(baselineTries))
}

func (s *Step) git(ctx context.Context, dir string, args ...string) (string, error) {
	git := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...)
	git.Env = s.stepEnv()
	out, err := git.Output()
	return strings.TrimSpace(string(out)), err
}
