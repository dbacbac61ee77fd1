// Package render shows a report to people and programs: on a terminal, and as Markdown, HTML and JSON.
package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// voice words a report in one language.
type voice options.Lang

// Say returns the wording for the voice's language. It is exported for the HTML template.
func (v voice) Say(en, pt string) string { return rules.Text{EN: en, PT: pt}.In(options.Lang(v)) }

// count puts a number before its noun, which is given as "singular|plural".
func (v voice) count(n int, en, pt string) string {
	noun, plural, _ := strings.Cut(v.Say(en, pt), "|")
	if n != 1 {
		noun = plural
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func (v voice) header(browser string, standIn bool) string {
	mode := v.Say("mode: native", "modo: nativo")
	if standIn {
		mode = v.Say("mode: stand-in for the removed API", "modo: substituto da API removida") //nolint:misspell // Portuguese
	}
	return "Chromium " + browser + " · " + mode
}

// runHeader is the header with the shard or the tools that the run is limited to.
func (v voice) runHeader(report *rules.Report) string {
	header := v.header(report.Browser, report.StandIn)
	if shard := report.Shard; shard.Count > 0 {
		header += fmt.Sprintf(" · %s %d/%d", v.Say("shard", "parte"), shard.Index, shard.Count)
	}
	if len(report.Only) > 0 {
		header += v.Say(" · only ", " · só ") + strings.Join(report.Only, ", ")
	}
	return header
}

func (v voice) failures(report *rules.Report) string {
	return v.count(report.Count(rules.Error), "failure|failures", "falha|falhas")
}

func (v voice) verified(report *rules.Report) string {
	return fmt.Sprintf(v.Say("%d of %s, on %s", "%d de %s, em %s"), report.Verified,
		v.count(len(report.Tools), "tool verified|tools verified", "ferramenta verificada|ferramentas verificadas"),
		v.count(report.Pages, "page|pages", "página|páginas"))
}

// others counts what does not fail a run by default. It is empty when there is nothing of the kind.
func (v voice) others(report *rules.Report) string {
	var parts []string
	add := func(n int, en, pt string) {
		if n > 0 {
			parts = append(parts, v.count(n, en, pt))
		}
	}
	add(report.Count(rules.Warning), "warning|warnings", "aviso|avisos")
	add(report.Count(rules.Note), "note|notes", "nota|notas")
	if n := report.CountKnown(); n > 0 {
		parts = append(parts, v.knownFindings(n))
	}
	add(report.Ignored, "finding ignored by the config|findings ignored by the config",
		"achado ignorado pela configuração|achados ignorados pela configuração")
	return strings.Join(parts, ", ")
}

// Level names a finding's level.
func (v voice) Level(level rules.Level) string {
	switch level {
	case rules.Error:
		return v.Say("FAIL", "FALHA")
	case rules.Warning:
		return v.Say("WARN", "AVISO")
	}
	return v.Say("NOTE", "NOTA")
}

// Columns are the headings of the effects map.
func (v voice) Columns() []string {
	return strings.Split(v.Say(
		"Tool|Verdict|Declares|What it did|Third-party text|The person confirms",
		"Ferramenta|Veredito|Declara|O que fez|Texto de terceiro|A pessoa confirma"), "|")
}

// Where is a place as editors open it, or "" for no place.
func (voice) Where(place record.Place) string {
	if place.Path == "" {
		return ""
	}
	return record.Inert(fmt.Sprintf("%s:%d:%d", place.Path, place.Line, place.Column))
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// splitFix parts a fix into its prose and the lines of config that may follow.
func splitFix(fix string) (prose, config string) {
	prose, config, _ = strings.Cut(fix, "\n")
	return prose, strings.Trim(config, "\n")
}

// span is a run of prose or of code.
type span struct {
	Text string
	Code bool
}

// spans cuts our own prose at its backticks. Text with an odd one out stays whole.
func spans(text string) []span {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []span{{Text: text}}
	}
	cut := make([]span, len(parts))
	for i, part := range parts {
		cut[i] = span{Text: part, Code: i%2 == 1}
	}
	return cut
}
