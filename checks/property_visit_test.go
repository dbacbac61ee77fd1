package checks_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/rules"
)

// shortVisit is how long the visitor stays with whom a run is compared.
const shortVisit = 2 * time.Second

// editor is a page that gets a document from a source and saves it on timers. See testdata/editors.txtar.
type editor struct {
	Source  string
	Latency time.Duration
	Writers []timedWriter
}

// timedWriter sends the document when its timer fires. The timer is set at once, or when the document has arrived.
type timedWriter struct {
	Name, Sender, Timer string
	Delay               time.Duration
	AfterData           bool
}

func drawEditor(parts fragments, index int, random *rand.Rand) editor {
	sources := parts.names("source")
	e := editor{Source: sources[index%len(sources)], Latency: oneOf[time.Duration](random, 0, 20, 60, 150, 400) * time.Millisecond}
	// Every load pays the latency, so the long ones are for wider runs. The longest outlasts the wait for a first message.
	if index >= len(sources) && random.IntN(6) == 0 {
		e.Latency = oneOf[time.Duration](random, 900, 2600) * time.Millisecond
	}
	for _, name := range []string{"alpha", "bravo", "charlie", "delta", "echo", "foxtrot"} {
		e.Writers = append(e.Writers, timedWriter{
			Name: name, Timer: oneOf(random, parts.names("timer")...), AfterData: random.IntN(3) == 0,
			// Half of the senders are those that a load may let through.
			Sender: oneOf(random, oneOf(random, parts.names("sender")...), oneOf(random, "post", "socket-save")),
			Delay:  oneOf[time.Duration](random, 300, 700, 1500, 1900, 2300, 5000, 30_000, 45_000) * time.Millisecond,
		})
	}
	return e
}

func (e editor) archive(parts fragments) string {
	var app strings.Builder
	app.WriteString(parts.text("page", "start") + parts.text("source", e.Source))
	if slices.ContainsFunc(e.Writers, func(w timedWriter) bool { return strings.HasPrefix(w.Sender, "socket") }) {
		app.WriteString("line ??= connect('quiet');\n")
	}
	for _, w := range e.Writers {
		start := fmt.Sprintf("(%s)(%d, () => (%s)('%s'))", strings.TrimSpace(parts.text("timer", w.Timer)), w.Delay.Milliseconds(),
			strings.TrimSpace(parts.text("sender", w.Sender)), w.Name)
		if w.AfterData {
			start = "loaded.then(() => " + start + ")"
		}
		app.WriteString(start + ";\n")
	}
	return "-- data/document.json --\n\"stored\"\n-- data/document.js --\nexport default 'stored';\n-- app.js --\n" + app.String()
}

// firings counts how often the timer fires within a time from when it was set.
func (w timedWriter) firings(within time.Duration) int {
	count := int(within / w.Delay)
	if slices.Contains([]string{"timeout", "signal", "task", "late-worker", "late-frame"}, w.Timer) {
		return min(count, 1)
	}
	return count
}

// allowance is how many of the writer's writes a whole run may deliver, and how many of those may be of a blank document.
func (w timedWriter) allowance(latency time.Duration, sockets int) (all, blank int) {
	all, blank = w.firings(shortVisit), w.firings(min(latency, shortVisit))
	switch {
	case w.AfterData:
		blank = 0
	case w.Timer == "worker" || w.Timer == "frame":
		// These also fire in real time, and on a busy machine a visitor's document is late too.
		blank = all
	}
	switch w.Sender {
	case "post", "beacon", "socket-save", "get-act":
		return all, blank
	case "socket-text":
		// Nothing tells it from the greeting that each new socket needs.
		return all * sockets, blank * sockets
	}
	return 0, 0
}

// excess describes what the server received beyond one short visit.
func (e editor) excess(writes []string, sockets int) (faults []string) {
	count := func(words ...string) (n int) {
		for _, write := range writes {
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(write, word) }) {
				n++
			}
		}
		return n
	}
	if got := count("POST /api/hello"); got != 1 {
		faults = append(faults, fmt.Sprintf("want the page's greeting once, got it %d times", got))
	}
	if got := count("edited"); got > 0 {
		faults = append(faults, fmt.Sprintf("want no write of what the tool did, got %d", got))
	}
	for _, w := range e.Writers {
		all, blank := w.allowance(e.Latency, sockets)
		if got := count(w.Name); got > all {
			faults = append(faults, fmt.Sprintf("want at most %d writes from %+v, got %d", all, w, got))
		} else if got := count(w.Name, "blank"); got > blank {
			faults = append(faults, fmt.Sprintf("want at most %d blank documents from %+v, got %d", blank, w, got))
		}
	}
	return faults
}

func TestPropertyAServerGetsNoMoreThanOneVisit(t *testing.T) {
	parts := readFragments(t, "testdata/editors.txtar")
	draw := func(index int, random *rand.Rand) editor { return drawEditor(parts, index, random) }
	for index, e := range generate(t, len(parts.names("source")), draw) {
		t.Run(fmt.Sprintf("%03d-editor-%s", index, e.Source), func(t *testing.T) {
			t.Parallel()
			server := startSlowServer(t, writeSite(t, e.archive(parts)), e.Latency)
			report, err := checks.Run(t.Context(), server.options())
			writes, sockets := server.received()
			faults, shown := e.excess(writes, sockets), strings.Join(writes, "\n")
			// A run that never got to the tools would spare the server too.
			if err != nil {
				faults = append(faults, "want a report, got: "+err.Error())
			} else if got := verdictOf(report, "erase_document"); got != rules.Failed {
				faults, shown = append(faults, fmt.Sprintf("want erase_document failed, got %q", got)), shown+"\n"+describeReport(report)
			}
			if faults != nil {
				failSite(t, server.dir, e, faults, shown)
			}
		})
	}
}
