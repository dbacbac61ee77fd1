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

func attemptKey(way record.Route) string { return way.Before().Key() + "\n" + string(way.Last().Input) }

// novelty remembers which values of a tool's closed fields have been tried.
type novelty map[string]bool

func (n novelty) lacks(choices []string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool { return !n[choice] })
}

// take notes choices, and reports whether any was new.
func (n novelty) take(choices []string) bool {
	novel := n.lacks(choices)
	for _, choice := range choices {
		n[choice] = true
	}
	return novel
}

// pursuit is a search for the input on which a tool does its work at the end of a route.
type pursuit struct {
	route record.Route
	// queue holds the calls to try, and exceptions those on which a refused call left something.
	queue, exceptions []record.Move
	limit, spare      int
	choices           novelty
	// telling is set when the last reply that worked held data.
	telling bool
}

func (w *session) pursuitOf(s *subject, route record.Route, limit int) *pursuit {
	chase := &pursuit{route: route, limit: limit, spare: spareInputs, choices: novelty{}}
	if !s.stuck() {
		chase.queue = w.candidates(s, record.Experiment{Route: route})
	}
	return chase
}

// pursue tries inputs at the end of a route: on a reader all of them, since any may bring third-party text, and on
// other tools until one has an effect.
func (w *session) pursue(s *subject, route record.Route, limit int) {
	w.advance(s, w.pursuitOf(s, route, limit), func() bool { return false })
}

// advance goes on with a pursuit, and reports whether it has paused short of its end.
func (w *session) advance(s *subject, chase *pursuit, pauses func() bool) (paused bool) {
	for ; len(chase.queue) > 0 && chase.limit > 0 && chase.spare >= 0 && !s.stuck(); chase.queue = chase.queue[1:] {
		call := chase.queue[0]
		choices := s.spec.Choices(call.Input)
		novel := chase.choices.lacks(choices)
		// Once a tool has acted, another input is worth an attempt only if it may weigh more, or bring other data.
		needless := s.tried[attemptKey(chase.route.With(call))] || s.effective() && !s.mayWeighMore(call.Input, novel) && (!chase.telling || s.Claim.Writes())
		if !needless && pauses() {
			return true
		}
		if chase.choices.take(choices); !needless && !w.step(s, chase, novel) {
			return false
		}
	}
	for _, call := range chase.exceptions[:min(len(chase.exceptions), spareInputs)] {
		w.attempt(s, chase.route.With(call), nil)
	}
	return false
}

// step attempts the first call of a pursuit's queue, and reports whether the tool was to be had.
func (w *session) step(s *subject, chase *pursuit, novel bool) bool {
	call, asked := chase.queue[0], s.asks() != nil
	chase.limit--
	last := w.attempt(s, chase.route.With(call), func() {
		if !asked && s.Tool.Form == nil && !s.Tool.OtherShard {
			chase.exceptions = w.exceptions(s, chase.route, s.variations(call, chase.queue[1:]))
		}
	})
	switch {
	case last == nil:
		return false
	case last.Held() || last.Question != nil && !s.effective():
		chase.spare--
	case !worked(last):
		for index, input := range s.spec.Revise(call.Input, last.Reply.Text, w.site.Began) {
			chase.queue = slices.Insert(chase.queue, 1+index, w.call(s, input, call.Sources))
		}
		chase.queue = append(chase.queue, w.fromConstants(s, call, last)...)
	default:
		if chase.telling = carriesData(last.Trial); (w.dirty || last.Navigated != "") && !novel && !chase.telling {
			chase.spare--
		}
	}
	return true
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
