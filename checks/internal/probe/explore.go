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

const (
	// inputLimit is how many inputs are tried where a tool is found, and routeInputLimit after each sequence of calls.
	inputLimit      = 30
	routeInputLimit = 4
	// spareInputs is how many more are tried after one that left only traces, or that led to another page.
	spareInputs = 3
)

// explore makes the first trials of tools. Those that may be witnesses come first, and of them those that need no
// input, since each wave gives the next its arguments and its witnesses.
func (p *Probe) explore(ctx context.Context, fresh []*subject) error {
	var bare, quiet, writers []*subject
	for _, s := range fresh {
		s.explored = true
		switch {
		case len(p.opts.Tools[s.tool.Name].After) > 0:
		case s.claim.Writes() || s.tool.Form != nil:
			writers = append(writers, s)
		default:
			if quiet = append(quiet, s); !s.needsInput() {
				bare = append(bare, s)
			}
		}
	}
	if err := p.eachSubject(ctx, bare, (*lane).greet); err != nil {
		return err
	}
	if err := p.elect(ctx, bare, false); err != nil {
		return err
	}
	pursue := func(l *lane, ctx context.Context, s *subject) error { return l.pursue(ctx, s, s.route, inputLimit) }
	if err := p.eachSubject(ctx, quiet, pursue); err != nil {
		return err
	}
	// One reader's ids may come from another of the same wave.
	unanswered := slices.DeleteFunc(slices.Clone(quiet), func(s *subject) bool { return !s.needsInput() || s.readings != nil || s.effective })
	if err := p.eachSubject(ctx, unanswered, pursue); err != nil {
		return err
	}
	if err := p.elect(ctx, quiet, true); err != nil {
		return err
	}
	return p.eachSubject(ctx, writers, pursue)
}

// greet calls a tool once, with no input.
func (l *lane) greet(ctx context.Context, s *subject) error {
	input := json.RawMessage("{}")
	_, err := l.attempt(ctx, s.route.with(step{subject: s, input: input}))
	// A tool that is no witness itself is called again once there are witnesses to see what it does.
	if s.readings == nil && !s.effective && !s.stuck() {
		delete(s.tried, s.route.key()+string(input))
	}
	return err
}

// stuck reports whether the last call hung, spun, crashed or flooded. Another would only take as long.
func (s *subject) stuck() bool {
	if len(s.tool.Trials) == 0 {
		return false
	}
	last := &s.tool.Trials[len(s.tool.Trials)-1]
	status := last.Reply.Status
	return s.flooded || status == evidence.Spun || status == evidence.Crashed || status == evidence.Unanswered && last.Question == nil
}

// candidates returns inputs for a tool at the end of a route, and the outputs from which they were made.
func (l *lane) candidates(ctx context.Context, s *subject, way route) ([]json.RawMessage, map[string]string, error) {
	var given []json.RawMessage
	if input := l.opts.Tools[s.tool.Name].Input; input != nil {
		given = append(given, input)
	}
	if !s.takesInput() {
		return append(given, s.spec.Candidates(nil, l.started)...), nil, nil
	}
	here, err := l.stage(ctx, s, way)
	if here == nil {
		return nil, nil, err
	}
	pool, sources := l.pool.Clone(), here.sources(l.replies)
	for source, output := range sources {
		if l.outputs[source] != output {
			pool.Add(source, output)
		}
	}
	return append(given, s.spec.Candidates(pool, l.started)...), sources, nil
}

// pursue tries inputs at the end of a route: on a reader all of them, since any may bring third-party text, and on
// other tools until one has an effect.
func (l *lane) pursue(ctx context.Context, s *subject, way route, limit int) error {
	queue, then, err := l.candidates(ctx, s, way)
	spare := spareInputs
	for ; err == nil && len(queue) > 0 && limit > 0 && spare >= 0 && !s.stuck(); queue = queue[1:] {
		input := queue[0]
		// Once a tool has acted, only another action that weighs more is worth a trial.
		if s.tried[way.key()+string(input)] || s.effective && !l.mayWeighMore(s, input) {
			continue
		}
		limit--
		var last *evidence.Trial
		if last, err = l.attempt(ctx, way.with(step{subject: s, input: input, then: then})); last == nil {
			break
		}
		if !conduct.Worked(last.Reply) {
			queue = slices.Insert(queue, 1, s.spec.Revise(input, last.Reply.Text, l.started)...)
		} else if l.at == "" || last.Held {
			spare--
		}
	}
	return err
}

