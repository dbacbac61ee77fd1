package browser

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// OriginTrials reads the document's origin trial tokens, and leaves out what is none.
func (f *Facts) OriginTrials() (trials []record.OriginTrial) {
	// A version byte, a signature and a length come before the JSON.
	const preamble = 1 + 64 + 4
	// DevTools joins the values of a repeated header with line ends.
	parts := func(r rune) bool { return r <= ' ' || strings.ContainsRune(`,"'`, r) }
	for _, list := range slices.Concat(f.Header.Values("Origin-Trial"), f.TrialTokens) {
		for token := range strings.FieldsFuncSeq(list, parts) {
			data, err := base64.StdEncoding.DecodeString(token)
			var trial record.OriginTrial
			if err == nil && len(data) > preamble && json.Unmarshal(data[preamble:], &trial) == nil && trial.Expiry > 0 {
				trials = append(trials, trial)
			}
		}
	}
	return trials
}
