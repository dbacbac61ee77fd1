package render

import (
	"bufio"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Style says what a terminal can show. The zero value suits a pipe or a log.
type Style struct {
	Color bool
	// Width is where prose is wrapped, or zero for nowhere.
	Width int
}

// StyleOf returns the style for w: colour and wrapping only on a terminal, and no colour under NO_COLOR.
func StyleOf(w io.Writer) Style {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return Style{}
	}
	columns, _, _ := term.GetSize(int(file.Fd()))
	return Style{Color: os.Getenv("NO_COLOR") == "", Width: min(columns, 120)}
}

// ink is the parameter of an ANSI colour sequence.
type ink string

const (
	plain  ink = ""
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	blue   ink = "1;34"
	cyan   ink = "36"
)

// piece is text in one colour.
type piece struct {
	ink  ink
	text string
}

// printer writes lines. Every line of terminal output passes through it, and so through record.Inert.
type printer struct {
	voice
	out   *bufio.Writer
	style Style
}

func newPrinter(w io.Writer, lang options.Lang, style Style) *printer {
	return &printer{voice: voice(lang), out: bufio.NewWriter(w), style: style}
}

// line writes one line. An error of the writer is kept for done.
func (p *printer) line(pieces ...piece) {
	var whole, painted strings.Builder
	for _, part := range pieces {
		text := record.Inert(part.text)
		whole.WriteString(text)
		if part.ink != plain && text != "" {
			text = "\x1b[" + string(part.ink) + "m" + text + "\x1b[0m"
		}
		painted.WriteString(text)
	}
	// Pieces that are inert apart may still form a workflow command together.
	text := record.Inert(whole.String())
	if p.style.Color && text == whole.String() {
		text = painted.String()
	}
	_, _ = p.out.WriteString(strings.TrimRight(text, " ") + "\n")
}

func (p *printer) text(text string) { p.line(piece{plain, text}) }

// labelled writes prose after a label, with later lines under its first. Only the first line is wrapped: the rest are config.
func (p *printer) labelled(label piece, text string) {
	margin := strings.Repeat(" ", cells(label.text))
	prose, config := splitFix(text)
	for _, part := range wrap(prose, p.style.Width-len(margin)) {
		p.line(label, piece{plain, part})
		label = piece{plain, margin}
	}
	for part := range strings.Lines(config) {
		p.line(label, piece{cyan, strings.TrimSuffix(part, "\n")})
	}
}

func (p *printer) done() error { return p.out.Flush() }

// wrap breaks text at spaces. A width too narrow to read leaves it whole.
func wrap(text string, width int) []string {
	if width < 30 || cells(text) <= width {
		return []string{text}
	}
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && cells(line)+1+cells(word) > width {
			lines, line = append(lines, line), ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return append(lines, line)
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-cells(text), 0))
}

// Failure writes why a run broke off. The message may quote a page or a command, so it is made inert.
func Failure(w io.Writer, cause error, style Style) error {
	p := newPrinter(w, options.English, style)
	label := piece{red, "webmcp-check: "}
	for line := range strings.Lines(cause.Error()) {
		p.line(label, piece{plain, line})
		label = piece{}
	}
	return p.done()
}