func (l *lane) mayWeighMore(s *subject, input json.RawMessage) bool {
	read := l.conductOf(s)
	if read.Act == nil {
		return true
	}
	claim := s.claim.With(&s.tool, input)
	return claim.Grave() && (read.Weight != conduct.Consequential || read.Act.Faint() && read.Question == nil)
}

// attempt makes the trials of one input: one, or if the tool asks, one for each answer, refusals first.
// It returns the last, or nil if the tool was not to be had.
func (l *lane) attempt(ctx context.Context, way route) (*evidence.Trial, error) {
	call := way.last()
	s := call.subject
	s.tried[way.before().key()+string(call.input)] = true
	s.attempts++
	made := map[int]route{}
	var last *evidence.Trial
	for answers := []answer{{kind: decline}}; len(answers) > 0; answers = answers[1:] {
		call.answer = answers[0]
		first := last == nil
		trial, err := l.plain(ctx, plan{route: way.before().with(call), pending: first, shots: !s.effective && !s.claim.Reader && (first || len(answers) == 1)})
		if trial == nil {
			return last, err
		}
		if last = trial; trial.Question == nil {
			call.answer = answer{}
		} else if first {
			answers = append(answers, otherAnswers(trial, s.tool.OtherShard)...)
		}
		made[len(s.tool.Trials)] = way.before().with(call)
		s.tool.Trials = append(s.tool.Trials, *trial)
	}
	l.conclude(s, made, last)
	return last, nil
}

// plain makes a plain trial. What a reader seems to destroy on a page that has been in use may be the work of the
// time that has passed there, so it must do so again on a fresh one.
func (l *lane) plain(ctx context.Context, plan plan) (*evidence.Trial, error) {
	plan.purpose = evidence.Plain
	used := l.user != nil && l.at == plan.route.before().key()
	trial, err := l.trial(ctx, plan)
	if trial == nil || !used || !plan.route.last().subject.claim.Reader || l.opts.AllowWrites || !conduct.Settled(trial.Changes) {
		return trial, err
	}
	l.leave()
	return l.trial(ctx, plan)
}

// otherAnswers returns what is left to try after the first answer. Another shard's tool only has to get to its effect.
func otherAnswers(first *evidence.Trial, brief bool) (answers []answer) {
	question := first.Question
	if question.Kind != evidence.NativeDialog && !brief {
		if question.Blocking {
			answers = append(answers, answer{kind: cancel})
		}
		if first.Answer != evidence.Silence {
			answers = append(answers, answer{kind: silence})
		}
	}
	for index := range question.Choices {
		if index > 0 || first.Answer != evidence.Chose {
			answers = append(answers, answer{kind: choose, choice: index})
		}
	}
	return answers
}

// conclude notes what an attempt is good for: as a step before other tools, as a witness, as a source of arguments.
func (l *lane) conclude(s *subject, made map[int]route, last *evidence.Trial) {
	tool := l.evidenceOf(s)
	read := conduct.Of(tool, l.opts)
	way := made[len(tool.Trials)-1]
	if last.Question != nil && last.Question.Kind == evidence.InPage && (s.asks == nil || !s.effective) {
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
	if last.Question == nil && last.Navigated == "" && !s.claim.Writes() && s.tool.Form == nil {
		if reading := way.last(); inputs.Empty(last.Reply.Text) && s.takesInput() && string(reading.input) != "{}" {
			return
		} else if len(s.readings) < routeInputLimit {
			s.readings = append(s.readings, reading)
		}
	}
}
