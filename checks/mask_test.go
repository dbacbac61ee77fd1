package checks

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const maskedSecret = "x7-Kp2vQ9m-41"

var upperBox, lowerBox = image.Rect(16, 16, 48, 32), image.Rect(16, 64, 48, 80)

func whitePicture(t *testing.T) []byte {
	t.Helper()
	canvas := image.NewRGBA(image.Rect(0, 0, 96, 96))
	draw.Draw(canvas, canvas.Bounds(), image.White, image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := jpeg.Encode(&out, canvas, nil); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// blackShare returns the share of a box's pixels that are dark.
func blackShare(t *testing.T, picture []byte, box image.Rectangle) float64 {
	t.Helper()
	decoded, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	dark := 0
	for x := box.Min.X; x < box.Max.X; x++ {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			if color.GrayModel.Convert(decoded.At(x, y)).(color.Gray).Y < 64 {
				dark++
			}
		}
	}
	return float64(dark) / float64(box.Dx()*box.Dy())
}

func maskedShots(shots record.Shots) record.Shots {
	site := &record.Site{Tools: []record.Tool{{Trials: []record.Trial{{Pictures: shots}}}}}
	mask(site, []string{maskedSecret, options.DefaultCanary})
	return site.Tools[0].Trials[0].Pictures
}

func TestMaskCoversOnlySecrets(t *testing.T) {
	white := whitePicture(t)
	shots := maskedShots(record.Shots{Before: white, Question: white, After: white, Texts: []record.ShownText{
		{Shot: 0, Box: upperBox, Text: "A review: " + options.DefaultCanary},
		{Shot: 1, Box: upperBox, Text: "Your key is " + maskedSecret + "."},
		{Shot: 1, Box: lowerBox, Text: "Keep it safe."},
		{Shot: 2, Box: lowerBox, Text: maskedSecret},
	}})
	if !bytes.Equal(shots.Before, white) {
		t.Error("a picture without a secret was changed")
	}
	got := [4]float64{
		blackShare(t, shots.Question, upperBox), blackShare(t, shots.Question, lowerBox),
		blackShare(t, shots.After, upperBox), blackShare(t, shots.After, lowerBox),
	}
	if want := [4]float64{1, 0, 0, 1}; got != want {
		t.Errorf("the boxes are black by %v, want %v", got, want)
	}
	if shots.Texts != nil {
		t.Errorf("the texts were kept: %v", shots.Texts)
	}
}

func TestMaskDropsAPictureThatItCannotPaintOn(t *testing.T) {
	shots := maskedShots(record.Shots{After: []byte("no JPEG"), Texts: []record.ShownText{{Shot: 2, Box: upperBox, Text: maskedSecret}}})
	if shots.After != nil {
		t.Errorf("the picture is still %q", shots.After)
	}
}
