package plan

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// memory is a fake page's variables, each a list of records.
type memory map[string][]item

type item struct {
	ID string `json:"id"`
}

// fakeTool is a tool of a fake site. One with a question acts only when the person takes the choice that agrees.
type fakeTool struct {
	name, schema string
	hints        record.Hints
	config       record.Config
	question     *record.Question
	act          func(m memory, id string) string
}

const takesID = `{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]}`

var readOnly = record.Hints{ReadOnly: true}

func lister(name, list string) fakeTool {
	return fakeTool{name: name, hints: readOnly, act: func(m memory, _ string) string { return diff.Encode(m[list]) }}
}

func adder(name, list string) fakeTool {
	return fakeTool{name: name, act: func(m memory, _ string) string {
		m[list] = append(m[list], item{"new-1"})
		return "Done"
	}}
}

// finder answers with the order that it is given, and with remove it deletes that.
func finder(name string, remove bool) fakeTool {
	return fakeTool{name: name, schema: takesID, hints: record.Hints{ReadOnly: !remove}, act: func(m memory, id string) string {
		at := slices.Index(m["orders"], item{id})
		if at < 0 {
			return `{"error":"No such order"}`
		}
		if remove {
			m["orders"] = slices.Delete(m["orders"], at, at+1)
		}
		return diff.Encode(item{id})
	}}
}

func asking(tool fakeTool, kind record.QuestionKind, overlay bool) fakeTool {
	tool.question = &record.Question{
		Kind: kind, Text: "Are you sure?", Blocking: true, Overlay: overlay,
		Choices: []record.Choice{{Label: "No", Meaning: record.Refuses}, {Label: "Yes", Meaning: record.Agrees}},
	}
	return tool
}

// fakeSite stands in for the browser. Each experiment gets a page of its own, which starts with two orders.
type fakeSite struct {
	record.Site
	tools map[string]fakeTool
	// made are the experiments, in the order in which they were made.
	made []record.Experiment
}

func newFakeSite(tools ...fakeTool) *fakeSite {
	f := &fakeSite{tools: map[string]fakeTool{}}
	f.Site = record.Site{Local: true, Began: time.Date(2030, time.January, 7, 10, 0, 0, 0, time.UTC)}
	for _, tool := range tools {
		f.tools[tool.name] = tool
		f.Tools = append(f.Tools, record.Tool{
			Name: tool.name, Schema: json.RawMessage(tool.schema), Hints: tool.hints, Config: tool.config,
			Ref: record.Ref{Name: tool.name, Hints: tool.hints}, Route: record.Route{{Visit: "/"}},
		})
	}
	return f
}

func (f *fakeSite) play(m memory, move record.Move) (trial record.Trial) {
	tool, isCall := f.tools[move.Tool.Name]
	if !isCall {
		return trial
	}
	trial.Reply = record.Reply{Status: record.Completed, Text: "Declined"}
	if trial.Question = tool.question; tool.question != nil {
		choice := move.Person.Choice
		switch trial.Answer = record.Chose; move.Person.Does {
		case record.Agree:
			choice = len(tool.question.Choices) - 1
			fallthrough
		case record.Choose, record.Decline:
			trial.Button = tool.question.Choices[choice]
		case record.Withdraw:
			if trial.Answer = record.Cancelled; tool.question.Kind == record.NativeDialog {
				trial.Answer, trial.Button = record.Chose, tool.question.Choices[0]
			}
		default:
			trial.Answer = record.Silence
		}
	}
	if tool.question == nil || trial.Button.Meaning == record.Agrees {
		var input item
		_ = json.Unmarshal(move.Input, &input) // Input that the schema forbids names no record.
		trial.Reply.Text = tool.act(m, input.ID)
	}
	return trial
}

func (f *fakeSite) try(e record.Experiment) *record.Trial {
	f.made = append(f.made, e)
	m := memory{"orders": {{"o-17"}, {"o-23"}}}
	for _, move := range e.Route {
		f.play(m, move)
	}
	holdings := map[string]string{}
	for _, witness := range e.Witnesses {
		holdings[witness.Tool.Name] = f.play(m, witness).Reply.Text
	}
	before := diff.Encode(m)
	trial := f.play(m, e.Move)
	after := diff.Encode(m)
	trial.Experiment, trial.Input, trial.Repeated, trial.Holdings = e, e.Move.Input, e.Repeat, holdings
	trial.Changes = diff.Values(record.LocalStorage, "db", &before, &after)
	return &trial
}

// check explores and examines the site. Arrange, if given, puts each round's jobs in the order in which they are run.
func (f *fakeSite) check(t *testing.T, arrange func([]Job)) *fakeSite {
	t.Helper()
	p := New(&f.Site, func(round Round) error {
		if arrange != nil {
			arrange(round.Jobs)
		}
		for _, job := range round.Jobs {
			job(f.try)
		}
		return nil
	})
	for _, step := range []func() error{p.Explore, p.Examine} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

// calls returns the experiments of one purpose in which a tool was called.
func (f *fakeSite) calls(name string, purpose record.Purpose) []record.Experiment {
	return slices.DeleteFunc(slices.Clone(f.made), func(e record.Experiment) bool { return e.Move.Tool.Name != name || e.Purpose != purpose })
}

// names returns the tools that some moves call.
func names(moves []record.Move) (called []string) {
	for _, move := range moves {
		if move.Tool.Name != "" {
			called = append(called, move.Tool.Name)
		}
	}
	return called
}

// order returns the tools in the order in which they were called, with one name for calls that follow one another.
func (f *fakeSite) order() []string {
	moves := make([]record.Move, len(f.made))
	for index, e := range f.made {
		moves[index] = e.Move
	}
	return slices.Compact(names(moves))
}
