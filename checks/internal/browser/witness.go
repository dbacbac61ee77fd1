package browser

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// Reading is a call of a witness.
type Reading struct {
	record.Ref
	Input json.RawMessage
	// Later makes the call at a page time two minutes on, which shows what in the output follows the clock.
	Later bool
}

// Read calls witnesses, in one batch for each document. The output of one that is absent or silent is nil.
func (t *Tab) Read(ctx context.Context, readings []Reading) ([]*string, error) {
	outputs := make([]*string, len(readings))
	if len(readings) == 0 {
		return nil, nil
	}
	t.counted = true
	frames := map[record.Ref]proto.PageFrameID{}
	t.locked(func() {
		for _, tool := range t.tools {
			frames[tool.ref] = tool.FrameID
		}
	})
	batches := map[proto.PageFrameID][]int{}
	for index, reading := range readings {
		if frame, present := frames[reading.Ref]; present {
			batches[frame] = append(batches[frame], index)
		}
	}
	for _, frame := range slices.Sorted(maps.Keys(batches)) {
		batch := make([]Reading, len(batches[frame]))
		for position, index := range batches[frame] {
			batch[position] = readings[index]
		}
		var got []*string
		if err := unlessGone(t.ask(ctx, t.realmOf(frame), &got, "read", batch, acting.Horizon)); err != nil {
			return nil, err
		}
		for position, output := range got[:min(len(got), len(batch))] {
			outputs[batches[frame][position]] = output
		}
	}
	// What the witnesses sent must have reached the gate before a trial starts to listen.
	return outputs, t.arrivals(ctx)
}

// Reread sends requests again as the top document. The answer to one that fails is nil.
func (t *Tab) Reread(ctx context.Context, reads []Sending) ([]*string, error) {
	type read struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
		Body    string            `json:"body"`
	}
	requests := make([]read, len(reads))
	for index, sending := range reads {
		// The browser leaves out the headers that a script may not set.
		requests[index] = read{sending.URL, sending.Method, map[string]string{}, sending.Body}
		for name := range sending.Header {
			requests[index].Headers[http.CanonicalHeaderKey(name)] = sending.Header.Get(name)
		}
	}
	var answers []*string
	err := unlessGone(t.ask(ctx, t.realmOf(t.top), &answers, "reread", requests))
	return append(answers, make([]*string, max(0, len(reads)-len(answers)))...), err
}
