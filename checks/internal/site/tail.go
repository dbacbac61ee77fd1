package site

import (
	"regexp"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// Far more bytes are kept than shown, so that a secret is still whole when it is looked for.
	keptBytes  = 64 << 10
	shownBytes = 4 << 10
	shownLines = 20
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
	if len(t.kept) > 2*keptBytes {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-keptBytes:]...)
	}
	return len(p), nil
}

// quote returns a sentence with the last lines, without colours or secrets, and inert.
func (t *tail) quote() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`).ReplaceAllString(string(t.kept), "")
	text = secrets.RedactText(text, t.secrets)
	text = strings.ToValidUTF8(text[max(0, len(text)-shownBytes):], "")
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, "  | "+record.Inert(line))
		}
	}
	if len(lines) == 0 {
		return "It printed nothing."
	}
	return "Its output ends:\n" + strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
}
