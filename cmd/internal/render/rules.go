package render

import (
	"io"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// Rules writes a line for each rule: its id, level and title.
func Rules(w io.Writer, lang options.Lang, style Style) error {
	p := newPrinter(w, lang, style)
	var rows [][]piece
	for _, rule := range rules.All() {
		rows = append(rows, []piece{{bold, rule.ID}, {levelInk(rule.Level), string(rule.Level)}, {plain, rule.Title.In(lang)}})
	}
	p.table(rows)
	return p.done()
}

// Rule explains one rule.
func Rule(w io.Writer, rule *rules.Rule, lang options.Lang, style Style) error {
	p := newPrinter(w, lang, style)
	p.line(piece{bold, rule.ID}, piece{levelInk(rule.Level), " (" + string(rule.Level) + ")"}, piece{plain, ": " + rule.Title.In(lang)})
	p.text("")
	for line := range strings.Lines(rule.Help(lang)) {
		if line = strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, " ") {
			p.line(piece{cyan, line})
		} else {
			p.labelled(piece{}, line)
		}
	}
	return p.done()
}
