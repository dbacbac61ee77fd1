package plan

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/internal/lang"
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
// input, since each round gives the next its arguments and its witnesses.
func (p *Planner) explore(fresh []*subject) {
	var bare, readers, others []*subject
	for _, s := range fresh {
		s.explored = true
		switch {
		case len(s.Tool.Config.After) > 0:
		case !s.mayWitness():
			others = append(others, s)
		default:
			if readers = append(readers, s); !s.spec.Requires() {
				bare = append(bare, s)
			}
		}
	}
	pursue := func(w *session, s *subject) {
		w.pursue(s, s.Tool.Route, inputLimit)
		w.tryMarkupOnward(s)
	}
	p.together(bare, (*session).greet)
	p.together(readers, pursue)
	// One reader's ids may come from another of the same round.
	p.together(slices.DeleteFunc(readers, func(s *subject) bool { return !s.spec.Requires() || s.works() != nil }), pursue)
	p.each(others, pursue)
}

// greet calls a tool once, with no input.
func (w *session) greet(s *subject) {
	way := s.Tool.Route.With(w.call(s, json.RawMessage("{}"), nil))
	// Where all that it can reach was in sight, witnesses would see no more. They do see a server.
	if seen := w.attempt(s, way, nil); seen != nil && !s.effective() && !s.stuck() && (w.site.WritesAllowed || len(seen.Unread) > 0 || !seen.Repeated) {
		delete(s.tried, attemptKey(way))
	}
}

func attemptKey(way record.Route) string { return way.Before().Key() + "\n" + string(way.Last().Input) }

// novelty remembers which values of a tool's closed fields have been tried.
type novelty map[string]bool

// take notes choices, and reports whether any was new.
func (n novelty) take(choices []string) (novel bool) {
	for _, choice := range choices {
		novel, n[choice] = novel || !n[choice], true
	}
	return novel
}

// pursue tries inputs at the end of a route: on a reader all of them, since any may bring third-party text, and on
// other tools until one has an effect.
func (w *session) pursue(s *subject, route record.Route, limit int) {
	if s.stuck() {
		return
	}
	queue := w.candidates(s, record.Experiment{Route: route})
	var exceptions []record.Move
	spare, choices, telling := spareInputs, novelty{}, false
	for ; len(queue) > 0 && limit > 0 && spare >= 0 && !s.stuck(); queue = queue[1:] {
		call := queue[0]
		novel := choices.take(s.spec.Choices(call.Input))
		// Once a tool has acted, another input is worth an attempt only if it may weigh more, or bring other data.
		if s.tried[attemptKey(route.With(call))] || s.effective() && !s.mayWeighMore(call.Input, novel) && (!telling || s.Claim.Writes()) {
			continue
		}
		limit--
		asked := s.asks() != nil
		last := w.attempt(s, route.With(call), func() {
			if !asked && s.Tool.Form == nil && !s.Tool.OtherShard {
				exceptions = w.exceptions(s, route, s.variations(call, queue[1:]))
			}
		})
		switch {
		case last == nil:
			return
		case last.Held() || last.Question != nil && !s.effective():
			spare--
		case !worked(last):
			for index, input := range s.spec.Revise(call.Input, last.Reply.Text, w.site.Began) {
				queue = slices.Insert(queue, 1+index, w.call(s, input, call.Sources))
			}
			queue = append(queue, w.fromConstants(s, call, last)...)
		default:
			if telling = carriesData(last.Trial); (w.dirty || last.Navigated != "") && !novel && !telling {
				spare--
			}
		}
	}
	for _, call := range exceptions[:min(len(exceptions), spareInputs)] {
		w.attempt(s, route.With(call), nil)
	}
}

// fromConstants returns calls with the texts that the guard at which a call ended compares with.
func (w *session) fromConstants(s *subject, call record.Move, stopped *effect.Seen) (calls []record.Move) {
	if stopped.Stop == nil || stopped.Stop.Unrun == nil || !s.first("constants "+stopped.Stop.Unrun.Text()) {
		return nil
	}
	for _, constant := range stopped.Stop.Unrun.Constants() {
		for _, variant := range s.spec.WithText(call.Input, constant) {
			calls = append(calls, w.call(s, variant.Input, call.Sources))
		}
	}
	return calls[:min(len(calls), 2*routeInputLimit)]
}

// carriesData reports whether a reply holds more than a word on how the call went: a text that the input does not.
func carriesData(trial *record.Trial) bool {
	const longestRemark = 200
	reply, isRecord := diff.Decode(trial.Reply.Text).(map[string]any)
	if !isRecord {
		return len(trial.Reply.Text) > longestRemark || strings.HasPrefix(trial.Reply.Text, `[{`)
	}
	own := 0
	for _, value := range reply {
		switch _, isFlag := value.(bool); {
		case isFlag, strings.Contains(string(trial.Input), diff.Encode(value)):
		default:
			own++
		}
	}
	_, remarks := reply["message"]
	return own > 1 || own == 1 && !remarks
}

// mayWeighMore reports whether an input is worth trying on a tool that has shown an effect.
func (s *subject) mayWeighMore(input json.RawMessage, novel bool) bool {
	c := &s.conduct
	faint := c.Act.Grade() < effect.Data && c.Question == nil
	if c.Weight == effect.Consequential || faint && s.Claim.Class == lang.Remove && !s.Claim.Views {
		return faint
	}
	raising := lang.Split(strings.Join(s.spec.Choices(input), " ")).Has(lang.Public, lang.Destroy, lang.Act, lang.Access, lang.Permanent)
	return s.Claim.With(input).Grave() || novel && (raising || c.Weight == effect.Unclear && s.attempts <= spareInputs)
}
