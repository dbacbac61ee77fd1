//go:build dist

package npm

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// document is what npm sends to publish a package, and what it gets back when it asks for one.
type document struct {
	Name        string                           `json:"name"`
	Tags        map[string]string                `json:"dist-tags"`
	Versions    map[string]json.RawMessage       `json:"versions"`
	Attachments map[string]struct{ Data []byte } `json:"_attachments,omitempty"`
}

// registry stands in for npm's, on loopback.
type registry struct {
	*httptest.Server
	mu sync.Mutex
	// published and downloaded hold the names of packages, in order.
	published, downloaded []string
	documents             map[string]document
}

func newRegistry(t *testing.T) *registry {
	r := &registry{documents: map[string]document{}}
	r.Server = httptest.NewServer(r)
	t.Cleanup(r.Close)
	return r
}

func (r *registry) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name, _, isArchive := strings.Cut(request.URL.Path[1:], "/-/")
	stored, known := r.documents[name]
	switch {
	case request.Method == http.MethodPut:
		if err := json.NewDecoder(request.Body).Decode(&stored); err != nil || known {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		r.documents[name], r.published = stored, append(r.published, name)
	case !known:
		http.NotFound(w, request)
	case isArchive:
		r.downloaded = append(r.downloaded, name)
		_, _ = w.Write(slices.Collect(maps.Values(stored.Attachments))[0].Data)
	default:
		stored.Attachments = nil
		_ = json.NewEncoder(w).Encode(stored)
	}
}
