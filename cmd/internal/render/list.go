package render

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// List writes a site's tools by name, each with its hints, origin and place, and then their number.
func List(w io.Writer, site *record.Site, lang options.Lang, style Style) error {
	p := newPrinter(w, lang, style)
	p.siteHeader(site)
	var rows [][]piece
	registered := 0
	for i := range site.Tools {
		tool := &site.Tools[i]
		hints := piece{plain, cmp.Or(strings.Join(rules.Declares(tool), ", "), p.Say("no hints", "sem hints"))}
		switch {
		case tool.Refusal != nil:
			hints = piece{red, p.Say("refused: ", "recusada: ") + record.Quote(tool.Refusal.Name)}
		case tool.Uncalled == record.Unreached:
			hints = piece{faint, p.Say("in the sources only", "só no código")}
		case tool.Uncalled == record.Misplaced:
			hints = piece{red, p.Say("not on a form", "fora de um formulário")}
		default:
			registered++
		}
		rows = append(rows, []piece{{bold, record.Quote(tool.Name)}, hints, {faint, record.Quote(tool.Origin)}, {cyan, p.Where(tool.Place)}})
	}
	slices.SortStableFunc(rows, func(a, b []piece) int { return cmp.Compare(a[0].text, b[0].text) })
	p.table(rows)
	for _, limit := range site.Limits {
		p.text("-- " + rules.Notice(limit, lang))
	}
	p.text(p.count(registered, "tool registered|tools registered", "ferramenta registrada|ferramentas registradas"))
	return p.done()
}

func (p *printer) siteHeader(site *record.Site) {
	standIn := slices.ContainsFunc(site.Tools, func(tool record.Tool) bool { return tool.Legacy })
	p.line(piece{faint, "== " + p.header(site.Browser, standIn)})
}

// table writes rows of equal length in aligned columns.
func (p *printer) table(rows [][]piece) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], cells(cell.text))
		}
	}
	for _, row := range rows {
		for i := range len(row) - 1 {
			row[i].text = pad(row[i].text, widths[i]+2)
		}
		p.line(row...)
	}
}
