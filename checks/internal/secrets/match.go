package secrets

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// A secret shorter than minWord is replaced only where it is a whole value, and one shorter than minPart
	// only where it is a whole word: either would match all over a report.
	minWord = 4
	minPart = 8
	// The start of a secret is replaced from minPart bytes on where an ellipsis follows, and from longPart on anywhere.
	longPart = 16
	// maxWord is the length of the longest secret that is taken for an ordinary word.
	maxWord = 12
)

type span struct{ start, end int }

// matcher finds every spelling of many secrets in one pass over a text.
type matcher struct {
	known map[string]bool
	// small holds the short secrets and the plain words, and structured those that are JSON.
	small, structured []string
	// byStart and byEnd hold the others, by their first and last minPart bytes.
	byStart, byEnd map[string][]string
	// pairs marks the first two bytes of the keys of both, which spares most lookups.
	pairs [1 << 16]bool
	// unfinished marks those of which only the start is known.
	unfinished map[string]bool
}

func newMatcher(values []string) *matcher {
	m := &matcher{
		known: map[string]bool{}, unfinished: map[string]bool{},
		byStart: map[string][]string{}, byEnd: map[string][]string{},
	}
	for _, value := range values {
		value, cut := strings.CutSuffix(value, ellipsis)
		m.unfinished[value] = m.unfinished[value] || cut
		inPath, _ := url.PathUnescape(value)
		inQuery, _ := url.QueryUnescape(value)
		for _, each := range []string{value, strings.TrimSpace(value), inPath, inQuery} {
			if strings.TrimSpace(each) != "" && !m.known[each] {
				for _, spelling := range spellings(each) {
					m.add(spelling)
				}
			}
		}
	}
	return m
}

func (m *matcher) add(secret string) {
	if m.known[secret] {
		return
	}
	m.known[secret] = true
	if len(secret) < minPart || plainWord(secret) {
		m.small = append(m.small, secret)
		return
	}
	if secret[0] == '{' || secret[0] == '[' {
		m.structured = append(m.structured, secret)
	}
	start, end := secret[:minPart], secret[len(secret)-minPart:]
	m.byStart[start], m.byEnd[end] = append(m.byStart[start], secret), append(m.byEnd[end], secret)
	m.pairs[pair(start)], m.pairs[pair(end)] = true, true
}

func pair(text string) int { return int(text[0])<<8 | int(text[1]) }

func (m *matcher) empty() bool { return len(m.known) == 0 }

// plainWord reports whether a secret could as well be a word of a sentence, as a test account's "password" is.
func plainWord(secret string) bool {
	first, size := utf8.DecodeRuneInString(secret)
	return len(secret) <= maxWord && unicode.IsLetter(first) &&
		!strings.ContainsFunc(secret[size:], func(r rune) bool { return !unicode.IsLower(r) })
}

// find returns where the secrets stand in a text, whole or cut at either end.
func (m *matcher) find(text string, inName bool) []span {
	var spans []span
	for _, secret := range m.small {
		for from := 0; ; from++ {
			i := strings.Index(text[from:], secret)
			if i < 0 {
				break
			}
			if from += i; standsAlone(text[:from], secret, text[from+len(secret):], inName) {
				spans = append(spans, span{from, from + len(secret)})
			}
		}
	}
	// The window on a long line may open in the middle of a secret.
	opening := len(text) - len(strings.TrimPrefix(text, ellipsis))
	for i := 0; i+minPart <= len(text); i++ {
		if !m.pairs[pair(text[i:])] {
			continue
		}
		end := i + minPart
		for _, secret := range m.byStart[text[i:end]] {
			if length := m.lengthAt(text[i:], secret); length > 0 {
				spans = append(spans, span{i, i + length})
			}
		}
		for _, secret := range m.byEnd[text[i:end]] {
			if end-opening >= longPart && strings.HasSuffix(secret, text[opening:end]) {
				spans = append(spans, span{opening, end})
			}
		}
	}
	return spans
}

// lengthAt returns how much of a text's start is the secret, or 0 when that is too little of it to be replaced.
func (m *matcher) lengthAt(text, secret string) int {
	n := minPart
	for n < len(secret) && n < len(text) && text[n] == secret[n] {
		n++
	}
	after := text[n:]
	switch {
	case n == len(secret):
		for m.unfinished[secret] && n < len(text) && (wordy(text[n]) || text[n] == '-' || text[n] == '_') {
			n++
		}
		return n
	case strings.HasPrefix(after, ellipsis), strings.HasPrefix(after, "..."):
		return n
	// A secret address starts like the site's other addresses.
	case (n >= longPart || after == "" && n >= minPart+minWord) && !strings.Contains(secret, "://"):
		return n
	}
	return 0
}

// standsAlone reports whether a short or plain secret is itself here, and no part of a word, a name or a sentence.
func standsAlone(before, secret, after string, inName bool) bool {
	escaped := len(before) >= 2 && before[len(before)-2] == '\\' || len(before) >= 3 && before[len(before)-3] == '%'
	left, right := byte(' '), byte(' ')
	if before != "" && !escaped {
		left = before[len(before)-1]
	}
	if after != "" {
		right = after[0]
	}
	isValue := left == '=' && strings.IndexByte(" &;\"\n", right) >= 0 || left == ':' && right == '@' ||
		strings.HasSuffix(before, `:"`) && right == '"'
	switch {
	case wordy(left) || wordy(right):
		return false
	case isValue:
		return true
	case inName && (plainWord(secret) || len(secret) < minWord):
		return false
	case plainWord(secret) && len(secret) >= minWord:
		isName := strings.IndexByte("_/", left) >= 0 || strings.IndexByte("_/=", right) >= 0 ||
			strings.HasPrefix(after, `":`)
		return !isName
	}
	// "x7!" is neither a word nor a number, so it garbles nothing.
	odd := len(secret) > 2 && !plainWord(secret) && strings.Trim(secret, "0123456789") != ""
	return len(secret) >= minWord || odd || before == "" && after == ""
}
