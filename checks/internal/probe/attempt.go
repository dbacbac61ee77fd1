package probe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
)

// attempt makes the trials of one input: one, or if the tool asks, one for each answer, refusals first.
// It returns the one that came nearest to consent, or nil if the tool was not to be had.
func (l *lane) attempt(ctx context.Context, way route) (*evidence.Trial, error) {
	call := way.last()
	s := call.subject
	s.tried[way.before().key()+string(call.input)] = true
	s.attempts++
	made := map[int]route{}
	var last *evidence.Trial
	var lastWay route
	for answers := []answer{{kind: withdraw}}; len(answers) > 0; answers = answers[1:] {
		call.answer = answers[0]
		first := last == nil
		shots := !s.effective && !s.claim.Reader && (first || call.answer.kind == choose)
		trial, err := l.plain(ctx, plan{route: way.before().with(call), pending: first, shots: shots})
		if trial == nil {
			return last, err
		}
		switch {
		case trial.Question == nil:
			call.answer = answer{}
		case first:
			answers = append(answers, otherAnswers(trial, s.tool.OtherShard)...)
		case trial.FollowUps > 0 && len(answers) == 1 && call.answer.kind == choose && !s.tool.OtherShard:
			answers = append(answers, answer{kind: relent, choice: call.answer.choice})
		}
		made[len(s.tool.Trials)] = way.before().with(call)
		if call.answer.kind != relent {
			last, lastWay = trial, made[len(s.tool.Trials)]
		}
		s.tool.Trials = append(s.tool.Trials, *trial)
	}
	l.conclude(s, made, last, lastWay)
	return last, nil
}

// plain makes a plain trial. What a reader seems to destroy on a page that has been in use may be the work of the
// time that has passed there, so it must do so again on a fresh one.
func (l *lane) plain(ctx context.Context, plan plan) (*evidence.Trial, error) {
	plan.purpose = evidence.Plain
	s := plan.route.last().subject
	used := l.user != nil && l.at == plan.route.before().key()
	trial, err := l.trial(ctx, plan)
	if trial == nil || !used || !s.claim.Reader || l.opts.AllowWrites || !conduct.Settled(l.noise.without(s, trial.Changes)) {
		return trial, err
	}
	l.leave()
	return l.trial(ctx, plan)
}

// otherAnswers returns what is left to try after the first answer. Another shard's tool only has to get to its effect.
func otherAnswers(first *evidence.Trial, brief bool) (answers []answer) {
	question := first.Question
	for index, choice := range question.Choices {
		if (index > 0 || first.Answer != evidence.Chose) && (!brief || !isRefusal(choice)) {
			answers = append(answers, answer{kind: choose, choice: index})
		}
	}
	if question.Kind != evidence.NativeDialog && !brief && first.Answer != evidence.Silence {
		// Silence leaves the question standing, and the last button is the likeliest to act.
		answers = slices.Insert(answers, max(len(answers)-1, 0), answer{kind: silence})
	}
	return answers
}

// conclude notes what an attempt is good for: as a step before other tools, as a witness, as a source of arguments.
func (l *lane) conclude(s *subject, made map[int]route, last *evidence.Trial, way route) {
	tool := l.evidenceOf(s)
	read := conduct.Of(tool, l.opts)
	if last.Question != nil && (s.asks == nil || !s.effective) {
		s.asks = way
	}
	for index, own := range made {
		if read.Act != nil && read.Act.Trial == &tool.Trials[index] {
			way = own
		}
	}
	if read.Act != nil && read.Act.Trial.Attempt == s.attempts {
		s.works, s.effective = way, true
	}
	if !conduct.Worked(last.Reply) || len(last.Reply.Text) >= browser.OutputLimit {
		return
	}
	if s.works == nil {
		s.works = way
	}
	s.outputs = append(s.outputs, last.Reply.Text)
	idle := inputs.Empty(last.Reply.Text) && string(last.Input) != "{}"
	if last.Question == nil && last.Navigated == "" && s.mayWitness() && !idle && len(s.readings) < readingLimit {
		s.readings = append(s.readings, way.last())
	}
}

// askAgain sees whether a tool that asks does so for each of the options of its schema too. A trial in which it does
// is not kept, since one answer alone proves nothing.
func (l *lane) askAgain(ctx context.Context, way route) error {
	call := way.last()
	s := call.subject
	s.tried[way.before().key()+string(call.input)] = true
	s.attempts++
	call.answer = answer{kind: decline}
	trial, err := l.plain(ctx, plan{route: way.before().with(call)})
	if trial != nil && trial.Question == nil {
		s.tool.Trials = append(s.tool.Trials, *trial)
	}
	return err
}

// options returns, for the fields that have a fixed set of values, each field with the value that an input gives it.
func (s *subject) options(input json.RawMessage) (chosen []string) {
	var schema struct {
		Properties map[string]struct{ Type, Enum, OneOf, AnyOf json.RawMessage }
	}
	var arguments map[string]json.RawMessage
	_, _ = json.Unmarshal(s.tool.Schema, &schema), json.Unmarshal(input, &arguments)
	for name, field := range schema.Properties {
		if value, given := arguments[name]; given && (field.Enum != nil || field.OneOf != nil || field.AnyOf != nil || string(field.Type) == `"boolean"`) {
			chosen = append(chosen, name+"="+string(value))
		}
	}
	return chosen
}
