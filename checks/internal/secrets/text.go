package secrets

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
)

const (
	mask = "[redacted]"
	// A secret shorter than minWord is replaced only where it is the whole text, and one shorter than minPart
	// only where it is a whole word: either would match all over a report.
	minWord = 4
	minPart = 8
	// The start of a secret is replaced from minPart bytes on where an ellipsis follows, and from longPart on anywhere.
	longPart = 16
)

// RedactText replaces each of the values in a text with "[redacted]": as it is, escaped for JSON or a URL,
// or cut short. A text that is a JSON object or array stays valid JSON.
func RedactText(text string, values []string) string {
	return newRedactor(values).text(text, 0)
}

// spellings returns a value as it is and as JSON, JSON within JSON, URLs and forms write it.
func spellings(value string) []string {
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

// redactor holds every spelling of the secrets.
type redactor struct{ whole, parts []string }

func newRedactor(values []string) redactor {
	var r redactor
	for _, value := range values {
		plain, _ := url.PathUnescape(value)
		for _, each := range slices.Compact([]string{value, strings.TrimSpace(value), plain}) {
			switch {
			case strings.TrimSpace(each) == "":
			case len(each) < minWord:
				r.whole = append(r.whole, each)
			default:
				r.parts = append(r.parts, spellings(each)...)
			}
		}
	}
	slices.Sort(r.parts)
	r.parts = slices.Compact(r.parts)
	return r
}

func (r redactor) text(text string, depth int) string {
	if len(r.whole)+len(r.parts) == 0 {
		return text
	}
	if slices.Contains(r.whole, text) || slices.Contains(r.parts, text) {
		return mask
	}
	if trimmed := strings.TrimSpace(text); depth < maxDepth && strings.IndexAny(trimmed, "{[") == 0 && json.Valid([]byte(trimmed)) {
		return r.json(text, depth)
	}
	return r.plain(text)
}

// json redacts the strings and numbers of valid JSON one by one, and leaves the rest as it is written.
func (r redactor) json(text string, depth int) string {
	var out strings.Builder
	for i := 0; i < len(text); {
		end := i + 1
		value := ""
		switch c := text[i]; {
		case c == '"':
			for ; text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				}
			}
			end++
			value = text[i+1 : end-1]
			if strings.Contains(value, `\`) {
				_ = json.Unmarshal([]byte(text[i:end]), &value) // The text is valid.
			}
		case c == '-' || c >= '0' && c <= '9':
			for end < len(text) && strings.IndexByte("0123456789+-.eE", text[end]) >= 0 {
				end++
			}
			if end-i >= minWord {
				value = text[i:end]
			}
		}
		literal := text[i:end]
		if value != "" {
			if clean := r.text(value, depth+1); clean != value {
				literal = diff.Encode(clean)
			}
		}
		out.WriteString(literal)
		i = end
	}
	// A secret that is itself JSON spans several literals.
	clean := out.String()
	for _, part := range r.parts {
		if strings.IndexAny(part, "{[") == 0 && len(part) >= minPart && strings.Contains(clean, part) {
			if replaced := strings.ReplaceAll(clean, part, `"`+mask+`"`); json.Valid([]byte(replaced)) {
				clean = replaced
			}
		}
	}
	return clean
}

type span struct{ start, end int }

func (r redactor) plain(text string) string {
	var spans []span
	for _, secret := range r.parts {
		spans = append(spans, find(text, secret)...)
	}
	if spans == nil {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out.WriteString(text[done:s.start] + mask)
		}
		done = max(done, s.end)
	}
	return strings.ToValidUTF8(out.String()+text[done:], "")
}

// find returns where a secret stands in a text, whole or cut at either end.
func find(text, secret string) []span {
	var spans []span
	start := secret[:min(len(secret), minPart)]
	for from := 0; ; {
		i := strings.Index(text[from:], start)
		if i < 0 {
			break
		}
		i += from
		n := len(start)
		for n < len(secret) && i+n < len(text) && text[i+n] == secret[n] {
			n++
		}
		if from = i + 1; counts(text, secret, span{i, i + n}) {
			spans, from = append(spans, span{i, i + n}), i+n
		}
	}
	// The window on a long line may open in the middle of it.
	if rest := strings.TrimPrefix(text, "…"); len(rest) >= longPart {
		if i := strings.Index(secret, rest[:longPart]); i > 0 && strings.HasPrefix(rest, secret[i:]) {
			spans = append(spans, span{len(text) - len(rest), len(text) - len(rest) + len(secret) - i})
		}
	}
	return spans
}

// counts reports whether a match with the start of a secret is enough of it to be replaced.
func counts(text, secret string, s span) bool {
	length, before, after := s.end-s.start, text[:s.start], text[s.end:]
	switch {
	case len(secret) < minPart:
		escaped := len(before) >= 2 && before[len(before)-2] == '\\' || len(before) >= 3 && before[len(before)-3] == '%'
		return (before == "" || escaped || !wordy(before[len(before)-1])) && (after == "" || !wordy(after[0]))
	case length == len(secret), strings.HasPrefix(after, "…"), strings.HasPrefix(after, "..."):
		return true
	}
	// A secret address starts like the site's other addresses.
	return (length >= longPart || after == "" && length >= minPart+minWord) && !strings.Contains(secret, "://")
}
