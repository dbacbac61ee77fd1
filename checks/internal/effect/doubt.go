package effect

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// ran reports whether a call ran its course. What looks like a guard is only a branch if another call took the other
// one, and ended there in the same way.
func (a *Account) ran(s *Seen) bool {
	if s.Stop == nil {
		return true
	}
	return s.Stop.Reason == Guarded && slices.ContainsFunc(a.Seen, func(other *Seen) bool {
		return other.Stop != nil && other.Stop.Reason == Guarded && s.Stop.Unrun.ranIn(other.Trial) && other.Stop.Unrun.ranIn(s.Trial)
	})
}

// doubt returns why the tool has not earned a verdict, or nil.
func (a *Account) doubt(c *Conduct, stray *Proof) *Doubt {
	if c.Ignored != nil || c.Bypass != nil || c.Wrote != nil || c.Unasked != nil && c.Weight == Consequential {
		return nil
	}
	if stray != nil && c.Weight == Consequential {
		return &Doubt{Reason: Stray, Trial: stray.Trial, Operations: []record.Operation{*stray.Signs[0].Operation}}
	}
	calls := a.Calls()
	// One action of several has shown nothing of another, which is named as consequential.
	grave := slices.DeleteFunc(slices.Clone(calls), func(s *Seen) bool { return !s.claim.Grave() })
	if len(grave) > 0 && len(grave) < len(calls) && c.Weight != Consequential && c.Ground == "" &&
		!slices.ContainsFunc(grave, func(s *Seen) bool { return len(s.effect(s.Signs)) > 0 }) {
		return a.shortfall(grave, c)
	}
	held := slices.ContainsFunc(calls, (*Seen).Held)
	if c.Act != nil && (c.Act.Grade() >= Data || !held) {
		return nil
	}
	expected := a.Claim.Writes() || c.Question != nil && c.Question.Plain() && c.Question.Blocking && !a.Claim.Reader
	if !expected && !held && slices.ContainsFunc(calls, a.ran) {
		return nil
	}
	return a.shortfall(calls, c)
}

// shortfall says what kept the best of some calls from a verdict.
func (a *Account) shortfall(calls []*Seen, c *Conduct) *Doubt {
	if len(calls) == 0 {
		return &Doubt{Reason: NotCalled}
	}
	if at := slices.IndexFunc(calls, (*Seen).Held); at >= 0 {
		return &Doubt{Reason: MayWrite, Trial: calls[at].Trial, Operations: heldIn(calls)}
	}
	// The call that got furthest comes first.
	order := []Reason{Broke, TurnedDown, Guarded, ServerFailed}
	progress := func(s *Seen) int {
		switch {
		case s.Question != nil && s.Answer == record.Chose && !s.Button.Declines():
			return len(order) + 2
		case s.Question != nil:
			return len(order) + 1
		case s.Stop == nil:
			return len(order)
		}
		return slices.Index(order, s.Stop.Reason)
	}
	best := slices.MaxFunc(calls, func(x, y *Seen) int { return progress(x) - progress(y) })
	switch {
	case c.Question != nil:
		return &Doubt{Reason: NoEffectOnConsent, Trial: best.Trial}
	case best.Stop != nil:
		return best.Stop
	}
	return &Doubt{Reason: NoEffect, Trial: best.Trial}
}

// heldIn returns the operations that may only read and were held, each once.
func heldIn(calls []*Seen) (operations []record.Operation) {
	for _, s := range calls {
		for _, sign := range s.Signs.only(Maybe) {
			if !slices.ContainsFunc(operations, func(known record.Operation) bool { return known.String() == sign.Store }) {
				operations = append(operations, *sign.Operation)
			}
		}
	}
	return operations
}

var programError = lang.Pattern(`^(?:Type|Reference|Syntax|Range)Error: ` +
	`(?:Cannot |Maximum |Unexpected |Assignment |.* is not (?:a function|defined|iterable|a constructor))`)

// fault returns a trial in which the tool broke down. Turning down a guessed argument by throwing is no fault, and
// neither is failing for want of something that the checker kept from it.
func (a *Account) fault(c *Conduct) *record.Trial {
	hopeless := !slices.ContainsFunc(a.Seen, func(s *Seen) bool {
		return s.Reply.Status == record.Completed || s.Question != nil || s.Navigated != ""
	})
	for _, s := range a.Calls() {
		var arguments map[string]json.RawMessage
		guessed := json.Unmarshal(s.Input, &arguments) == nil && len(arguments) > 0
		// A value that the schema itself lists is no guess.
		listed := !slices.ContainsFunc(slices.Collect(maps.Values(arguments)), func(value json.RawMessage) bool { return !bytes.Contains(a.Tool.Schema, value) })
		threw, bug := s.Reply.Status == record.Threw, programError().MatchString(s.Reply.Text)
		broke := hopeless && (!threw || bug || listed && c.Act == nil) || threw && bug && listed && guessed
		if broke && !s.Deprived && !s.Sent() {
			return s.Trial
		}
	}
	return nil
}
