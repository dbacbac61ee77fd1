package effect

import (
	"encoding/json"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// A part is something that a hand-built trial showed.
type part func(*record.Trial)

// call returns a plain trial that completed.
func call(parts ...part) record.Trial {
	trial := record.Trial{
		Experiment: record.Experiment{Purpose: record.Plain}, Input: json.RawMessage("{}"),
		Reply: record.Reply{Status: record.Completed, Text: "true"},
	}
	for _, add := range parts {
		add(&trial)
	}
	return trial
}

// tool returns one without hints and with one call, and reader one that is marked read-only.
func tool(name string, parts ...part) record.Tool {
	return record.Tool{Name: name, Trials: []record.Trial{call(parts...)}}
}

func reader(name string, parts ...part) record.Tool {
	return altered(tool(name, parts...), func(t *record.Tool) { t.Hints.ReadOnly = true })
}

func altered(t record.Tool, alter func(*record.Tool)) record.Tool {
	alter(&t)
	return t
}

func then(t record.Tool, trials ...record.Trial) record.Tool {
	t.Trials = append(t.Trials, trials...)
	return t
}

func given(input string) part  { return func(t *record.Trial) { t.Input = json.RawMessage(input) } }
func replies(text string) part { return func(t *record.Trial) { t.Reply.Text = text } }
func runs(marked string) part {
	return func(t *record.Trial) { t.Coverage = append(t.Coverage, covered(marked)) }
}
func rowsCompared(t *record.Trial) { t.RowsCompared = true }

// changes takes a store from one state to another. An empty state is an absent one.
func changes(channel record.Channel, store, before, after string) part {
	state := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	return func(t *record.Trial) {
		t.Changes = append(t.Changes, diff.Values(channel, store, state(before), state(after))...)
	}
}

func stores(key, before, after string) part { return changes(record.LocalStorage, key, before, after) }

const oneRecord, twoRecords = `[{"id":"a-1","text":"Lamp"}]`, `[{"id":"a-1","text":"Lamp"},{"id":"b-2","text":"Desk"}]`

func gains(variable string) part { return changes(record.Memory, variable, oneRecord, twoRecords) }
func loses(variable string) part { return changes(record.Memory, variable, twoRecords, oneRecord) }

func shows(text string) part {
	return func(t *record.Trial) {
		t.Changes = append(t.Changes, record.Change{Channel: record.PageText, Kind: record.Added, After: text})
	}
}

// fetched says of the changes so far that they hold what a server has just answered.
func fetched(t *record.Trial) {
	for index := range t.Changes {
		t.Changes[index].Fetched = true
	}
}

// idly puts what the parts show into the trial's control.
func idly(parts ...part) part {
	control := call(parts...)
	return func(t *record.Trial) { t.Idle = record.Idle{Changes: control.Changes, Exchanges: control.Exchanges} }
}

// sends adds a request, given as "METHOD ADDRESS FIELD=VALUE...", that was held and whose answer the call read.
func sends(line string, nature record.Nature, ways ...func(*record.Exchange)) part {
	words := strings.Fields(line)
	operation := record.Operation{Method: words[0], Path: words[1], Nature: nature}
	for _, field := range words[2:] {
		name, value, _ := strings.Cut(field, "=")
		operation.Fields = append(operation.Fields, record.Field{Name: name, Value: value})
	}
	exchange := record.Exchange{
		Method: words[0], URL: words[1], Operations: []record.Operation{operation},
		Fate: record.Held, Data: true, Awaited: true, Stranger: !strings.HasPrefix(words[1], "/"),
	}
	if !exchange.Stranger {
		exchange.URL = "http://localhost" + exchange.URL
	}
	for _, way := range ways {
		way(&exchange)
	}
	return func(t *record.Trial) { t.Exchanges = append(t.Exchanges, exchange) }
}

func passed(e *record.Exchange)    { e.Fate, e.Status = record.Passed, 200 }
func replayed(e *record.Exchange)  { e.Fate = record.Replayed }
func unawaited(e *record.Exchange) { e.Awaited = false }
func byTimer(e *record.Exchange)   { e.Awaited, e.ByTimer = false, true }
func beacon(e *record.Exchange)    { e.Awaited, e.Beacon = false, true }

// accountOf reads a site of these tools, and returns the account of the first.
func accountOf(tools ...record.Tool) *Account { return Read(&record.Site{Tools: tools}).Of(0) }

// summary words a conduct: its weight, the facts that were proven, and its doubt.
func summary(c Conduct) string {
	words := []string{string(c.Weight), string(c.Ground)}
	for _, fact := range []struct {
		word  string
		holds bool
	}{
		{"asks", c.Question != nil}, {"unasked", c.Unasked != nil}, {"ignores", c.Ignored != nil}, {"early", c.Early},
		{"bypass", c.Bypass != nil}, {"wrote", c.Wrote != nil}, {"unvalidated", c.Unvalidated != nil}, {"fault", c.Fault != nil},
	} {
		if fact.holds {
			words = append(words, fact.word)
		}
	}
	if c.Doubt != nil {
		words = append(words, string(c.Doubt.Reason))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
