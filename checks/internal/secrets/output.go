package secrets

import (
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// OutputBytes is how much of the end of a command's output QuoteEnd should be given. It is far more than is shown,
	// so that a secret is still whole when it is looked for.
	OutputBytes = 64 << 10
	shownBytes  = 4 << 10
	shownLines  = 20
)

// QuoteEnd returns a sentence with the last lines of a command's output, without colours or secrets, and inert.
func QuoteEnd(output []byte, values []string) string {
	text := RedactText(regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`).ReplaceAllString(string(output), ""), values)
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
