package secrets

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const quotes = "\"'`"

// pairs reads names with values wherever they stand: a query, a form's body, a header, source code, prose.
func (d *discovery) pairs(text string) {
	for at := 0; ; at++ {
		next := strings.IndexAny(text[at:], "=:")
		if next < 0 {
			break
		}
		at += next
		name, inQuery := nameBefore(text[:at])
		in := d.holderAt(name)
		level := in.secrecy()
		if inQuery && in.own.grants {
			level = max(level, drawn)
		}
		if level != ordinary {
			at += d.assigned(level, text[at+1:])
		}
	}
	d.labelled(text)
}

// nameBefore returns the name that a text ends in, and whether it is that of an address's parameter.
func nameBefore(text string) (name string, inQuery bool) {
	text = strings.TrimRight(text[max(0, len(text)-maxName):], ` \`+quotes)
	start := len(text)
	for start > 0 && inName(text[start-1]) {
		start--
	}
	return text[start:], start > 0 && strings.IndexByte("?&#", text[start-1]) >= 0
}

func inName(c byte) bool {
	return wordy(c) || c >= utf8.RuneSelf || strings.IndexByte("_-.[]", c) >= 0
}

// propertyAccess matches source code such as "process.env.S3_SECRET", which names a secret and is none.
var propertyAccess = lang.Pattern(`^[A-Za-z_$]{1,24}(?:\??\.[A-Za-z_$][\w$]{0,30})+!?$`)

// assigned takes the value that a text starts with, and returns how many bytes need no second look.
func (d *discovery) assigned(level secrecy, text string) int {
	rest := strings.TrimLeft(text, ` =[\`)
	ends, quoted := " \t\r\n&;,<>()[]{}\\"+quotes, rest != "" && strings.IndexByte(quotes, rest[0]) >= 0
	if quoted {
		ends, rest = "\r\n\\"+rest[:1], rest[1:]
	}
	rest = withoutScheme(rest)
	length := strings.IndexAny(rest, ends)
	if length < 0 {
		length = len(rest)
	}
	value := rest[:length]
	if !quoted {
		value = strings.TrimRight(value, ".:")
	}
	isCode := !quoted && (strings.HasPrefix(rest[length:], "(") || propertyAccess().MatchString(value))
	decoded, err := url.QueryUnescape(value)
	if err != nil || !strings.Contains(value, "%") {
		decoded = value
	}
	switch {
	case isCode:
	case d.named(level, decoded):
		d.named(level, value)
	case length <= maxName:
		// It may hold a pair of its own, as "Cookie: sid=…" does.
		return len(text) - len(rest)
	}
	return len(text) - len(rest) + length
}

// labelled reads a value that follows its name with no sign between them: in a sentence ("Your key is …"), in a part
// of a multipart body, or in markup (<meta name="csrf-token" content="…">).
func (d *discovery) labelled(text string) {
	const reach = 3
	var before [reach]string
	count := 0
	parts := func(r rune) bool { return r <= ' ' || r == '"' || r == '\'' || r == '<' || r == '>' || r == ',' }
	for word := range strings.FieldsFuncSeq(text, parts) {
		if value := strings.TrimRight(word, ".;)"); len(value) >= minChosen && count > 0 && bare(value) {
			for back := 1; back <= min(reach, count); back++ {
				level := d.naming(before[(count-back)%reach]).secrecy
				isPart := back == 1 && count > 1 && before[(count-2)%reach] == "name="
				if !isPart {
					// Nearness says less than a name does.
					level = min(level, possible)
				}
				d.named(level, value)
			}
		}
		before[count%reach] = word
		count++
	}
}

// bare reports whether a word of a text could be a secret by itself: it is no plain word, pair, address or code.
func bare(word string) bool {
	return strings.ContainsAny(word, "0123456789") && word[0] != '/' &&
		!strings.ContainsAny(strings.TrimRight(word, "="), "=:?([{") && !propertyAccess().MatchString(word)
}
