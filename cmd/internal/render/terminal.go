package render

import (
	"fmt"
	"io"
	"slices"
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
	p.toolsAndRemarks(report)
	p.differences(report)

	p.line(piece{faint, "-- "}, piece{plain, p.verified(report)})
	if unsettled := p.unsettled(report); unsettled != "" {
		p.line(piece{faint, "-- "}, piece{yellow, unsettled})
	}
	if report.Compared {
		p.labelled(piece{faint, "-- "}, p.NextStep(report))
	}
	for _, notice := range p.notices(report.Notices) {
		p.labelled(piece{faint, "-- "}, notice)
	}
	if others := p.others(report); others != "" {
		p.line(piece{faint, "-- "}, piece{yellow, others})
	}
	p.line(piece{looks[overall(report)].ink, p.Say("RESULT: ", "RESULTADO: ") + p.failures(report)})
	return p.done()
}

// toolsAndRemarks writes each tool with its own findings, then those of single pages, then what holds for many.
func (p *printer) toolsAndRemarks(report *rules.Report) {
	own := map[int][]remark{}
	var shared []remark
	for _, r := range remarks(report) {
		switch {
		// Whoever names a tool is at work on it, and wants its known findings too.
		case r[0].Known && len(report.Only) == 0:
		case r.shared():
			shared = append(shared, r)
		default:
			own[r[0].Tool] = append(own[r[0].Tool], r)
		}
	}
	reasons := sharedReasons(report, shared)
	names := map[string]int{}
	for i := range report.Tools {
		names[report.Tools[i].Name]++
	}
	for i := range report.Tools {
		tool := &report.Tools[i]
		page := ""
		if names[tool.Name] > 1 {
			page = " (" + tool.Page + ")"
		}
		for _, finding := range reasons[i] {
			p.tagged(p.findingTag(finding), tool.Name, finding.Message+page)
		}
		if reasons[i] == nil && !slices.ContainsFunc(own[i], func(r remark) bool { return givesVerdict(r[0], tool) }) {
			look := looks[tool.Verdict]
			p.tagged(piece{look.ink, p.in(look.tag)}, tool.Name, p.reasonFor(report, tool)+page)
		}
		for _, r := range own[i] {
			p.remark(r)
		}
	}
	for _, r := range slices.Concat(own[-1], worstFirst(shared)) {
		p.remark(r)
	}
}

// givesVerdict reports whether a finding's line can stand for its tool's own.
func givesVerdict(finding *rules.Finding, tool *rules.Outcome) bool {
	if finding.Known {
		return finding.Level == rules.Error && tool.Verdict == rules.Accepted
	}
	return finding.Level == rules.Error || finding.Level == rules.Warning && finding.Explains(tool.Verdict)
}

// sharedReasons lists, by tool, the findings that give its verdict and whose details are written once for many.
func sharedReasons(report *rules.Report, shared []remark) map[int][]*rules.Finding {
	reasons := map[int][]*rules.Finding{}
	for _, finding := range slices.Concat(shared...) {
		if finding.Tool >= 0 && givesVerdict(finding, &report.Tools[finding.Tool]) {
			reasons[finding.Tool] = append(reasons[finding.Tool], finding)
		}
	}
	return reasons
}

func (p *printer) tagged(tag piece, subject, message string) {
	tag.text = pad(tag.text+" ", len(indent))
	p.line(tag, piece{bold, subject}, piece{plain, ": " + message})
}

func (p *printer) findingTag(f *rules.Finding) piece {
	if f.Known {
		return piece{looks[rules.Accepted].ink, p.Tag(f)}
	}
	return piece{levelInk(f.Level), p.Tag(f)}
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

// remark writes a finding. For many tools or pages it names them all, and shows the place of the first.
func (p *printer) remark(r remark) {
	first := r[0]
	p.tagged(p.findingTag(first), p.subjectOf(r), first.Message)
	if r.shared() {
		p.labelled(piece{plain, indent}, r.subjects())
	}
	where := p.Where(first.Place)
	if where != "" {
		where += "  "
	}
	p.line(piece{plain, indent}, piece{cyan, where}, piece{faint, "[" + first.Rule + "]"})
	p.frame(first.Place, levelInk(first.Level))

	seen, fix := p.Say("seen: ", "visto: "), p.Say("fix: ", "correção: ")
	width := max(cells(seen), cells(fix))
	for _, line := range p.evidence(r) {
		p.labelled(piece{bold, indent + pad(seen, width)}, line)
		seen = ""
	}
	if remedy := p.fixOf(r); remedy != "" {
		p.labelled(piece{bold, indent + pad(fix, width)}, remedy)
	}
}

// evidence is what was seen: once when it is the same for all, and otherwise after the names that it holds for.
func (p *printer) evidence(r remark) []string {
	var lines []string
	parts := r.byEvidence()
	for i, part := range parts {
		switch {
		case i == evidenceShown:
			return append(lines, fmt.Sprintf(
				p.Say("and %d more, which --html and --json show", "e mais %d, que --html e --json mostram"), len(parts)-i))
		case part[0].Observed == "":
		case len(parts) == 1:
			lines = append(lines, part[0].Observed)
		default:
			lines = append(lines, part.subjects()+": "+part[0].Observed)
		}
	}
	return lines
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
