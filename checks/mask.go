package checks

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/org/webmcp-check/checks/internal/secrets"
	"github.com/org/webmcp-check/checks/record"
)

// mask blacks out the texts in the record's screenshots that hold a secret.
func mask(site *record.Site, hidden []string) {
	for _, tool := range site.Tools {
		for index := range tool.Trials {
			shots := &tool.Trials[index].Pictures
			boxes := map[int][]image.Rectangle{}
			for _, text := range shots.Texts {
				if secrets.RedactText(text.Text, hidden, site.Canaries...) != text.Text {
					boxes[text.Shot] = append(boxes[text.Shot], text.Box)
				}
			}
			for shot, own := range boxes {
				*shots.All()[shot] = blackOut(*shots.All()[shot], own)
			}
			shots.Texts = nil
		}
	}
}

// blackOut returns nil for a picture that it cannot paint on.
func blackOut(picture []byte, boxes []image.Rectangle) []byte {
	decoded, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Bounds(), decoded, image.Point{}, draw.Src)
	for _, box := range boxes {
		draw.Draw(canvas, box.Inset(-1), image.Black, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	if jpeg.Encode(&out, canvas, nil) != nil {
		return nil
	}
	return out.Bytes()
}
