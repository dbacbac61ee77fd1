package action

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	sarifEndpoint  = "/code-scanning/sarifs"
	uploadTries    = 5
	requestTimeout = 30 * time.Second
	answerLimit    = 1 << 20
)

var errPending = errors.New("it is still pending")

// apiClient makes requests to GitHub's API about the job's repository, whose address there is repository.
type apiClient struct {
	repository, token string
	// firstPause comes before the second try of a request, and patience bounds all its tries.
	firstPause, patience time.Duration
}

// apiError is an answer other than a success.
type apiError struct {
	Status  int    `json:"-"`
	Message string `json:"message"`
}

func (e *apiError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", e.Status, e.Message), ".")
}

func (e *apiError) says(words string) bool {
	return strings.Contains(strings.ToLower(e.Message), words)
}

// transient reports whether the same request may succeed later. GitHub gives a rate limit as 403 or 429.
func (e *apiError) transient() bool {
	return e.Status >= http.StatusInternalServerError || e.Status == http.StatusTooManyRequests || e.says("rate limit")
}

// submit sends a log, and returns the id under which GitHub processes it.
func (c apiClient) submit(ctx context.Context, target analysis, log []byte) (string, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(log)
	if err := errors.Join(err, packer.Close()); err != nil {
		return "", err
	}
	body, err := json.Marshal(struct {
		analysis
		SARIF []byte `json:"sarif"`
	}{target, packed.Bytes()})
	if err != nil {
		return "", err
	}

	return backoff.Retry(ctx, func() (string, error) {
		var receipt struct {
			ID string `json:"id"`
		}
		err := c.call(ctx, http.MethodPost, sarifEndpoint, body, &receipt)
		return receipt.ID, err
	}, c.pauses(), backoff.WithMaxElapsedTime(c.patience), backoff.WithMaxTries(uploadTries))
}

// processing is GitHub's progress with one log.
type processing struct {
	Status string   `json:"processing_status"`
	Errors []string `json:"errors"`
}

// await polls until GitHub has completed a log or failed it.
func (c apiClient) await(ctx context.Context, id string) (processing, error) {
	return backoff.Retry(ctx, func() (processing, error) {
		var state processing
		err := c.call(ctx, http.MethodGet, sarifEndpoint+"/"+url.PathEscape(id), nil, &state)
		refusal, refused := errors.AsType[*apiError](err)
		switch {
		case refused && refusal.Status == http.StatusNotFound:
			// An id that was only just issued may not be known yet.
			return state, refusal
		case err == nil && state.Status != "complete" && state.Status != "failed":
			return state, errPending
		}
		return state, err
	}, c.pauses(), backoff.WithMaxElapsedTime(c.patience))
}

func (c apiClient) pauses() backoff.RetryOption {
	return backoff.WithBackOff(&backoff.ExponentialBackOff{
		InitialInterval: c.firstPause, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 15 * c.firstPause,
	})
}

// call makes one request. Its error tells backoff.Retry whether to try again, and when.
func (c apiClient) call(ctx context.Context, method, path string, body []byte, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.repository+path, bytes.NewReader(body))
	if err != nil {
		return backoff.Permanent(err)
	}
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "webmcp-check")

	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	decoder := json.NewDecoder(io.LimitReader(response.Body, answerLimit))
	if response.StatusCode < http.StatusMultipleChoices {
		return decoder.Decode(answer)
	}

	// A proxy's error page is not JSON, and leaves the status's own words in place.
	refusal := &apiError{Status: response.StatusCode, Message: http.StatusText(response.StatusCode)}
	_ = decoder.Decode(refusal)
	if !refusal.transient() {
		return backoff.Permanent(refusal)
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		return fmt.Errorf("%w (%w)", refusal, backoff.RetryAfter(seconds))
	}
	return refusal
}
