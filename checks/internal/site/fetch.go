package site

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	fetchLimit    = 16 << 20
	fetchPatience = 10 * time.Second
)

// Fetch gets one of the site's own files, such as a script or its source map, and nothing from elsewhere.
func (s *Site) Fetch(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchPatience)
	defer cancel()
	response, err := s.get(ctx, address)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", address, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, fetchLimit))
}

// get sends one request to the site, and follows no redirect.
func (s *Site) get(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil || request.URL.Host != s.URL.Host {
		return nil, fmt.Errorf("%s is not on the site", address)
	}
	return s.target().transport().RoundTrip(request)
}
