package wire

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/internal/wire/protocol"
	"github.com/org/webmcp-check/checks/record"
)

const (
	// shelfLimit is how many bytes of answers are kept. Past it, reads go to the server each time.
	shelfLimit = 48 << 20
	// repeatLimit is how often a call gets the same earlier answer. A poll of the page's own asks twice, and a refresh once.
	repeatLimit = 3
	// slowAnswer is the time from which waiting for a server costs a trial more than its own work does.
	slowAnswer = 200 * time.Millisecond
)

// shelf keeps the servers' answers to reads. While writes are held they stay true, so a page that is loaded again
// need not wait for a server, nor trouble it. Assets stay true in any case.
type shelf struct {
	began time.Time

	mu sync.Mutex
	// answers holds, for each request, its first answer in a load, its second, and so on.
	answers map[string][]*answer
	// files holds the first answer for each address of a document or a script.
	files  map[string]*answer
	counts map[askedIn]int
	size   int
	// developing is set once a page has loaded the client of Vite's development server.
	developing bool
	// slowness is above zero when more than a third of the answers with data were slow.
	slowness int
	// stale is set once the answers with data, if it has any, have been seen not to last.
	hasData, stale bool
}

// askedIn is a request within a load, or within one of its calls.
type askedIn struct {
	load, call int
	key        string
}

// answer is one that has come, or is on its way.
type answer struct {
	matter matter
	// loading is set when it is part of a load, in which a refusal is a page's normal state.
	loading bool
	done    chan struct{}
	// response is nil if none could be kept, and lean is what pages get of it.
	response, lean *protocol.Response
}

func newShelf() *shelf {
	return &shelf{began: time.Now(), answers: map[string][]*answer{}, files: map[string]*answer{}, counts: map[askedIn]int{}}
}

var (
	// incidental names the headers that differ from one request to the next, and change no answer.
	incidental = lang.Pattern(`(?i)referer|trace|baggage|request-id|correlation`)
	epochTime  = lang.Pattern(`\b1\d{9}(?:\d{3})?\b`)
)

// keyOf is the same for two requests that get the same answer. A time of this run is only there to get past caches.
func (s *shelf) keyOf(request *Request, of matter) string {
	key := request.Type + " " + request.Method + " " + request.URL + "\n" + string(request.Body)
	for _, name := range slices.Sorted(maps.Keys(request.Header)) {
		if (of != asset || name == "Origin") && !incidental().MatchString(name) {
			key += "\n" + name + ": " + request.Header.Get(name)
		}
	}
	// The page's clock is ahead.
	horizon := time.Now().Add(time.Hour).Unix()
	return epochTime().ReplaceAllStringFunc(key, func(number string) string {
		if seconds, _ := strconv.ParseInt(number[:10], 10, 64); s.began.Unix() <= seconds && seconds <= horizon {
			return ""
		}
		return number
	})
}

// serve has a read that may pass answered from the shelf, or its answer put there. A read of a call's own may change
// the server for all that is known, and is neither.
func (s *shelf) serve(request *Request, d *Decision, of matter) {
	key := s.keyOf(request, of)
	s.mu.Lock()
	defer s.mu.Unlock()
	if of != asset && s.stale {
		return
	}
	s.developing = s.developing || strings.HasSuffix(request.URL, "/@vite/client")
	answers := s.answers[key]
	turn := max(len(answers)-1, 0)
	// A page or a tool may ask again until the answer is another.
	switch asked := (askedIn{request.Load, request.Call, key}); {
	case of != data:
	case request.Loading:
		turn = s.counts[asked]
		s.counts[asked]++
	case request.Phase.inCall():
		s.counts[asked]++
		d.Novel = len(answers) == 0 || s.counts[asked] > repeatLimit
	}
	switch {
	case d.Novel && !request.Live:
		d.Fate, d.Answer = record.Held, constant(protocol.Success(&request.Request))
	case of != asset && request.Live:
	case turn < len(answers):
		d.Shelved, d.Recalled = answers[turn].await, of == data
	default:
		coming := &answer{matter: of, loading: request.Loading, done: make(chan struct{})}
		s.answers[key], s.hasData = append(answers, coming), s.hasData || of == data
		if (request.Type == "Script" || request.Type == "Document") && s.files[request.URL] == nil {
			s.files[request.URL] = coming
		}
		d.Record, d.Keeps = s.keeper(key, coming), coming.isWorthKeeping
		if of != data {
			d.Instead = coming.await
		}
	}
}

