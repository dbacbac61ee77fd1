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
	Report  *rules.Report
	Style   template.CSS
	Overall rules.Verdict

	Failures, Unsettled, Others, Verified, Header string
	// Folded heads the Notices when they are too many to stand open.
	Notices []string
	Folded  string
	// Rows are the effects map, and Cards what has more to show, worst first.
	Rows, Cards []*card
}

// card is a tool with its findings, the site's pages with theirs, or one remark that holds for many.
type card struct {
	ID string
	// Tool is set on a tool's card, and Title on that of the pages.
	Tool     *rules.Outcome
	Title    string
	Findings []findingView
	Shots    []shot
	// Shared are the remarks on this tool that have a card of their own.
	Shared []*card
}

// Link is the id of the card that says most about a tool, or "".
func (c *card) Link() string {
	switch {
	case c.Findings != nil || c.Shots != nil:
		return c.ID
	case c.Shared != nil:
		return c.Shared[0].ID
	}
	return ""
}

type findingView struct {
	*rules.Finding
	// Members are the findings of a remark that holds for many. Seen is empty when each has its own evidence.
	Members                remark
	Whom, Seen, StepsLabel string
	Source                 excerpt
	Remedy                 []span
	Config                 string
	Why                    []span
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
	notices := v.notices(report.Notices)
	data := page{
		voice: v, Report: report, Style: template.CSS(pageStyle), Overall: overall(report),
		Failures: v.failures(report), Unsettled: v.unsettled(report), Others: v.others(report),
		Verified: v.verified(report), Header: v.runHeader(report), Notices: notices, Folded: v.foldedNotices(notices),
	}
	for i := range report.Tools {
		tool := &report.Tools[i]
		data.Rows = append(data.Rows, &card{ID: fmt.Sprint("tool-", i+1), Tool: tool, Shots: v.shots(tool.Shots)})
	}
	data.deal(worstFirst(remarks(report)))
	return view.Execute(w, data)
}

// deal gives each remark to its card, and orders the cards by their first remark.
func (data *page) deal(all []remark) {
	pages := &card{ID: "pages", Title: data.Say("Pages", "Páginas")}
	for i, r := range all {
		owner := pages
		switch {
		case r.shared():
			owner = &card{ID: fmt.Sprint("remark-", i+1)}
			for _, finding := range r {
				if finding.Tool >= 0 {
					data.Rows[finding.Tool].Shared = append(data.Rows[finding.Tool].Shared, owner)
				}
			}
		case r[0].Tool >= 0:
			owner = data.Rows[r[0].Tool]
		}
		if owner.Findings == nil {
			data.Cards = append(data.Cards, owner)
		}
		owner.Findings = append(owner.Findings, data.findingView(r))
	}
	for _, row := range data.Rows {
		if row.Findings == nil && row.Shots != nil {
			data.Cards = append(data.Cards, row)
		}
	}
}

// IsHTML reports whether data is a page that HTML wrote.
func IsHTML(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 512)], []byte(`<meta name="generator" content="`+product+`">`))
}

func (v voice) findingView(r remark) findingView {
	finding := r[0]
	remedy, config := splitFix(v.fixOf(r))
	view := findingView{
		Finding: finding, Whom: v.subjectOf(r), Seen: r.commonEvidence(), StepsLabel: v.stepsOf(r),
		Source: excerptOf(finding.Place), Remedy: spans(remedy), Config: config,
	}
	if r.shared() {
		view.Members = r
	}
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
