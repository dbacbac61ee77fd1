package backend

import (
	"encoding/hex"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

// The lengths, in characters, of a value by itself, of one inside a row, and of a row's key.
const (
	maxShown  = 300
	maxInRow  = 60
	maxRecord = 60
)

// A database holds credentials that no page shows, so nothing else in a run would know to redact them.
var (
	credentialColumn = lang.Pattern(`(?i)(passw(or)?d|passphrase|pwd|senha|contrase.a|secret|token|jwt|credentials?|salt|` +
		`(api|private|access|secret|session).?key|session.?id|(recovery|backup).?codes?|(^|_)(sid|t?otp|pin|pass))` +
		`(_?(hash|digest|encrypted|enc))?$`)
	// In a table of credentials, they also stand in columns with plain names.
	credentialTable = lang.Pattern(`(?i)(session|token|secret|credential|api.?key)s?$`)
	plainColumn     = lang.Pattern(`(?i)^(id|key|value|hash|code|data|sess|session_data|payload)$`)
)

// shower words rows for a report.
type shower struct{ secrets []string }

// minCredential keeps ids such as 7 or key_1 readable in a table of credentials.
const minCredential = 16

func isCredential(t *table, i int, c cell) bool {
	name := t.columns[i].name
	if c.kind == nullCell || c.text == "" {
		return false
	}
	return credentialColumn().MatchString(name) ||
		len(c.text) >= minCredential && credentialTable().MatchString(t.name) && plainColumn().MatchString(name)
}

// text redacts before it shortens, since the start of a secret is harder to recognise.
func (s shower) text(t *table, i int, c cell, limit int) string {
	switch {
	case isCredential(t, i, c):
		return record.Redacted
	case c.kind == nullCell:
		return "null"
	case c.kind == blobCell:
		return diff.Cut(`\x`+hex.EncodeToString([]byte(c.text[:min(len(c.text), limit)])), limit)
	}
	return diff.Cut(secrets.RedactText(strings.ToValidUTF8(c.text, "\uFFFD"), s.secrets), limit)
}

func (s shower) value(t *table, i int, c cell) string { return s.text(t, i, c, maxShown) }

// row returns a JSON object with the columns in their order. It stays valid JSON when the last ones do not fit.
func (s shower) row(t *table, r row) string {
	var members []string
	length := 0
	for i, c := range r {
		if length > maxShown {
			members = append(members, `"…":"…"`)
			break
		}
		value := s.text(t, i, c, maxInRow)
		if bare := c.kind == nullCell || c.kind == literalCell && value == c.text; !bare {
			value = diff.Encode(value)
		}
		member := diff.Encode(t.columns[i].name) + ":" + value
		members, length = append(members, member), length+len(member)
	}
	return "{" + strings.Join(members, ",") + "}"
}

// key names a row by its primary key or, where there is none, by its values.
func (s shower) key(t *table, r row) string {
	if len(t.key) == 0 {
		return diff.Cut(s.row(t, r), maxRecord)
	}
	var parts []string
	for _, i := range t.key {
		parts = append(parts, s.text(t, i, r[i], maxRecord))
	}
	return diff.Cut(strings.Join(parts, ", "), maxRecord)
}
