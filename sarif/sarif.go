// Package sarif writes a report as SARIF 2.1.0.
package sarif

import (
	"errors"
	"io"

	"github.com/org/webmcp-check/checks/rules"
)

// Tool describes the run that made a report.
type Tool struct{ Version, Category string }

// Write writes report to w.
func Write(w io.Writer, report *rules.Report, tool Tool) error { return errors.ErrUnsupported }

// IsOurs reports whether data is a log that Write wrote.
func IsOurs(data []byte) bool { return false }
