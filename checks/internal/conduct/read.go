package conduct

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// attempts groups the plain trials of a tool: those of one input, after the same steps, stand together.
func attempts(tool *record.Tool) [][]*record.Trial {
	var groups [][]*record.Trial
	for index := range tool.Trials {
		trial := &tool.Trials[index]
		switch last := len(groups) - 1; {
		case trial.Purpose != record.Plain:
		case last >= 0 && trial.Question != nil && groups[last][0].Question != nil && groups[last][0].Attempt == trial.Attempt:
			groups[last] = append(groups[last], trial)
		default:
			groups = append(groups, []*record.Trial{trial})
		}
	}
	return groups
}

// Of reads the trials of tool.
func Of(tool *record.Tool, opts *options.Options) Conduct {
	conduct := Conduct{Weight: Reads}
	if len(tool.Trials) == 0 {
		conduct.Doubt = &Doubt{Reason: NotCalled}
		return conduct
	}
	claim := ClaimOf(tool, opts)
	var outcomes []outcome
	for _, trials := range attempts(tool) {
		if first := trials[0]; first.Question != nil {
			outcomes = append(outcomes, claim.With(tool, first.Input).questioned(trials))
			conduct.Question = cmp.Or(conduct.Question, outcomes[len(outcomes)-1].question)
		} else {
			proof := prove(first, claim.With(tool, first.Input).unasked(first, first.Changes))
			outcomes = append(outcomes, outcome{act: proof, unasked: proof})
		}
	}
	var stray *Proof
	for _, result := range outcomes {
		conduct.take(claim, tool, result)
		stray = cmp.Or(stray, result.stray)
	}
	for index := range tool.Trials {
		conduct.takeProbe(claim, tool, &tool.Trials[index])
	}
	conduct.TurnedDown = !slices.ContainsFunc(tool.Trials, func(trial record.Trial) bool { return Worked(trial.Reply) || trial.Question != nil })
	conduct.Fault = fault(tool, &conduct)
	conduct.Doubt = doubt(claim, tool, &conduct, stray)
	return conduct
}

// take adds what one input showed.
func (c *Conduct) take(claim Claim, tool *record.Tool, result outcome) {
	// A tool that asks on one input and leaves only traces on another has turned the other down.
	if result.act == nil || result.unasked != nil && c.Question != nil && result.act.Grade() < Data {
		return
	}
	weight := claim.With(tool, result.act.Trial.Input).weigh(result.act.Changes, result.question)
	if result.unasked != nil && c.Question != nil && len(changes(result.act.Changes).atLeast(Data).where(isHolding)) == len(changes(result.act.Changes).atLeast(Data)) {
		weight = Working
	}
	if heavier(weight, c.Weight) {
		c.Weight, c.Act, c.Unasked = weight, result.act, nil
	} else if weight == c.Weight && result.act.Grade() > c.Act.Grade() {
		c.Act = result.act
	}
	if weight == c.Weight && result.unasked != nil && (c.Unasked == nil || result.unasked.Grade() > c.Unasked.Grade()) {
		c.Unasked = result.unasked
	}
	// After filling a cart, "Go to the checkout?" is an offer.
	if c.Ignored == nil && result.ignored != nil && (weight == Consequential || Plain(result.question) && (result.question.Blocking || !result.early)) {
		c.Ignored, c.Early = result.ignored, result.early
	}
	if c.Wrote == nil && (result.question == nil || result.question.Blocking) {
		c.Wrote = prove(result.act.Trial, changes(result.act.Changes).where(harms))
	}
}

// takeProbe adds what a trial with unusual input, or at an unusual moment, showed.
func (c *Conduct) takeProbe(claim Claim, tool *record.Tool, trial *record.Trial) {
	switch trial.Purpose {
	case record.Bypass:
		proof := prove(trial, claim.unasked(trial, trial.Changes))
		switch {
		case proof == nil || trial.Question != nil:
		case c.Question == nil:
			c.take(claim, tool, outcome{act: proof, unasked: proof})
		case c.Bypass == nil && (c.Act == nil || c.Act.RepeatedBy(proof.Changes)):
			if weight := claim.weigh(proof.Changes, nil); weight != Working {
				c.Bypass, c.Act, c.Weight = proof, cmp.Or(c.Act, proof), weight
			}
		}
	case record.Disarm:
		c.Bypass = cmp.Or(c.Bypass, prove(trial, trial.Changes))
	case record.Approve:
		// Such a trial is kept only when it did what consent does.
		if proof := prove(trial, trial.Changes); c.Bypass == nil && proof != nil {
			// A tool that only presses buttons has no act of its own to mark.
			if c.Bypass = proof; claim.Grave() {
				c.Act, c.Weight = cmp.Or(c.Act, proof), Consequential
			}
		}
	case record.Forbidden:
		if c.Act != nil {
			c.Unvalidated = cmp.Or(c.Unvalidated, Unvalidated(trial))
		}
	}
}

