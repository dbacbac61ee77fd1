package action

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	testRepository = "acme/shop"
	testToken      = "ghs_standInTokenThatOpensNothing0123456789"
)

// answer is a reply that the stand-in gives in place of its usual one.
type answer struct {
	status              int
	message, retryAfter string
}

// upload is a log that the stand-in accepted.
type upload struct {
	analysis
	log sarifLog
}

// standIn is GitHub's code scanning and contents API as its documentation describes it, under Enterprise Server's path.
type standIn struct {
	*httptest.Server

	// refs are the repository's refs and their commits.
	refs map[string]string
	// files are its files, by "COMMIT:PATH". filesStatus, if set, is the answer to any request for one.
	files       map[string]string
	filesStatus int
	// readOnly makes the token one without security-events: write.
	readOnly bool
	// postAnswers and pollAnswers are given first, in order.
	postAnswers, pollAnswers []answer
	// pendingPolls counts the polls that a log stays pending for, and faults fail its processing.
	pendingPolls int
	faults       []string

	mu           sync.Mutex
	posts, polls int
	uploads      []upload
}

func newStandIn(t *testing.T) *standIn {
	api := &standIn{refs: map[string]string{}, files: map[string]string{}}
	const endpoint = "/api/v3/repos/" + testRepository + "/code-scanning/sarifs"
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+endpoint, api.post)
	routes.HandleFunc("GET "+endpoint+"/the-id", api.poll)
	routes.HandleFunc("GET /api/v3/repos/"+testRepository+"/contents/{path...}", api.contents)
	api.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		api.mu.Lock()
		defer api.mu.Unlock()
		if r.Header.Get("Authorization") != "Bearer "+testToken {
			refuse(w, answer{status: http.StatusUnauthorized, message: "Bad credentials"})
			return
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(api.Close)
	return api
}

func (api *standIn) post(w http.ResponseWriter, r *http.Request) {
	api.posts++
	if api.posts <= len(api.postAnswers) {
		refuse(w, api.postAnswers[api.posts-1])
		return
	}
	var body struct {
		Ref    string `json:"ref"`
		Commit string `json:"commit_sha"`
		SARIF  []byte `json:"sarif"`
	}
	var log sarifLog
	invalid := json.NewDecoder(r.Body).Decode(&body)
	if invalid == nil {
		log, invalid = unpack(body.SARIF)
	}
	switch {
	case api.readOnly:
		refuse(w, answer{status: http.StatusForbidden, message: "Resource not accessible by integration"})
	case len(body.SARIF) > 10<<20:
		refuse(w, answer{status: http.StatusRequestEntityTooLarge, message: "Payload Too Large"})
	case invalid != nil:
		refuse(w, answer{status: http.StatusBadRequest, message: "Invalid SARIF: " + invalid.Error()})
	case !regexp.MustCompile(`^refs/(heads|tags|pull)/.`).MatchString(body.Ref) || len(body.Commit) != 40:
		refuse(w, answer{status: http.StatusUnprocessableEntity, message: "Invalid request"})
	case api.refs[body.Ref] != body.Commit:
		refuse(w, answer{status: http.StatusNotFound, message: "commit not found"})
	default:
		api.uploads = append(api.uploads, upload{analysis{body.Ref, body.Commit}, log})
		w.WriteHeader(http.StatusAccepted)
		_, _ = io.WriteString(w, `{"id":"the-id"}`)
	}
}

func (api *standIn) poll(w http.ResponseWriter, _ *http.Request) {
	api.polls++
	if api.polls <= len(api.pollAnswers) {
		refuse(w, api.pollAnswers[api.polls-1])
		return
	}
	status, faults := "complete", slices.Concat(api.faults, api.uploads[len(api.uploads)-1].log.faults())
	switch {
	case api.polls <= api.pendingPolls:
		status, faults = "pending", nil
	case len(faults) > 0:
		status = "failed"
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"processing_status": status, "errors": faults})
}

