package browser

import (
	"errors"
	"strconv"
	"strings"
)

// oldestVersion is the first Chromium to report consequentialHint. Earlier ones have WebMCP and drop that hint, so
// correct tools would fail for the lack of it.
const oldestVersion = 154

var errTooOld = errors.New("is too old: it does not report a tool's consequentialHint")

// tooOld gives a version that it cannot read the benefit of the doubt.
func tooOld(version string) bool {
	major, _, _ := strings.Cut(version, ".")
	number, err := strconv.Atoi(major)
	return err == nil && number < oldestVersion
}
