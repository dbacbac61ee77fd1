package action

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
)

// publish sets the step's outputs and writes its summary, into the files that the runner names for them.
func (s *Step) publish(report *rules.Report, edit *render.BaselineEdit, sarifFile, commit string) (err error) {
	// go-githubactions panics when it cannot write one, as on a full disk.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot give the results to the runner: %v", cause)
		}
	}()
	if s.getenv("GITHUB_STEP_SUMMARY") != "" {
		var summary strings.Builder
		if err := render.Markdown(&summary, report, edit, s.linkTo(commit)); err != nil {
			return err
		}
		s.github.AddStepSummary(summary.String())
	}
	if s.getenv("GITHUB_OUTPUT") != "" {
		s.github.SetOutput("sarif-file", sarifFile)
		s.github.SetOutput("failures", strconv.Itoa(report.Count(rules.Error)))
		s.github.SetOutput("warnings", strconv.Itoa(report.Count(rules.Warning)))
		s.github.SetOutput("known", strconv.Itoa(report.CountKnown()))
		s.github.SetOutput("changes", strconv.Itoa(len(report.Differences)))
		s.github.SetOutput("tools", strconv.Itoa(len(report.Tools)))
		for _, verdict := range rules.Verdicts() {
			s.github.SetOutput(string(verdict), strconv.Itoa(report.CountTools(verdict)))
		}
	}
	return nil
}

func (s *Step) linkTo(commit string) render.Link {
	server, repository := s.getenv("GITHUB_SERVER_URL"), s.getenv("GITHUB_REPOSITORY")
	if server == "" || repository == "" || commit == "" {
		return nil
	}
	return func(place record.Place) string {
		file := url.URL{Path: "/" + place.File}
		return fmt.Sprintf("%s/%s/blob/%s%s#L%d", server, repository, commit, file.EscapedPath(), place.Line)
	}
}
