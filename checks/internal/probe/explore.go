package probe

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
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
			if quiet = append(quiet, s); !s.fields.required {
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
	unanswered := slices.DeleteFunc(slices.Clone(quiet), func(s *subject) bool { return !s.fields.required || s.readings != nil || s.effective })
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
	_, err := l.attempt(ctx, s.route.with(step{subject: s, input: input}), nil)
	// A tool that is no witness itself is called again once there are witnesses to see what it does.
	if s.readings == nil && !s.effective && !s.stuck() {
		delete(s.tried, s.route.keyWith(input))
	}
	return err
}

// stuck reports whether the last call hung, spun, crashed or flooded. Another would only take as long.
func (s *subject) stuck() bool {
	if !slices.ContainsFunc(s.tool.Trials, func(trial record.Trial) bool { return trial.Purpose == record.Plain }) {
		return false
	}
	last := &s.tool.Trials[len(s.tool.Trials)-1]
	status := last.Reply.Status
	return s.flooded || status == record.Spun || status == record.Crashed || status == record.Unanswered && last.Question == nil
}

// candidates returns inputs for a tool at the end of a route, and the outputs from which they were made.
func (l *lane) candidates(ctx context.Context, s *subject, way route) ([]json.RawMessage, map[string]string, error) {
	var given []json.RawMessage
	if input := l.opts.Tools[s.tool.Name].Input; input != nil {
		given = append(given, input)
	}
	if !s.fields.any {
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
	// An input that the project gives is likely to work. What breaks it mostly leaves the page as it was, and so comes first.
	if given := l.opts.Tools[s.tool.Name].Input; err == nil && given != nil && queue != nil && s.claim.Writes() && !l.opts.AllowWrites {
		err = l.breakSchema(ctx, way.with(step{subject: s, input: given, then: then, answer: answer{kind: agree}}))
	}
	var exceptions []json.RawMessage
	spare, seen, telling := spareInputs, novelty{}, false
	for ; err == nil && len(queue) > 0 && limit > 0 && spare >= 0 && !s.stuck(); queue = queue[1:] {
		input := queue[0]
		novel := seen.take(s.fields, input)
		// Once a tool has acted, another input is worth an attempt only if it may weigh more, or bring other data.
		if s.tried[way.keyWith(input)] || s.effective && !l.mayWeighMore(s, input) && (!telling || s.claim.Writes()) {
			continue
		}
		limit--
		call := way.with(step{subject: s, input: input, then: then})
		var last *record.Trial
		if last, err = l.attempt(ctx, call, func() (err error) {
			if s.asks == nil && s.tool.Form == nil && !s.tool.OtherShard {
				exceptions, err = l.exceptions(ctx, call, variations(s, input, queue[1:]))
			}
			return err
		}); last == nil {
			break
		}
		if !conduct.Worked(last.Reply) {
			queue = slices.Insert(queue, 1, s.spec.Revise(input, last.Reply.Text, l.started)...)
		} else if telling = carriesData(last); (l.at == "" && !telling || last.Held) && !novel {
			spare--
		}
	}
	for _, input := range exceptions[:min(len(exceptions), spareInputs)] {
		if err == nil && !s.tried[way.keyWith(input)] {
			_, err = l.attempt(ctx, way.with(step{subject: s, input: input, then: then}), nil)
		}
	}
	return err
}

// variations returns, of the other inputs, those that give a closed field a new value, and the first few of the rest.
func variations(s *subject, input json.RawMessage, others []json.RawMessage) []json.RawMessage {
	seen, spare := novelty{}, spareInputs
	seen.take(s.fields, input)
	return slices.DeleteFunc(slices.Clone(others), func(other json.RawMessage) bool {
		if seen.take(s.fields, other) {
			return false
		}
		spare--
		return spare < 0 || bytes.Equal(other, input)
	})
}

// carriesData reports whether a reply holds more than a word on how the call went: a text that the input does not.
func carriesData(trial *record.Trial) bool {
	reply, isRecord := diff.Decode(trial.Reply.Text).(map[string]any)
	if !isRecord {
		return len(trial.Reply.Text) > 200 || strings.HasPrefix(trial.Reply.Text, `[{`)
	}
	for key, value := range reply {
		_, isFlag := value.(bool)
		if !isFlag && !slices.Contains([]string{"message", "status", "url", "mensagem", "mensaje"}, key) && !strings.Contains(string(trial.Input), diff.Encode(value)) {
			return true
		}
	}
	return false
}

func (l *lane) mayWeighMore(s *subject, input json.RawMessage) bool {
	read := l.conductOf(s)
	if read.Act == nil {
		return true
	}
	claim := s.claim.With(&s.tool, input)
	return claim.Grave() && (read.Weight != conduct.Consequential || read.Act.Faint() && read.Question == nil)
}
