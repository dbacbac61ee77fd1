package browser

import (
	"context"
	"image"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// Screenshot returns a JPEG of the window with the texts in it, or nothing if there is none to be had.
func (t *Tab) Screenshot(ctx context.Context) (jpeg []byte, texts []record.ShownText) {
	ctx, cancel := context.WithTimeout(ctx, SpinLimit)
	defer cancel()
	for _, r := range t.ownDocuments() {
		var boxes []struct {
			Text                string
			X, Y, Width, Height float64
		}
		// A picture whose texts are not known could show a secret.
		if t.ask(ctx, r, &boxes, "boxes") != nil {
			return nil, nil
		}
		for _, b := range boxes {
			texts = append(texts, record.ShownText{Text: b.Text, Box: image.Rect(int(b.X), int(b.Y), int(b.X+b.Width)+1, int(b.Y+b.Height)+1)})
		}
	}
	quality := 60
	var shot proto.PageCaptureScreenshotResult
	_ = t.browser.call(ctx, t.main, proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: &quality, OptimizeForSpeed: true}, &shot)
	return shot.Data, texts
}
