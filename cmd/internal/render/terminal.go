package render

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// indent is the width of a line's tag, as "FALHA ".
const indent = "      "

// Terminal writes the report for a person: a line per tool or finding, and the result on the last line.
func Terminal(w io.Writer, report *rules.Report, style Style) error {
	p := newPrinter(w, report.Lang, style)
	p.line(piece{faint, "== " + p.runHeader(report)})
	byTool := map[int][]*rules.Finding{}
	for i := range report.Findings {
		finding := &report.Findings[i]
		byTool[finding.Tool] = append(byTool[finding.Tool], finding)
	}
	names := map[string]int{}
	for i := range report.Tools {
		names[report.Tools[i].Name]++
	}
	for i := range report.Tools {
		tool := report.Tools[i]
		if names[tool.Name] > 1 {
			tool.Summary += " (" + tool.Page + ")"
		}
		p.outcome(&tool, len(byTool[i]) > 0)
		for _, finding := range byTool[i] {
			p.finding(finding)
		}
	}
	for _, finding := range byTool[-1] {
		p.finding(finding)
	}

	p.line(piece{faint, "-- "}, piece{plain, p.verified(report)})
	for _, notice := range report.Notices {
		p.labelled(piece{faint, "-- "}, notice)
	}
	if others := p.others(report); others != "" {
		p.line(piece{faint, "-- "}, piece{yellow, others})
	}
	result := piece{green, p.Say("RESULT: ", "RESULTADO: ") + p.failures(report)}
	if report.Count(rules.Error) > 0 {
		result.ink = red
	}
	p.line(result)
	return p.done()
}

// outcome writes a tool's own line, unless its findings speak for it.
func (p *printer) outcome(tool *rules.Outcome, hasFindings bool) {
	summary := cmp.Or(tool.Summary, p.Verdict(tool.Verdict))
	switch {
	case tool.Verdict == rules.Passed:
		p.tagged(piece{green, "ok"}, tool.Name, summary)
	case tool.Verdict == rules.Skipped:
		p.tagged(piece{faint, p.Say("skip", "pulou")}, tool.Name, summary)
	// A failure that stands on the same line as a namesake's has been written once already.
	case !hasFindings && tool.Verdict != rules.Failed:
		p.tagged(piece{yellow, "?"}, tool.Name, summary)
	}
}

func (p *printer) tagged(tag piece, subject, message string) {
	tag.text = pad(tag.text, len(indent))
	p.line(tag, piece{bold, subject}, piece{plain, ": " + message})
}

func levelInk(level rules.Level) ink {
	switch level {
	case rules.Error:
		return red
	case rules.Warning:
		return yellow
	}
	return blue
}

func (p *printer) finding(finding *rules.Finding) {
	color := levelInk(finding.Level)
	p.tagged(piece{color, p.Level(finding.Level)}, finding.Subject, finding.Message)
	where := p.Where(finding.Place)
	if where != "" {
		where += "  "
	}
	p.line(piece{plain, indent}, piece{cyan, where}, piece{faint, "[" + finding.Rule + "]"})
	p.frame(finding.Place, color)

	seen, fix := p.Say("seen: ", "visto: "), p.Say("fix: ", "correção: ")
	width := max(cells(seen), cells(fix))
	if finding.Observed != "" {
		p.labelled(piece{bold, indent + pad(seen, width)}, finding.Observed)
	}
	if finding.Fix != "" {
		p.labelled(piece{bold, indent + pad(fix, width)}, finding.Fix)
	}
}

// frame writes a place's source line, with carets under its span.
func (p *printer) frame(place record.Place, color ink) {
	if strings.TrimSpace(place.Source) == "" {
		return
	}
	source, number := excerptOf(place), strconv.Itoa(place.Line)
	p.line(piece{faint, indent + number + " │ "}, piece{plain, source.Before + source.Marked + source.After})
	p.line(piece{faint, indent + pad("", len(number)) + " │ "}, piece{plain, pad("", cells(source.Before))},
		piece{color, strings.Repeat("^", max(cells(source.Marked), 1))})
}