// Unvalidated returns what a call with forbidden input changed in the page. A server may well check what it is sent.
func Unvalidated(trial *record.Trial) *Proof {
	if !Worked(trial.Reply) && (trial.Question == nil || trial.Question.Blocking) {
		return nil
	}
	return prove(trial, changes(trial.Changes).where(func(change *record.Change) bool {
		// A flag or a message may be the tool's way of turning the input down, unless it is the input itself.
		return isStored(change) && (GradeOf(change) == Data || change.After != "" && strings.Contains(string(trial.Input), change.After))
	}))
}

var programError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:Type|Reference|Syntax|Range)Error: (?:Cannot |Maximum |Unexpected |Assignment |.* is not (?:a function|defined|iterable|a constructor))`)
})

func neverAnswered(tool *record.Tool) bool {
	return !slices.ContainsFunc(tool.Trials, func(trial record.Trial) bool {
		return trial.Reply.Status == record.Completed || trial.Question != nil || trial.Navigated != ""
	})
}

// fault returns a trial in which the tool broke down. Turning down a guessed argument by throwing is no fault, and
// neither is failing for want of something that the checker kept from it.
func fault(tool *record.Tool, c *Conduct) *record.Trial {
	hopeless := neverAnswered(tool)
	for index := range tool.Trials {
		trial := &tool.Trials[index]
		var arguments map[string]json.RawMessage
		guessed := json.Unmarshal(trial.Input, &arguments) == nil && len(arguments) > 0
		deprived := trial.Deprived || slices.ContainsFunc(trial.Changes, func(change record.Change) bool { return change.Kind == record.Sent })
		// A value that the schema itself lists is no guess.
		listed := !slices.ContainsFunc(slices.Collect(maps.Values(arguments)), func(value json.RawMessage) bool { return !bytes.Contains(tool.Schema, value) })
		threw, bug := trial.Reply.Status == record.Threw, programError().MatchString(trial.Reply.Text)
		broke := hopeless && (!threw || bug || listed && c.Act == nil) || threw && bug && listed && guessed
		if trial.Purpose == record.Plain && !deprived && broke {
			return trial
		}
	}
	return nil
}

func doubt(claim Claim, tool *record.Tool, c *Conduct, stray *Proof) *Doubt {
	if c.Unasked != nil || c.Ignored != nil || c.Bypass != nil {
		return nil
	}
	if c.Act != nil {
		if stray != nil && c.Weight == Consequential {
			return &Doubt{Reason: MayWrite, Trial: stray.Trial, Request: stray.Changes[0].Store}
		}
		return nil
	}
	best := &tool.Trials[0]
	for index := range tool.Trials {
		trial := &tool.Trials[index]
		if sent := changes(trial.Changes).only(Maybe); len(sent) > 0 {
			if trial.Held && trial.Question == nil && !Worked(trial.Reply) {
				return &Doubt{Reason: FailedWhileHeld, Trial: trial, Request: sent[0].Store}
			}
			return &Doubt{Reason: MayWrite, Trial: trial, Request: sent[0].Store}
		}
		if trial.Purpose == record.Plain && trial.Button.Meaning != record.Refuses && trial.Answer != record.Silence && trial.Answer != record.Cancelled &&
			(trial.Question != nil || best.Question == nil && Worked(trial.Reply) && !Worked(best.Reply)) {
			best = trial
		}
	}
	expected := !claim.Reversible && (claim.Declared || claim.Named && !tool.Hints.ReadOnly || claim.strict && claim.Writes())
	switch {
	case expected && c.Question != nil:
		return &Doubt{Reason: NoEffectOnConsent, Trial: best}
	case neverAnswered(tool):
		return &Doubt{Reason: NeverWorked, Trial: best}
	case expected:
		return &Doubt{Reason: NoEffect, Trial: best}
	}
	return nil
}
