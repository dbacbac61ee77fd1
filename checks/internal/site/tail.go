package site

import (
	"sync"

	"github.com/org/webmcp-check/checks/internal/secrets"
)

// tail keeps the end of a command's output.
type tail struct {
	secrets []string
	mu      sync.Mutex
	kept    []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*secrets.OutputBytes {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-secrets.OutputBytes:]...)
	}
	return len(p), nil
}

// quote returns a sentence with the last lines, without colours or secrets, and inert.
func (t *tail) quote() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return secrets.QuoteEnd(t.kept, t.secrets)
}