func (a *answer) await() *protocol.Response {
	select {
	case <-a.done:
		return a.lean
	case <-time.After(recordingPatience):
		return nil
	}
}

// IsRefusal reports whether a status is one by which a server turns down a token that has run out.
func IsRefusal(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden || status == 419
}

// isWorthKeeping goes by the head of an answer. The body of a stream never ends.
func (a *answer) isWorthKeeping(head *protocol.Response) bool {
	if head.Status >= http.StatusInternalServerError || slices.Contains([]int{http.StatusNotModified, http.StatusRequestTimeout, http.StatusTooManyRequests}, head.Status) {
		return false
	}
	if a.matter != data || IsRefusal(head.Status) {
		return a.matter != data || a.loading
	}
	kind, _, _ := strings.Cut(head.Header.Get("Content-Type"), ";")
	return head.Header.Get("Content-Length") != "" || head.Status/100 != 2 || head.Status == http.StatusNoContent ||
		slices.ContainsFunc([]string{"/json", "+json", "/html", "xml", "/x-component", "/x-script"}, func(end string) bool { return strings.HasSuffix(kind, end) })
}

// keeper returns the function that takes an answer.
func (s *shelf) keeper(key string, coming *answer) func(*protocol.Response) {
	var once sync.Once
	asked := time.Now()
	return func(response *protocol.Response) {
		once.Do(func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			defer close(coming.done)
			if response == nil || s.size+len(response.Body) > shelfLimit {
				// Data may be kept another time.
				s.answers[key] = slices.DeleteFunc(s.answers[key], func(other *answer) bool { return other == coming && coming.matter == data })
				return
			}
			s.size += len(response.Body)
			switch coming.response, coming.lean = response, response; {
			case coming.matter != data:
				coming.lean = leanCode(*response, coming.matter, s.developing)
			case time.Since(asked) >= slowAnswer:
				s.slowness += 2
			default:
				s.slowness--
			}
		})
	}
}

// Fetch gets one of the site's documents, scripts or source maps: as a page got it, or else from the server.
func (p *Policy) Fetch(ctx context.Context, address string) ([]byte, error) {
	var response *protocol.Response
	p.shelf.mu.Lock()
	if file := p.shelf.files[address]; file != nil {
		response = file.response
	}
	p.shelf.mu.Unlock()
	if response != nil && response.Status == http.StatusOK && p.IsOwn(address) {
		return response.Body, nil
	}
	return p.config.Fetch(ctx, address)
}

// IsSlow reports whether pages spend their time waiting for the servers.
func (p *Policy) IsSlow() bool {
	p.shelf.mu.Lock()
	defer p.shelf.mu.Unlock()
	return p.shelf.slowness > 0
}

// shelve gives the shelf those reads that have passed and that a server would answer in the same way again.
func (p *Policy) shelve(request *Request, d *Decision) {
	of := matterOf(request, d)
	plumbing := slices.ContainsFunc(d.Operations, func(o record.Operation) bool { return o.Kind == record.Plumbing })
	switch {
	case d.Fate != record.Passed, p.config.OwnServer && p.IsOwn(request.URL), request.Load == 0:
	case request.Type == "EventSource":
		p.Connects(record.PathOf(request.URL))
	case request.Method == record.SocketMethod:
	case of == asset, of != 0 && !plumbing && !p.config.AllowWrites:
		p.shelf.serve(request, d, of)
	}
}
