package render

import (
	"bytes"
	_ "embed" // for the page's template and style
	"encoding/base64"
	"fmt"
	"html/template"
	"io"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

var (
	//go:embed report.html
	pageTemplate string
	//go:embed report.css
	pageStyle string
)

// page is what report.html shows.
type page struct {
	voice
	Report                             *rules.Report
	Style                              template.CSS
	Failed                             bool
	Failures, Others, Verified, Header string
	// Rows are the effects map, and Cards those of them that have more to show, worst first.
	Rows, Cards []*card
}

// card is a tool, or the site's pages, with its findings.
type card struct {
	ID string
	// Tool is nil on the card of the pages.
	Tool     *rules.Outcome
	Findings []findingView
	Shots    []shot
}

type findingView struct {
	*rules.Finding
	Source excerpt
	Remedy []span
	Config string
	Why    []span
}

type shot struct {
	Caption string
	Image   template.URL
}

// HTML writes the report as one page that needs no other file and runs no script.
func HTML(w io.Writer, report *rules.Report) error {
	view, err := template.New("report").Funcs(template.FuncMap{"spans": spans}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	v := voice(report.Lang)
	data := page{
		voice: v, Report: report, Style: template.CSS(pageStyle), Failed: report.Count(rules.Error) > 0,
		Failures: v.failures(report), Others: v.others(report), Verified: v.verified(report), Header: v.runHeader(report),
	}
	for i := range report.Tools {
		data.Rows = append(data.Rows, &card{ID: fmt.Sprint("tool-", i+1), Tool: &report.Tools[i], Shots: v.shots(report.Tools[i].Shots)})
	}
	pages := &card{ID: "pages"}
	for _, finding := range byLevel(report.Findings) {
		owner := pages
		if finding.Tool >= 0 {
			owner = data.Rows[finding.Tool]
		}
		if owner.Findings == nil {
			data.Cards = append(data.Cards, owner)
		}
		owner.Findings = append(owner.Findings, v.findingView(finding))
	}
	for _, row := range data.Rows {
		if row.Findings == nil && row.Shots != nil {
			data.Cards = append(data.Cards, row)
		}
	}
	return view.Execute(w, data)
}

// IsHTML reports whether data is a page that HTML wrote.
func IsHTML(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 512)], []byte(`<meta name="generator" content="`+product+`">`))
}

func (v voice) findingView(finding *rules.Finding) findingView {
	remedy, config := splitFix(finding.Fix)
	view := findingView{Finding: finding, Source: excerptOf(finding.Place), Remedy: spans(remedy), Config: config}
	if rule := rules.Get(finding.Rule); rule != nil {
		view.Why = spans(rule.Why.In(options.Lang(v)))
	}
	return view
}

func (v voice) shots(taken record.Shots) []shot {
	var shots []shot
	add := func(caption string, jpeg []byte) {
		if len(jpeg) > 0 {
			shots = append(shots, shot{caption, template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg))})
		}
	}
	add(v.Say("Before the call", "Antes da chamada"), taken.Before)
	add(v.Say("The question", "A pergunta"), taken.Question)
	add(v.Say("After the call", "Depois da chamada"), taken.After)
	return shots
}
