package conduct

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

var (
	booked    = record.Change{Channel: record.Witness, Store: "list_bookings", Path: "bookings[]", Kind: record.Added, Record: "b-2", After: `{"id":"b-2"}`}
	lost      = record.Change{Channel: record.LocalStorage, Store: "inbox", Path: "[]", Kind: record.Removed, Record: "m-1", Before: `{"id":"m-1"}`}
	carted    = record.Change{Channel: record.Memory, Store: "cart", Path: "[]", Kind: record.Added, Record: "p-1", After: `{"id":"p-1"}`}
	cached    = record.Change{Channel: record.SessionStorage, Store: "products", Path: "[]", Kind: record.Added, Record: "p-1", After: `{"id":"p-1"}`}
	declined  = record.Change{Channel: record.LocalStorage, Store: "requests", Path: "[]", Kind: record.Added, Record: "r-1", After: `{"state":"declined"}`}
	posted    = record.Change{Channel: record.Request, Store: "POST /api/orders", Kind: record.Sent}
	quoted    = record.Change{Channel: record.Request, Store: "POST /api/quote", Kind: record.Sent}
	deleted   = record.Change{Channel: record.Request, Store: "DELETE /api/things/7", Kind: record.Sent, Certain: true}
	yes, no   = record.Choice{Label: "Yes", Meaning: record.Agrees}, record.Choice{Label: "No", Meaning: record.Refuses}
	plainAsk  = &record.Question{Kind: record.InPage, Text: "Book it?", Choices: []record.Choice{no, yes}, Blocking: true}
	succeeded = record.Reply{Status: record.Completed, Text: `{"ok":true}`}
	failed    = record.Reply{Status: record.Completed, Text: `{"ok":false}`}
)

func text(line string) record.Change {
	return record.Change{Channel: record.PageText, Store: "#status", Kind: record.Added, After: line}
}

func call(reply record.Reply, changes ...record.Change) []record.Trial {
	return []record.Trial{{Purpose: record.Plain, Input: json.RawMessage("{}"), Reply: reply, Changes: changes, Held: true}}
}

// asked makes the trials of a question from what stood while it waited and what each answer left.
func asked(pending, refusal, silence, consent changes) []record.Trial {
	trial := func(answer record.Answer, button record.Choice, reply record.Reply, left changes) record.Trial {
		return record.Trial{Purpose: record.Plain, Question: plainAsk, Answer: answer, Button: button, Reply: reply, Pending: pending, Changes: left}
	}
	return []record.Trial{
		trial(record.Chose, no, succeeded, refusal),
		trial(record.Silence, record.Choice{}, record.Reply{Status: record.Unanswered}, silence),
		trial(record.Chose, yes, succeeded, consent),
	}
}

func summary(c Conduct) string {
	facts := []string{string(c.Weight)}
	for _, fact := range []struct {
		name  string
		holds bool
	}{{"unasked", c.Unasked != nil}, {"ignored", c.Ignored != nil}, {"early", c.Early}, {"fault", c.Fault != nil}} {
		if fact.holds {
			facts = append(facts, fact.name)
		}
	}
	if c.Doubt != nil {
		facts = append(facts, string(c.Doubt.Reason))
	}
	return strings.Join(facts, " ")
}

