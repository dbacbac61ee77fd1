package locate

import (
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// hashWindow is how many UTF-16 units from a line's start, spaces and tabs aside, make its hash.
const hashWindow = 100

// lineHasher computes GitHub's primaryLocationLineHash, for no more lines than are asked for.
type lineHasher struct {
	// rest starts at the first line that has no value yet, and is nil after the last.
	rest   []uint16
	values []uint64
}

// newLineHasher reads a file as GitHub does: always as UTF-8, and a byte order mark as a character.
func newLineHasher(raw []byte) *lineHasher {
	if !utf8.Valid(raw) {
		raw, _ = unicode.UTF8.NewDecoder().Bytes(raw)
	}
	text := make([]uint16, 0, len(raw)+hashWindow)
	var last rune
	for _, r := range string(raw) {
		switch {
		case r == '\r':
			text = append(text, '\n')
		case r != ' ' && r != '\t' && (r != '\n' || last != '\r'):
			text = utf16.AppendRune(text, r)
		}
		last = r
	}
	return &lineHasher{rest: append(append(text, 0xFFFF), make([]uint16, hashWindow-1)...)}
}

// hash gives a line's value, and how many lines up to it have the same.
func (h *lineHasher) hash(line int) string {
	for len(h.values) < line && h.rest != nil {
		var value uint64
		for _, unit := range h.rest[:hashWindow] {
			value = value*37 + uint64(unit)
		}
		h.values = append(h.values, value)
		if end := slices.Index(h.rest, '\n'); end >= 0 {
			h.rest = h.rest[end+1:]
		} else {
			h.rest = nil
		}
	}
	values, occurrence := h.values[:min(line, len(h.values))], 0
	own := values[len(values)-1]
	for _, value := range values {
		if value == own {
			occurrence++
		}
	}
	return fmt.Sprintf("%x:%d", own, occurrence)
}