func (api *standIn) contents(w http.ResponseWriter, r *http.Request) {
	switch text, found := api.files[r.FormValue("ref")+":"+r.PathValue("path")]; {
	case api.filesStatus != 0:
		refuse(w, answer{status: api.filesStatus, message: "Resource not accessible by integration"})
	case !found:
		refuse(w, answer{status: http.StatusNotFound, message: "Not Found"})
	default:
		// GitHub breaks the content into lines.
		lines := regexp.MustCompile(`.{1,60}`).ReplaceAllString(base64.StdEncoding.EncodeToString([]byte(text)), "$0\n")
		_ = json.NewEncoder(w).Encode(map[string]string{"type": "file", "encoding": "base64", "content": lines})
	}
}

// seen returns what the stand-in was sent.
func (api *standIn) seen() (posts, polls int, uploads []upload) {
	api.mu.Lock()
	defer api.mu.Unlock()
	return api.posts, api.polls, api.uploads
}

func refuse(w http.ResponseWriter, a answer) {
	if a.retryAfter != "" {
		w.Header().Set("Retry-After", a.retryAfter)
	}
	w.WriteHeader(a.status)
	if a.message == "" {
		_, _ = io.WriteString(w, "<html>A proxy's page</html>")
		return
	}
	_ = json.NewEncoder(w).Encode(map[string]string{"message": a.message})
}

type sarifText struct{ Text string }

type sarifLog struct {
	Schema  string `json:"$schema"`
	Version string
	Runs    []struct {
		AutomationDetails struct{ ID string }
		Tool              struct {
			Driver struct {
				Name  string
				Rules []struct {
					ID                                      string
					ShortDescription, FullDescription, Help sarifText
				}
			}
		}
		Results []sarifResult
	}
}

type sarifResult struct {
	RuleID              string
	Message             sarifText
	PartialFingerprints struct{ PrimaryLocationLineHash string }
	Locations           []struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
		}
	}
}

func unpack(packed []byte) (sarifLog, error) {
	var log sarifLog
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return log, err
	}
	if err := json.NewDecoder(reader).Decode(&log); err != nil {
		return log, err
	}
	if log.Schema == "" || log.Version != "2.1.0" || len(log.Runs) == 0 || len(log.Runs) > 20 {
		return log, fmt.Errorf("want $schema, version 2.1.0 and 1 to 20 runs, got %q, %q and %d", log.Schema, log.Version, len(log.Runs))
	}
	return log, nil
}

// faults are what GitHub finds only when it processes a log.
func (log sarifLog) faults() []string {
	var faults []string
	for _, run := range log.Runs {
		if run.Tool.Driver.Name == "" || len(run.Tool.Driver.Rules) == 0 || run.Results == nil {
			faults = append(faults, "a run needs a tool's name, rules and results")
		}
		for _, rule := range run.Tool.Driver.Rules {
			if slices.Contains([]string{rule.ID, rule.ShortDescription.Text, rule.FullDescription.Text, rule.Help.Text}, "") {
				faults = append(faults, "rule "+rule.ID+" lacks a text")
			}
		}
		for _, result := range run.Results {
			if result.Message.Text == "" || result.PartialFingerprints.PrimaryLocationLineHash == "" || len(result.Locations) == 0 {
				faults = append(faults, "a result of "+result.RuleID+" lacks a message, a fingerprint or a location")
			}
			for _, location := range result.Locations {
				uri, region := location.PhysicalLocation.ArtifactLocation.URI, location.PhysicalLocation.Region
				if uri == "" || strings.Contains(uri, ":") || strings.HasPrefix(uri, "/") || strings.HasPrefix(uri, "./") ||
					min(region.StartLine, region.StartColumn, region.EndLine, region.EndColumn) < 1 {
					faults = append(faults, fmt.Sprintf("%s %v is no place in the repository", uri, region))
				}
			}
		}
	}
	return faults
}
