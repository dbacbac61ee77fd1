package secrets

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const mask = record.Redacted

// RedactText replaces each of the values, and each secret that Discover sees in the text, with "[redacted]": as it
// is, escaped for JSON or a URL, or cut short. A text that is a JSON object or array stays valid JSON.
// The canaries, the default one among them, are left standing.
func RedactText(text string, values []string, canaries ...string) string {
	d := newDiscovery()
	d.read("", text)
	return newRedactor(slices.Concat(values, d.values), canaries).text(text, 0)
}

type redactor struct {
	*matcher
	canary *regexp.Regexp
	// inName is set for a name or the site's own prose, where a password such as "admin" is just a word.
	inName bool
}

func newRedactor(values, canaries []string) *redactor {
	r := &redactor{matcher: newMatcher(values)}
	if !r.empty() {
		alternatives := regexp.QuoteMeta(options.DefaultCanary)
		for _, canary := range canaries {
			if canary != "" {
				alternatives += "|" + regexp.QuoteMeta(strings.ToValidUTF8(canary, ""))
			}
		}
		r.canary = regexp.MustCompile("(?i)" + alternatives)
		r.canary.Longest()
	}
	return r
}

func (r *redactor) forNames() *redactor { return &redactor{r.matcher, r.canary, true} }

func (r *redactor) text(text string, depth int) string {
	if r.empty() {
		return text
	}
	trimmed := strings.TrimSpace(text)
	if depth < maxDepth && !r.known[text] && strings.IndexAny(trimmed, "{[") == 0 && json.Valid([]byte(trimmed)) {
		return r.json(text, depth)
	}
	return r.plain(text)
}

// json redacts the strings and numbers of valid JSON one by one, and leaves the rest as it is written.
func (r *redactor) json(text string, depth int) string {
	var out strings.Builder
	for i := 0; i < len(text); {
		end := i + 1
		value := ""
		switch c := text[i]; {
		case c == '"':
			decoded, length := stringAt(text[i:])
			value, end = decoded, i+length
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
			in := r
			if strings.HasPrefix(strings.TrimLeft(text[end:], " \n\r\t"), ":") {
				in = r.forNames()
			}
			if clean := in.text(value, depth+1); clean != value {
				literal = diff.Encode(clean)
			}
		}
		out.WriteString(literal)
		i = end
	}
	// A secret that is itself JSON spans several literals.
	clean := out.String()
	for _, part := range r.structured {
		if strings.Contains(clean, part) {
			if replaced := strings.ReplaceAll(clean, part, `"`+mask+`"`); json.Valid([]byte(replaced)) {
				clean = replaced
			}
		}
	}
	return clean
}

func (r *redactor) plain(text string) string {
	spans := r.find(text, r.inName)
	if spans == nil {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range r.lessCanaries(text, spans) {
		if s.start >= done {
			out.WriteString(text[done:s.start] + mask)
		}
		done = max(done, s.end)
	}
	return strings.ToValidUTF8(out.String()+text[done:], "")
}

// lessCanaries sorts spans, and cuts the canaries out of them: the rules must still find those.
func (r *redactor) lessCanaries(text string, spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	canaries := r.canary.FindAllStringIndex(text, -1)
	var rest []span
	done := 0
	for _, s := range spans {
		for len(canaries) > 0 && canaries[0][0] < s.end {
			if s.start = max(s.start, done); s.start < canaries[0][0] {
				rest = append(rest, span{s.start, canaries[0][0]})
			}
			done, canaries = canaries[0][1], canaries[1:]
		}
		if s.start = max(s.start, done); s.start < s.end {
			rest = append(rest, s)
		}
	}
	return rest
}
