package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

// Exposure writes what the browser did in each case, and whether that is what the spec says.
func Exposure(w io.Writer, cases []checks.ExposureCase, browser string, lang options.Lang, style Style) error {
	p := newPrinter(w, lang, style)
	p.line(piece{faint, "== " + p.header(browser, false)})
	matching := 0
	for _, measured := range cases {
		tag, seen := piece{green, p.Say("matches ", "confere ")}, p.sighting(measured.Seen)
		if measured.Seen == measured.Expected {
			matching++
		} else {
			tag = piece{red, p.Say("DIFFERS ", "DIVERGE ")}
			seen += p.Say(" · the spec says: ", " · a spec diz: ") + p.sighting(measured.Expected)
		}
		p.line(tag, piece{bold, measured.Name + " "}, piece{plain, p.setUp(measured.Name) + " → " + seen})
	}
	total := piece{green, fmt.Sprintf(p.Say("%d/%d cases match the spec", "%d/%d casos conferem com a spec"), matching, len(cases))}
	if matching < len(cases) {
		total.ink = red
	}
	p.line(total)
	return p.done()
}

func (v voice) setUp(name string) string {
	return map[string]string{
		"0": v.Say("same-origin frame", "iframe da mesma origem"),
		"A": v.Say(`other origin, no allow="tools"`, `outra origem, sem allow="tools"`),
		"B": v.Say("allow, no exposedTo", "allow, sem exposedTo"),
		"C": v.Say("allow and exposedTo, no fromOrigins", "allow e exposedTo, sem fromOrigins"),
		"D": v.Say("allow, exposedTo and fromOrigins", "allow, exposedTo e fromOrigins"),
		"E": v.Say("the top sends Permissions-Policy: tools=()", "o topo envia Permissions-Policy: tools=()"),
		"F": v.Say("exposedTo names an insecure origin", "exposedTo com origem insegura"),
	}[name]
}

func (v voice) sighting(seen checks.Sighting) string {
	var parts []string
	if seen.TopError != "" {
		parts = append(parts, v.Say("top refused", "topo recusado")+" ("+seen.TopError+")")
	}
	if seen.FrameError != "" {
		parts = append(parts, v.Say("frame refused", "iframe recusado")+" ("+seen.FrameError+")")
	}
	switch {
	case seen.Visible && seen.FrameOrigin:
		parts = append(parts, v.Say("the top sees the tool, with the frame's origin", "o topo vê a ferramenta, com a origem do iframe"))
	case seen.Visible:
		parts = append(parts, v.Say("the top sees the tool", "o topo vê a ferramenta"))
	case seen.FrameError == "":
		parts = append(parts, v.Say("registered, and the top does not see it", "registrada, e o topo não a vê"))
	}
	return strings.Join(parts, "; ")
}
