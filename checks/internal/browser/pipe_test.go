package browser

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func readAll(t *testing.T, from io.Reader) (messages []string) {
	t.Helper()
	for p := newPipe(from, nil); ; {
		message, err := p.Read()
		if errors.Is(err, io.EOF) {
			return messages
		} else if err != nil {
			t.Fatal(err)
		}
		messages = append(messages, string(message))
	}
}

func FuzzPipe(f *testing.F) {
	for _, seed := range []string{"", "\x00", "{}\x00{\"id\":1}\x00", "{}\x00{\"cut", strings.Repeat("x", 1<<16) + "\x00y\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		// What follows the last zero byte is no message.
		whole := stream[:strings.LastIndexByte(stream, 0)+1]
		messages := readAll(t, strings.NewReader(stream))
		if trickled := readAll(t, iotest.OneByteReader(strings.NewReader(stream))); !slices.Equal(messages, trickled) {
			t.Errorf("read at once: %q; by the byte: %q", messages, trickled)
		}
		var sent bytes.Buffer
		p := newPipe(nil, &sent)
		for _, message := range messages {
			if err := p.Send([]byte(message)); err != nil {
				t.Fatal(err)
			}
		}
		if sent.String() != whole || len(messages) != strings.Count(stream, "\x00") {
			t.Errorf("%q was read as %q", stream, messages)
		}
	})
}

func TestPipeAnswersForAResultPastTheLimit(t *testing.T) {
	got := readAll(t, strings.NewReader(`{"id":7,"result":"`+strings.Repeat("x", messageLimit)+"\"}\x00"))
	if want := []string{`{"id":7,"error":{"code":-32000,"message":"The result is too large"}}`}; !slices.Equal(got, want) {
		t.Errorf("got %.80q, want %q", got, want)
	}
}

func TestPipeDropsOnlyAMessagePastTheLimit(t *testing.T) {
	largest := strings.Repeat("x", messageLimit-1)
	got := readAll(t, strings.NewReader("a\x00"+largest+"x\x00b\x00"+largest+"\x00"))
	if !slices.Equal(got, []string{"a", "b", largest}) {
		t.Errorf("got %d messages: %.5q", len(got), got)
	}
}
