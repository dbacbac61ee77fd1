package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

const (
	// markdownLimit stays under the 1 MiB past which GitHub drops a job summary, with room for what the action adds.
	markdownLimit = 1_000_000
	// closingRoom is kept free for headings and for the lines that say what was left out.
	closingRoom = 1_000
)

// Link returns the URL of a place that has a file.
type Link func(record.Place) string

// Markdown writes the report as a job summary. What needs a person stands open: what changed, the failures and the
// undecided tools. The rest is folded. edit and link may be nil.
// A report that GitHub would refuse for its size is cut between entries, and says how many are left out.
func Markdown(w io.Writer, report *rules.Report, edit *BaselineEdit, link Link) error {
	m := markdown{voice: voice(report.Lang), link: link}
	var out strings.Builder
	fmt.Fprintf(&out, "## %s webmcp-check: %s\n\n", looks[overall(report)].icon,
		joined(", ", m.failures(report), m.others(report), m.unsettled(report)))
	fmt.Fprintf(&out, "%s · %s · %s\n\n", escape(report.Site), m.verified(report), escape(m.runHeader(report)))
	m.edit(&out, report, edit)
	m.differences(&out, report)

	all, quiet := byUrgency(report), unexplained(report)
	if len(all[failure]) > 0 {
		fmt.Fprintf(&out, "### %s\n\n", m.heading(failure))
		m.remarks(&out, markdownLimit/2, all[failure])
	}
	if len(all[doubt])+len(quiet) > 0 {
		fmt.Fprintf(&out, "### %s\n\n", m.heading(doubt))
		m.remarks(&out, markdownLimit*6/10, all[doubt])
		m.fill(&out, markdownLimit*7/10, len(quiet), func(i int) string {
			return fmt.Sprintf("- %s: %s\n", m.linked(escape(quiet[i].Name), quiet[i].Place), escape(m.reasonFor(report, quiet[i])))
		})
		out.WriteString("\n")
	}
	m.noticeList(&out, m.notices(report.Notices))

	order := mapOrder(report)
	fold(&out, m.Say("Effects map", "Mapa de efeitos"), len(order), func() {
		columns := m.Columns()
		fmt.Fprintf(&out, "| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
		m.fill(&out, markdownLimit*9/10, len(order), func(i int) string { return m.row(&report.Tools[order[i]]) })
	})
	for _, u := range []urgency{advice, known} {
		fold(&out, m.heading(u), len(slices.Concat(all[u]...)), func() { m.remarks(&out, markdownLimit, all[u]) })
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// fold puts what write adds behind a heading that counts it. With a count of zero it adds nothing.
func fold(out *strings.Builder, heading string, count int, write func()) {
	if count > 0 {
		fmt.Fprintf(out, "<details><summary><b>%s (%d)</b></summary>\n\n", heading, count)
		write()
		out.WriteString("\n</details>\n\n")
	}
}

type markdown struct {
	voice
	link Link
}

// fill adds entries for as long as the whole stays within limit.
func (m markdown) fill(out *strings.Builder, limit, count int, entry func(int) string) {
	for i := range count {
		text := entry(i)
		if out.Len()+len(text) > limit-closingRoom {
			fmt.Fprintf(out, m.Say("\n_%d more do not fit here; see the step's log._\n\n",
				"\n_Mais %d não cabem aqui; veja o log do passo._\n\n"), count-i)
			return
		}
		out.WriteString(text)
	}
}

func (m markdown) remarks(out *strings.Builder, limit int, all []remark) {
	m.fill(out, limit, len(all), func(i int) string { return m.remark(all[i]) })
}

func (m markdown) noticeList(out *strings.Builder, notices []string) {
	heading := m.foldedNotices(notices)
	if heading == "" {
		m.fill(out, markdownLimit*8/10, len(notices), func(i int) string { return "> " + prose(notices[i]) + "\n\n" })
		return
	}
	fmt.Fprintf(out, "<details><summary>%s</summary>\n\n", heading)
	m.fill(out, markdownLimit*8/10, len(notices), func(i int) string { return "- " + prose(notices[i]) + "\n" })
	out.WriteString("\n</details>\n\n")
}

func (m markdown) row(tool *rules.Outcome) string {
	cell := func(text string) string { return cmp.Or(escape(text), "—") }
	return "| " + strings.Join([]string{
		m.linked(cell(tool.Name), tool.Place), looks[tool.Verdict].icon + " " + m.Verdict(tool.Verdict),
		cell(strings.Join(tool.Declares, ", ")), cell(m.Did(tool)), cell(tool.ThirdParty), cell(tool.Confirms),
	}, " | ") + " |\n"
}

// members names a remark's tools or pages, each linked to its line, in one paragraph or else by their evidence.
func (m markdown) members(r remark) string {
	var out strings.Builder
	parts := r.byEvidence()
	for _, part := range parts {
		names := make([]string, len(part))
		for i, finding := range part {
			names[i] = m.linked(escape(finding.Subject), finding.Place)
		}
		if len(parts) == 1 {
			return strings.Join(names, ", ") + " · "
		}
		out.WriteString("- " + joined(": ", strings.Join(names, ", "), escape(part[0].Observed)) + "\n")
	}
	return out.String() + "\n"
}

func (m markdown) remark(r remark) string {
	var out strings.Builder
	finding := r[0]
	fmt.Fprintf(&out, "#### %s %s: %s\n\n", m.Tag(finding), escape(m.subjectOf(r)), escape(finding.Message))
	if r.shared() {
		out.WriteString(m.members(r))
	} else if where := m.Where(finding.Place); where != "" {
		out.WriteString(m.linked(escape(where), finding.Place) + " · ")
	}
	out.WriteString("`" + finding.Rule + "`\n\n")
	if seen := r.commonEvidence(); seen != "" {
		fmt.Fprintf(&out, "**%s** %s\n\n", m.Say("Seen:", "Visto:"), escape(seen))
	}
	fix, config := splitFix(m.fixOf(r))
	if fix != "" {
		fmt.Fprintf(&out, "**%s** %s\n\n", m.Say("Fix:", "Correção:"), prose(fix))
	}
	if config != "" {
		// An indented block, unlike a fence, cannot be closed from within.
		for line := range strings.SplitSeq(config, "\n") {
			out.WriteString("    " + record.Inert(line) + "\n")
		}
		out.WriteString("\n")
	}
	if len(finding.Steps) > 0 {
		fmt.Fprintf(&out, "<details><summary>%s</summary>\n\n", m.stepsOf(r))
		for i, step := range finding.Steps {
			fmt.Fprintf(&out, "%d. %s\n", i+1, escape(step))
		}
		out.WriteString("\n</details>\n\n")
	}
	return out.String()
}

func (m markdown) linked(label string, place record.Place) string {
	if m.link == nil || place.File == "" {
		return label
	}
	var target strings.Builder
	for _, b := range []byte(m.link(place)) {
		if b <= ' ' || strings.IndexByte(`()<>|\`+"`", b) >= 0 {
			fmt.Fprintf(&target, "%%%02X", b)
		} else {
			target.WriteByte(b)
		}
	}
	return "[" + label + "](" + target.String() + ")"
}

// escape makes text show as itself: no markup, link, mention or end of a table's cell.
// It leaves alone what is harmless where it stands, so that names and paths can be searched for in the raw file.
func escape(text string) string {
	text = strings.TrimSpace(record.Inert(text))
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '@':
			// GitHub finds mentions and mail addresses after it has read escapes, but not across a comment.
			out.WriteString(`\@<!-- -->`)
		case isMarkup(r, text[:i], text[i:]):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isMarkup reports whether Markdown may act on r, the first character of rest.
func isMarkup(r rune, before, rest string) bool {
	switch r {
	case '_':
		last, _ := utf8.DecodeLastRuneInString(before)
		return !unicode.IsLetter(last) && !unicode.IsDigit(last)
	case ':':
		return strings.HasPrefix(rest, ":/")
	case '.', ')':
		return strings.Trim(before, "0123456789") == "" || strings.EqualFold(before[max(len(before)-3, 0):], "www")
	case '-', '+', '>':
		return before == ""
	}
	return strings.ContainsRune("\\`*[]#|~&$", r)
}

// prose is escape for our own sentences, whose backticks stay code.
func prose(text string) string {
	var out strings.Builder
	for _, part := range spans(record.Inert(text)) {
		switch {
		case part.Code && strings.TrimSpace(part.Text) != "":
			out.WriteString("`" + part.Text + "`")
		case part.Code || part.Text == "":
			out.WriteString(" ")
		default:
			trimmed := strings.TrimSpace(part.Text)
			out.WriteString(strings.Replace(part.Text, trimmed, escape(trimmed), 1))
		}
	}
	return strings.TrimSpace(out.String())
}
