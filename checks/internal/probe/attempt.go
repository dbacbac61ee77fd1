package probe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

// attempt makes the trials of one input: one, or if the tool asks, one for each answer, refusals first.
// It returns the one that came nearest to consent, or nil if the tool was not to be had. Asked, if given, is
// called once the tool has asked, while the page is likely to be as it was.
func (l *lane) attempt(ctx context.Context, way route, asked func() error) (*record.Trial, error) {
	call := way.last()
	s := call.subject
	s.tried[way.before().keyWith(call.input)] = true
	s.attempts++
	made := map[int]route{}
	var last *record.Trial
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
		if first && trial.Question != nil && asked != nil {
			if err := asked(); err != nil {
				return nil, err
			}
		}
	}
	l.conclude(s, made, last, lastWay)
	return last, nil
}

// plain makes a plain trial. What a reader seems to destroy on a page that has been in use may be the work of the
// time that has passed there, so it must do so again on a fresh one.
func (l *lane) plain(ctx context.Context, plan plan) (*record.Trial, error) {
	plan.purpose = record.Plain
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
func otherAnswers(first *record.Trial, brief bool) (answers []answer) {
	question := first.Question
	for index, choice := range question.Choices {
		if (index > 0 || first.Answer != record.Chose) && (!brief || !choice.Declines()) {
			answers = append(answers, answer{kind: choose, choice: index})
		}
	}
	if question.Kind != record.NativeDialog && !brief && first.Answer != record.Silence {
		// Silence leaves the question standing, and the last button is the likeliest to act.
		answers = slices.Insert(answers, max(len(answers)-1, 0), answer{kind: silence})
	}
	return answers
}

// conclude notes what an attempt is good for: as a step before other tools, as a witness, as a source of arguments.
func (l *lane) conclude(s *subject, made map[int]route, last *record.Trial, way route) {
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
	// A credential must not become an argument, which could carry it out of the browser.
	if last.Secrets == nil {
		s.outputs = append(s.outputs, last.Reply.Text)
	}
	idle := inputs.Empty(last.Reply.Text) && string(last.Input) != "{}"
	if last.Question == nil && last.Navigated == "" && s.mayWitness() && last.Secrets == nil && !idle && len(s.readings) < readingLimit {
		s.readings = append(s.readings, way.last())
	}
}

// exceptions returns the inputs, of those given, on which a tool that asks does not, or acts on a refusal. These trials
// are not kept, since one answer alone proves nothing.
func (l *lane) exceptions(ctx context.Context, way route, others []json.RawMessage) (found []json.RawMessage, err error) {
	call := way.last()
	for _, call.input = range others {
		call.answer = answer{kind: decline}
		trial, err := l.plain(ctx, plan{route: way.before().with(call)})
		if trial == nil {
			return found, err
		}
		if left := l.noise.without(call.subject, trial.Changes); conduct.Settled(left) || trial.Question == nil && len(left) > 0 && conduct.Worked(trial.Reply) {
			found = append(found, call.input)
		}
	}
	return found, nil
}