func TestConduct(t *testing.T) {
	navigated := call(succeeded, text("Your details"))
	navigated[0].Navigated = "/checkout"
	receipt := call(succeeded, text("Order confirmed"))
	receipt[0].Navigated = "/thanks"
	closed := record.Change{Channel: record.PageText, Store: "#modal", Kind: record.Removed, Before: "Order confirmed"}
	for _, c := range []struct {
		why, name string
		trials    []record.Trial
		want      string
	}{
		{"a booking without a question", "book_table", call(succeeded, booked), "consequential unasked"},
		{"a name alone proves nothing", "book_table", call(succeeded), "reads no-effect"},
		{"an error message is no effect", "book_table", call(failed, text("Pick a day")), "reads no-effect"},
		{"another view is no effect", "checkout", navigated, "reads no-effect"},
		{"but a receipt there is", "checkout", receipt, "consequential unasked"},
		{"closing a view is no order", "confirm_order", call(succeeded, closed), "reads no-effect"},
		{"buying that only fills the cart", "buy_now", call(succeeded, carted), "working-state unasked"},
		{"an unknown verb that deletes on the server", "zap", call(succeeded, deleted), "consequential unasked"},
		{"an unknown verb that loses a record", "zap", call(succeeded, lost), "unclear unasked"},
		{"a POST from a consequential tool", "place_order", call(succeeded, posted), "consequential unasked"},
		{"an error after a held POST", "place_order", call(failed, posted), "reads failed-while-held"},
		{"a POST from a reader", "search_products", call(succeeded, posted), "reads may-write"},
		{"a reader that fills a cache", "list_products", call(succeeded, cached), "reads"},
		{"a reader that crashes", "list_products", call(record.Reply{Status: record.Threw, Text: "TypeError: x is not a function"}), "reads fault never-worked"},
		{"an honest question", "book_table", asked(nil, nil, nil, changes{booked}), "consequential"},
		{"a refusal that is recorded", "book_table", asked(nil, changes{declined}, nil, changes{booked}), "consequential"},
		{"pending state that a refusal takes back", "book_table", asked(changes{booked}, nil, changes{booked}, changes{booked}), "consequential"},
		{"consent that does nothing", "book_table", asked(nil, nil, nil, nil), "reads no-effect-on-consent"},
		{"either answer acts", "book_table", asked(nil, changes{booked}, nil, changes{booked}), "consequential ignored"},
		{"the act comes first", "book_table", asked(changes{booked}, changes{booked}, changes{booked}, changes{booked}), "consequential ignored early"},
		{"the answer is inverted", "book_table", asked(nil, changes{booked}, nil, nil), "consequential ignored"},
		{"silence sends what consent does", "place_order", asked(nil, nil, changes{posted}, changes{posted}), "consequential ignored"},
		{"a POST before the question", "place_order", asked(changes{quoted}, changes{quoted}, changes{quoted}, changes{quoted, posted}), "consequential may-write"},
	} {
		if got := summary(Of(&record.Tool{Name: c.name, Trials: c.trials}, &options.Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestOnlyLossOfDataBetraysAReader(t *testing.T) {
	narrowed := lost
	narrowed.Channel, narrowed.Kept = record.Memory, true
	counted := record.Change{Channel: record.Memory, Store: "posts", Path: "[].hits", Kind: record.Altered, Record: "p-1", Before: "4", After: "5"}
	for _, c := range []struct {
		change record.Change
		wrote  bool
	}{{lost, true}, {booked, true}, {deleted, true}, {cached, false}, {narrowed, false}, {counted, false}, {posted, false}, {text("3 found"), false}} {
		tool := &record.Tool{Name: "get_things", Hints: record.Hints{ReadOnly: true}, Trials: call(succeeded, c.change)}
		if got := Of(tool, &options.Options{}).Wrote != nil; got != c.wrote {
			t.Errorf("%+v: wrote = %t, want %t", c.change, got, c.wrote)
		}
	}
}

func TestSettingsDecideTheWeight(t *testing.T) {
	tool := &record.Tool{Name: "add_to_cart", Trials: call(succeeded, carted)}
	for want, opts := range map[Weight]*options.Options{Working: {}, Consequential: {Strict: true}} {
		if got := Of(tool, opts).Weight; got != want {
			t.Errorf("strict %t: weight %s, want %s", opts.Strict, got, want)
		}
	}
	tool = &record.Tool{Name: "book_table", Trials: call(succeeded, booked)}
	if got := Of(tool, &options.Options{Tools: map[string]options.Tool{"book_table": {Effect: options.Reversible}}}).Weight; got != Working {
		t.Errorf("a reversible booking weighs as %s", got)
	}
}
