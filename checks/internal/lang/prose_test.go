package lang

import "testing"

func TestWordCount(t *testing.T) {
	for text, want := range map[string]int{"": 0, "★ - ★": 0, "It's well-made, 10/10": 3, "Лампа пришла поздно": 3, "届くのが遅い。": 3, "LED 台灯": 2} {
		if got := WordCount(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
