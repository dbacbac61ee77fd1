package action

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/org/webmcp-check/checks/rules"
)

const uploadTitle = "Code scanning"

// upload sends the log of a commit to code scanning, and returns what the user must be told, if anything.
// That is an error only when GitHub finds fault with the log itself.
func (s *Step) upload(ctx context.Context, commit string, log []byte) *annotation {
	switch {
	case s.token() == "":
		return notUploaded("the token input is empty. Leave it out to use the job's token, or set upload: false")
	case s.getenv("GITHUB_API_URL") == "" || s.getenv("GITHUB_REPOSITORY") == "":
		return notUploaded("the runner set no GITHUB_API_URL or GITHUB_REPOSITORY. Set upload: false")
	}
	target, err := s.analysisOf(commit)
	if err != nil {
		return notUploaded(err.Error())
	}

	client := s.client()
	id, err := client.submit(ctx, target, log)
	if err != nil {
		return s.explainRefusal(err)
	}
	state, err := client.await(ctx, id)
	switch {
	case err != nil:
		return &annotation{level: rules.Warning, title: uploadTitle, text: fmt.Sprintf(
			"The results were uploaded, but GitHub did not confirm that it processed them (%v). See the tool status page in the Security tab.", err)}
	case state.Status == "failed":
		return rejected(strings.Join(state.Errors, "; "), reportIt)
	}
	s.log("Uploaded to code scanning for %s at %.7s.", target.Ref, target.Commit)
	return nil
}

const reportIt = "Please report this to webmcp-check, with the SARIF file; upload: false avoids it meanwhile"

func (s *Step) client() apiClient {
	repository := strings.TrimSuffix(s.getenv("GITHUB_API_URL"), "/") + "/repos/" + s.getenv("GITHUB_REPOSITORY")
	return apiClient{repository: repository, token: s.token(), firstPause: s.firstPause, patience: s.patience}
}

func (s *Step) explainRefusal(err error) *annotation {
	because := func(remedy string) *annotation { return notUploaded(fmt.Sprintf("%s (%v)", remedy, err)) }
	refusal, answered := errors.AsType[*apiError](err)
	switch {
	case !answered:
		return because("GitHub's API could not be reached. Check the runner's network, proxy and certificates, and run the job again")
	case refusal.transient():
		return because("GitHub's API is unavailable or over its rate limit. Run the job again later")
	case refusal.Status == http.StatusRequestEntityTooLarge:
		return rejected(err.Error(), "Split the run with the shard input, or turn off rules that find too much")
	case refusal.says("commit not found"), refusal.says("ref") && refusal.says("not found"):
		return because("GitHub no longer has this commit or ref, as after a force push or a merge. The next run will upload")
	case refusal.Status == http.StatusBadRequest, refusal.Status == http.StatusUnprocessableEntity:
		return rejected(err.Error(), reportIt)
	case refusal.Status == http.StatusUnauthorized:
		return because("GitHub does not accept the token. Renew it, or leave out the token input to use the job's own")
	case refusal.says("must be enabled"), refusal.says("not enabled"):
		return because("code scanning is off for this repository. Turn on Code Security in its settings, or set upload: false")
	case refusal.says("archived"):
		return because("the repository is archived. Set upload: false")
	case s.hasReadOnlyToken():
		return because("runs for forks and Dependabot get a read-only token. " +
			"Set upload: false and pass the sarif-file output to github/codeql-action/upload-sarif, which works for their pull requests")
	case refusal.Status == http.StatusNotFound:
		return because("GitHub shows this token no code scanning for the repository. " +
			"Check that it is available there and that the job has security-events: write, or set upload: false")
	}
	return because("the token may not write to code scanning. Add security-events: write to the job's permissions, or set upload: false")
}

func notUploaded(why string) *annotation {
	return &annotation{level: rules.Warning, title: uploadTitle, text: "The results were not uploaded: " + why + "."}
}

func rejected(why, remedy string) *annotation {
	return &annotation{level: rules.Error, title: uploadTitle, text: fmt.Sprintf("GitHub rejected the SARIF file (%s). %s.", why, remedy)}
}
