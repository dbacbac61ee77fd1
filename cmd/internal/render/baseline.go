package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// differenceLook is how a kind of difference is shown. Those that fail a run look like a failure.
type differenceLook struct {
	name rules.Text
	like rules.Verdict
}

var differenceLooks = map[rules.DifferenceKind]differenceLook{
	rules.Weakened:   {both("weakened", "enfraquecida"), rules.Failed},
	rules.Unreviewed: {both("unreviewed", "sem revisão"), rules.Failed},
	rules.Added:      {both("new", "nova"), rules.Accepted},
	rules.Changed:    {both("changed", "mudou"), rules.Accepted},
	rules.Removed:    {both("removed", "removida"), rules.Skipped},
}

// Kind names a kind of difference, and Tone is the verdict whose colour it takes.
func (v voice) Kind(kind rules.DifferenceKind) string { return v.in(differenceLooks[kind].name) }

func (voice) Tone(kind rules.DifferenceKind) rules.Verdict { return differenceLooks[kind].like }

// Details says on one line how a tool or page differs.
func (voice) Details(d rules.Difference) string { return strings.Join(d.Details(), "; ") }

// WhatChanged heads the differences from the baseline, and NextStep follows them.
func (v voice) WhatChanged() string { return v.Say("What changed", "O que mudou") }

func (v voice) NextStep(report *rules.Report) string {
	if len(report.Differences) == 0 {
		return v.Say("Nothing differs from the baseline.", "Nada difere da baseline.")
	}
	return v.Say("If this is meant, run `webmcp-check baseline` and commit the file.",
		"Se isto é de propósito, rode `webmcp-check baseline` e faça commit do arquivo.")
}

// differences stand last on a terminal, where the eye falls first.
func (p *printer) differences(report *rules.Report) {
	if len(report.Differences) == 0 {
		return
	}
	p.line(piece{faint, "== " + p.WhatChanged()})
	for _, d := range report.Differences {
		p.line(piece{plain, indent}, piece{bold, d.Subject}, piece{looks[p.Tone(d.Kind)].ink, " (" + p.Kind(d.Kind) + ")"},
			piece{plain, ": " + p.Details(d)})
	}
}

// BaselineWritten says what the baseline that a run wrote to file holds.
func BaselineWritten(w io.Writer, report *rules.Report, file string, style Style) error {
	p := newPrinter(w, report.Lang, style)
	p.line()
	p.line(piece{bold, fmt.Sprintf(p.Say("Wrote %s: %s.", "Gravado %s: %s."), file, p.holdings(&report.Baseline))})
	p.text(p.Say("Commit it. What it lists no longer fails a run.", "Faça commit dele. O que ele lista não reprova mais uma execução."))
	return p.done()
}

func (v voice) holdings(baseline *options.Baseline) string {
	findings := 0
	for _, tool := range baseline.Tools {
		findings += len(tool.Findings)
	}
	for _, page := range baseline.Pages {
		findings += len(page.Findings)
	}
	return v.count(len(baseline.Tools), "tool|tools", "ferramenta|ferramentas") + ", " + v.knownFindings(findings)
}

func (v voice) knownFindings(n int) string {
	return v.count(n, "known finding|known findings", "achado conhecido|achados conhecidos")
}

// BaselineEdit is what a pull request does to the baseline.
type BaselineEdit struct {
	File string
	// Before is the base branch's and After the pull request's. Each is nil where there is none.
	Before, After *options.Baseline
	// Unread is why the base branch's could not be read, if it could not.
	Unread error
}

func (m markdown) differences(out *strings.Builder, report *rules.Report) {
	if len(report.Differences) > 0 {
		fmt.Fprintf(out, "### %s\n\n", m.WhatChanged())
		m.differenceList(out, report, report.Differences)
	}
	if report.Compared {
		out.WriteString(prose(m.NextStep(report)) + "\n\n")
	}
}

func (m markdown) differenceList(out *strings.Builder, report *rules.Report, all []rules.Difference) {
	m.fill(out, out.Len()+markdownLimit/10, len(all), func(i int) string {
		d := all[i]
		subject := escape(d.Subject)
		if d.Tool >= 0 {
			subject = m.linked(subject, report.Tools[d.Tool].Place)
		}
		kind := m.Kind(d.Kind)
		if m.Tone(d.Kind) == rules.Failed {
			kind = "**" + kind + "**"
		}
		return fmt.Sprintf("- %s (%s): %s\n", subject, kind, escape(m.Details(d)))
	})
	out.WriteString("\n")
}

// edit shows what merging accepts: a run agrees with a baseline that was written anew, whatever the tools have lost.
func (m markdown) edit(out *strings.Builder, report *rules.Report, edit *BaselineEdit) {
	if edit == nil {
		return
	}
	file := escape(edit.File)
	announce := func(heading, text string, args ...any) {
		fmt.Fprintf(out, "### ⚠️ %s\n\n%s\n\n", heading, fmt.Sprintf(text, args...))
	}
	switch {
	case edit.Unread != nil:
		announce(m.Say("This pull request may change the baseline", "Este pull request pode alterar a baseline"),
			m.Say("The base branch's could not be read (%s). Look for %s in the diff.", "Não foi possível ler a do branch base (%s). Procure %s no diff."),
			escape(edit.Unread.Error()), file)
	case edit.Before == nil && edit.After == nil:
	case edit.Before == nil:
		announce(m.Say("This pull request adds the baseline", "Este pull request cria a baseline"),
			m.Say("Merging it accepts what %s lists: %s.", "O merge aceita o que %s lista: %s."), file, m.holdings(edit.After))
	case edit.After == nil:
		announce(m.Say("This pull request removes the baseline", "Este pull request remove a baseline"),
			m.Say("Without %s, a tool that loses a safeguard may pass.", "Sem %s, uma ferramenta que perde uma proteção pode passar."), file)
	default:
		if all := rules.Compare(edit.Before, edit.After, report.Lang); len(all) > 0 {
			announce(m.Say("This pull request changes the baseline", "Este pull request altera a baseline"),
				m.Say("Merging it accepts these changes to %s:", "O merge aceita estas mudanças em %s:"), file)
			m.differenceList(out, report, all)
		}
	}
}
