package rules

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

const home = "http://127.0.0.1:8742/"

// fixture is a site of one page and one faultless reader, for a test to alter.
type fixture struct {
	site    record.Site
	opts    options.Options
	conduct effect.Conduct
	// tool, trial and page point into site.
	tool  *record.Tool
	trial *record.Trial
	page  *record.Page
}

type edit func(*fixture)

var recordLeft = record.Change{Channel: record.Witness, Store: "list_orders", Path: "orders[]", Kind: record.Removed, Record: "o-1"}

func newFixture(edits ...edit) *fixture {
	f := &fixture{opts: options.Options{Pedantic: true}, conduct: effect.Conduct{Weight: effect.Reads}}
	f.site = record.Site{
		URL: home, Canaries: []string{options.DefaultCanary},
		Pages: []record.Page{{URL: home, Path: "/", HasTools: true, ToolsAllowed: true, Place: record.Place{File: "index.html", Line: 1}}},
		Tools: []record.Tool{reader("the_tool", `{"open":"09:00"}`)},
	}
	f.tool, f.page = &f.site.Tools[0], &f.site.Pages[0]
	f.trial = &f.tool.Trials[0]
	f.site.Began = time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC)
	tokens(token(home, 90))(f)
	for _, change := range edits {
		change(f)
	}
	return f
}

func reader(name, reply string) record.Tool {
	return record.Tool{
		Name: name, Description: "Returns the opening hours of the shop.", Page: home, Hints: record.Hints{ReadOnly: true},
		Place: record.Place{File: "app.js", Line: 3, Column: 9},
		Trials: []record.Trial{{
			Experiment: record.Experiment{Purpose: record.Plain}, Steps: []record.Step{{Visit: "/"}}, Input: json.RawMessage(`{}`),
			Reply: record.Reply{Status: record.Completed, Text: reply},
		}},
	}
}

func (f *fixture) judge() *Report {
	return judge(&f.site, &f.opts, "site", func(int) effect.Conduct { return f.conduct })
}

func (f *fixture) proof() *effect.Proof {
	return &effect.Proof{Trial: f.trial, Changes: []record.Change{recordLeft}}
}

func all(edits ...edit) edit {
	return func(f *fixture) {
		for _, change := range edits {
			change(f)
		}
	}
}

func hints(h record.Hints) edit { return func(f *fixture) { f.tool.Hints = h } }
func replies(text string) edit  { return func(f *fixture) { f.trial.Reply.Text = text } }
func takes(schema string) edit  { return func(f *fixture) { f.tool.Schema = json.RawMessage(schema) } }
func says(text string) edit     { return func(f *fixture) { f.tool.Description = text } }

func annotated(members ...record.Member) edit {
	return func(f *fixture) { f.tool.Annotations = members }
}

func yes(name string) record.Member {
	return record.Member{Name: name, Type: "boolean", Truthy: true}
}

// writes makes the tool an unmarked writer of that weight that does not ask.
func writes(weight effect.Weight) edit {
	return func(f *fixture) {
		f.tool.Hints = record.Hints{}
		f.conduct = effect.Conduct{Weight: weight, Act: f.proof(), Unasked: f.proof(), Wrote: f.proof()}
	}
}

// asks makes the tool a marked writer that asks, with a trial that agrees and one that refuses.
func asks(f *fixture) {
	question := &record.Question{Kind: record.InPage, Text: "Cancel o-1?"}
	f.trial.Question, f.trial.Answer, f.trial.Button = question, record.Chose, record.Choice{Label: "Yes", Meaning: record.Agrees}
	refusal := *f.trial
	refusal.Button = record.Choice{Label: "Keep it", Meaning: record.Refuses}
	f.tool.Trials = append(f.tool.Trials, refusal)
	f.trial = &f.tool.Trials[0]
	f.tool.Hints = record.Hints{Consequential: true}
	f.conduct = effect.Conduct{Weight: effect.Consequential, Act: f.proof(), Wrote: f.proof(), Question: question}
}

func post(path, name string) record.Operation {
	return record.Operation{Method: "POST", Path: path, Name: name, Nature: record.Unnamed}
}

// doubts makes the tool one without hints that got no verdict.
func doubts(reason effect.Reason, operations ...record.Operation) edit {
	return func(f *fixture) {
		f.tool.Hints = record.Hints{}
		f.conduct.Doubt = &effect.Doubt{Reason: reason, Trial: f.trial, Operations: operations}
	}
}

func uncalled(why record.Uncalled) edit {
	return func(f *fixture) {
		f.tool.Uncalled, f.tool.Trials = why, nil
		f.conduct.Doubt = &effect.Doubt{Reason: effect.NotCalled}
	}
}

func refusedWith(name string) edit {
	return all(uncalled(record.Refused), func(f *fixture) { f.tool.Refusal = &record.Refusal{Name: name, Message: "No."} })
}

func form(f *fixture) {
	f.tool.Form, f.tool.Hints = &record.Form{AutoSubmit: true, Method: "POST"}, record.Hints{}
}

func readOnly(f *fixture) { f.tool.Hints.ReadOnly = true }
func marked(f *fixture)   { f.tool.Hints.UntrustedContent = true }
func strict(f *fixture)   { f.opts.Strict = true }
func noTools(f *fixture)  { f.page.HasTools, f.page.Path = false, "/login.html" }

func ruleIDs(report *Report) string {
	var ids []string
	for _, f := range report.Findings {
		ids = append(ids, f.Rule)
	}
	return strings.Join(ids, " ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// example is a site and the findings that it must get, and no others.
type example struct {
	name string
	edit edit
	// want lists the rules that fire, in order, and holds is a part of the first finding's texts.
	want, holds string
}

func (e example) check(t *testing.T) {
	report := newFixture(e.edit).judge()
	equal(t, "rules", ruleIDs(report), e.want)
	if len(report.Findings) == 0 {
		return
	}
	f := report.Findings[0]
	text := strings.Join(append([]string{string(f.Level), f.Message, f.Observed, f.Fix}, f.Steps...), "\n")
	if !strings.Contains(text, e.holds) {
		t.Errorf("the finding lacks %q:\n%s", e.holds, text)
	}
}

func run(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, e.check)
	}
}
