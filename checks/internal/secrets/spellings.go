package secrets

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
)

// spellings returns a value as it is and as JSON, JSON within JSON, URLs and forms write it.
func spellings(value string) []string {
	if !strings.ContainsFunc(value, func(r rune) bool { return r > 'z' || !wordy(byte(r)) && r != '-' && r != '_' }) {
		return []string{value}
	}
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	escaped := inner(diff.Encode(value))
	query := url.QueryEscape(value)
	component := strings.ReplaceAll(query, "+", "%20")
	// encodeURIComponent leaves these as they are.
	script := strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(component)
	form := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(query)
	marshalled, _ := json.Marshal(value) // A string always encodes.
	all := []string{
		value, escaped, inner(diff.Encode(escaped)), inner(string(marshalled)), strings.ReplaceAll(escaped, "/", `\/`),
		query, component, script, form, url.PathEscape(value),
	}
	slices.Sort(all)
	return slices.Compact(all)
}
