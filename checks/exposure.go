package checks

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/site"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/kit"
)

// ExposureCase is one set-up of a top page and a frame, with what the spec says of it and what the browser did.
type ExposureCase struct {
	Name           string
	Expected, Seen Sighting
}

// Sighting is what became of the tools in one ExposureCase.
type Sighting struct {
	// TopError and FrameError name the errors with which the browser refused each document's tool.
	TopError, FrameError string
	// Visible is set when the top page sees the frame's tool, and FrameOrigin when it sees it under another origin, the frame's.
	Visible, FrameOrigin bool
}

// specified lists the cases of kit/exposicao with what the spec says of each.
func specified() []ExposureCase {
	const notAllowed = "NotAllowedError"
	return []ExposureCase{
		{Name: "0", Expected: Sighting{Visible: true}},
		{Name: "A", Expected: Sighting{FrameError: notAllowed}},
		{Name: "B"},
		{Name: "C"},
		{Name: "D", Expected: Sighting{Visible: true, FrameOrigin: true}},
		{Name: "E", Expected: Sighting{TopError: notAllowed, FrameError: notAllowed}},
		{Name: "F", Expected: Sighting{FrameError: "SecurityError"}},
	}
}

// Exposure measures who can see a frame's tools, and returns the cases with the browser's version.
func Exposure(ctx context.Context, opts options.Options) ([]ExposureCase, string, error) {
	ctx, cancel := bounded(ctx, &opts)
	defer cancel()
	files, err := fs.Sub(kit.Files, "exposicao")
	if err != nil {
		return nil, "", err
	}
	var origins [2]*url.URL
	for index := range origins {
		s, err := site.OpenFS(files)
		if err != nil {
			return nil, "", err
		}
		defer s.Close()
		origins[index] = s.URL
	}
	b, err := launch(ctx, &opts)
	if err != nil {
		return nil, "", err
	}
	defer b.Close()
	b.Guard(wire.NewPolicy(wire.Config{
		Entry: origins[0].String(), Trusted: []string{origins[1].String()}, OwnServer: true, IsPage: func(string) bool { return true },
	}))
	tab, err := b.NewTab(ctx, browser.Setup{})
	if err != nil {
		return nil, "", err
	}
	cases := specified()
	for index := range cases {
		if cases[index].Seen, err = measure(ctx, tab, cases[index].Name, *origins[0], "http://"+origins[1].Host); err != nil {
			return nil, "", fmt.Errorf("case %s could not be measured: %w", cases[index].Name, err)
		}
	}
	return cases, b.Version, nil
}

func measure(ctx context.Context, tab *browser.Tab, name string, top url.URL, frame string) (Sighting, error) {
	top.RawQuery = url.Values{"caso": {name}, "filho": {frame}}.Encode()
	if name == "E" {
		// The kit's header file gives this page tools=().
		top.Path = "/bloqueada.html"
	}
	if err := tab.Load(ctx, browser.Visit{URL: top.String()}); err != nil {
		return Sighting{}, err
	}
	var seen struct {
		TopError   string `json:"topo"`
		FrameError string `json:"quadro"`
		Visible    bool   `json:"visto"`
		Origin     string `json:"origem"`
	}
	err := tab.Evaluate(ctx, "medicao", &seen)
	return Sighting{seen.TopError, seen.FrameError, seen.Visible, seen.Origin == frame}, err
}
