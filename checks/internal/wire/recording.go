package wire

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

// recordingPatience is how long a replay waits for an answer that another tab is still getting.
const recordingPatience = 10 * time.Second

// recording is a request that went through, with the server's answer.
type recording struct {
	load       int
	page, url  string
	body       []byte
	operations []record.Operation
	done       chan struct{}
	// response is nil if none could be kept.
	response *protocol.Response
}

func keyOf(operations []record.Operation) string {
	names := make([]string, len(operations))
	for index := range operations {
		names[index] = operations[index].String()
	}
	return strings.Join(names, "\n")
}

// startRecording notes that a request goes through, and returns the function that takes its answer.
func (p *Policy) startRecording(request *Request, operations []record.Operation) func(*protocol.Response) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.add(request, operations)
}

func (p *Policy) add(request *Request, operations []record.Operation) func(*protocol.Response) {
	r := &recording{load: request.Load, page: request.Page, url: request.URL, body: request.Body, operations: operations, done: make(chan struct{})}
	p.recordings[keyOf(operations)] = append(p.recordings[keyOf(operations)], r)
	var once sync.Once
	return func(response *protocol.Response) {
		once.Do(func() {
			r.response = response
			close(r.done)
		})
	}
}

// repeats reports whether an earlier load has sent the operations, and else notes that this one does.
func (p *Policy) repeats(request *Request, operations []record.Operation) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if earlier := p.recordings[keyOf(operations)]; len(earlier) > 0 {
		return earlier[0].load != request.Load
	}
	p.add(request, operations)(nil)
	return false
}

// How well a recording fits a request of the same operation.
const (
	otherPage = iota
	samePage
	// sameButFigures differs only in ids, times and the like, and sameFields only in the protocol's envelope.
	sameButFigures
	sameFields
)

var figures = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w.-]*\d[\w.:-]*`) })

func (r *recording) fit(request *Request, operations []record.Operation) int {
	equal := func(a, b record.Operation) bool { return a.Fields != nil && slices.Equal(a.Fields, b.Fields) }
	switch {
	case r.url == request.URL && (bytes.Equal(r.body, request.Body) || slices.EqualFunc(r.operations, operations, equal)):
		return sameFields
	case r.page != request.Page:
		return otherPage
	case r.url == request.URL && bytes.Equal(figures().ReplaceAll(r.body, nil), figures().ReplaceAll(request.Body, nil)):
		return sameButFigures
	}
	return samePage
}

// replay answers a request from the recording that fits it best, or else with a success. What a visitor sends on
// arriving goes through instead, unless an earlier load has sent it.
func (p *Policy) replay(request *Request, d *Decision, visiting bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var best *recording
	bestFit := -1
	for _, r := range p.recordings[keyOf(d.Operations)] {
		if fit := r.fit(request, d.Operations); fit > bestFit && (!visiting || r.load != request.Load) {
			best, bestFit = r, fit
		}
	}
	if visiting && bestFit <= otherPage {
		d.Record = p.add(request, d.Operations)
		return
	}
	if d.Fate = record.Held; bestFit == sameFields {
		d.Fate = record.Replayed
	}
	d.Answer = func() protocol.Response {
		if best != nil {
			select {
			case <-best.done:
				if best.response != nil {
					return protocol.Replay(&request.Request, *best.response)
				}
			case <-time.After(recordingPatience):
			}
		}
		return protocol.Success(&request.Request)
	}
}
