package rules

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
)

// makeInert passes every string through record.Inert. The checks quote page text as they take it,
// but two quotes side by side can still form what neither holds.
func (r *Report) makeInert() {
	inert(&r.Site, &r.Browser)
	inertEach(r.Notices)
	for i := range r.Tools {
		o := &r.Tools[i]
		inert(&o.Name, &o.Description, &o.Page, &o.Summary, &o.Did, &o.ThirdParty, &o.Confirms)
		inertPlace(&o.Place)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		inert(&f.Subject, &f.Message, &f.Observed)
		inertEach(f.Steps)
		inertPlace(&f.Place)
		lines := strings.Split(f.Fix, "\n")
		inertEach(lines)
		f.Fix = strings.Join(lines, "\n")
	}
}

func inert(texts ...*string) {
	for _, text := range texts {
		*text = record.Inert(*text)
	}
}

func inertEach(texts []string) {
	for i := range texts {
		inert(&texts[i])
	}
}

func inertPlace(place *record.Place) {
	inert(&place.File, &place.Path)
	place.Source = inertSource(place.Source)
}

// inertSource keeps a line's columns: where Inert writes an escape, it writes one replacement character.
func inertSource(line string) string {
	const escapeWidth = len(`\u0000`)
	var out strings.Builder
	safe := record.Inert(line)
	for _, r := range line {
		next, size := utf8.DecodeRuneInString(safe)
		if next == '\\' && r != '\\' {
			units := utf16.RuneLen(r)
			out.WriteString(strings.Repeat(string(utf8.RuneError), units))
			size = units * escapeWidth
		} else {
			out.WriteRune(next)
		}
		safe = safe[size:]
	}
	return out.String()
}
