package render

import (
	"bytes"
	_ "embed" // for the page's template and style
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"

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
	// Tools are in the report's order, and Rows in that of the effects map.
	Tools, Rows []*card
	// Failed and Undecided stand above the effects map, and Rest below it. Each has its worst cards first.
	Failed, Undecided, Rest group
}

// group is cards under a heading.
type group struct {
	voice
	Heading string
	Cards   []*card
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
	// dealt is set once it is in a group.
	dealt bool
}

// Link is the id of the card that says most about a tool, or "".
func (c *card) Link() string {
	switch {
	case c.dealt:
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

// Class gives a finding its colour.
func (f findingView) Class() string {
	if f.Known {
		return string(rules.Accepted)
	}
	return string(f.Level)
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
		data.Tools = append(data.Tools, &card{ID: fmt.Sprint("tool-", i+1), Tool: tool, Shots: v.shots(tool.Shots)})
	}
	for _, index := range mapOrder(report) {
		data.Rows = append(data.Rows, data.Tools[index])
	}
	data.deal()
	return view.Execute(w, data)
}

// deal gives each remark to its card, and each card to the group of its most urgent remark.
func (data *page) deal() {
	data.Failed, data.Undecided = group{data.voice, data.heading(failure), nil}, group{data.voice, data.heading(doubt), nil}
	data.Rest = group{data.voice, data.Say("Other findings and evidence", "Outros achados e evidências"), nil}
	all, count := byUrgency(data.Report), 0
	for u, into := range []*group{failure: &data.Failed, doubt: &data.Undecided, advice: &data.Rest, known: &data.Rest} {
		pages := &card{ID: fmt.Sprint("pages-", u), Title: data.Say("Pages", "Páginas")}
		for _, r := range all[urgency(u)] {
			count++
			owner := pages
			switch {
			case r.shared():
				owner = &card{ID: fmt.Sprint("remark-", count)}
				for _, finding := range r {
					if finding.Tool >= 0 {
						data.Tools[finding.Tool].Shared = append(data.Tools[finding.Tool].Shared, owner)
					}
				}
			case r[0].Tool >= 0:
				owner = data.Tools[r[0].Tool]
			}
			into.take(owner)
			owner.Findings = append(owner.Findings, data.findingView(r))
		}
		if urgency(u) == doubt {
			quiet := unexplained(data.Report)
			for _, row := range data.Rows {
				if slices.Contains(quiet, row.Tool) {
					into.take(row)
				}
			}
		}
	}
	for _, row := range data.Rows {
		if row.Shots != nil {
			data.Rest.take(row)
		}
	}
}

// take adds a card that is in no group yet.
func (g *group) take(c *card) {
	if !c.dealt {
		c.dealt, g.Cards = true, append(g.Cards, c)
	}
}

// LinkTo is the id of the card that says most about the tool of a difference, or "".
func (data page) LinkTo(d rules.Difference) string {
	if d.Tool < 0 {
		return ""
	}
	return data.Tools[d.Tool].Link()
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
