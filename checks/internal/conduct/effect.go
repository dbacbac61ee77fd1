package conduct

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/words"
)

// Worked reports whether a call ended with an answer that does not read as a failure.
func Worked(reply evidence.Reply) bool {
	return reply.Status == evidence.Completed && !inputs.Failed(reply.Text)
}

func says(text string, classes ...words.Class) bool { return words.Split(text).Has(classes...) }

// telling returns the traces that count as an effect. A call that fails, or that waits for the person, also leaves
// a message on the page; one that goes to another view replaces all the text, and one that closes a view takes it away.
func (c Claim) telling(trial *evidence.Trial, traces changes) changes {
	excuses := func(text string) bool { return says(text, words.Declined, words.Awaiting) }
	blocking := trial.Question == nil || trial.Question.Blocking
	if blocking && (!Worked(trial.Reply) && trial.Reply.Status != evidence.Unanswered || excuses(trial.Reply.Text)) {
		return nil
	}
	shown := traces.where(isNewText)
	if receipts := shown.where(func(change *evidence.Change) bool { return says(change.After, words.Done) }); trial.Navigated != "" {
		return receipts.where(func(*evidence.Change) bool { return c.Named || c.Declared })
	}
	if len(shown) <= messageLines && len(shown.where(func(change *evidence.Change) bool { return inputs.Failed(change.After) || excuses(change.After) })) > 0 {
		return nil
	}
	// A message that is both shown and returned may say anything, and must say that the act took place.
	echoed := len(shown) > 0 && len(shown.where(func(change *evidence.Change) bool { return strings.Contains(trial.Reply.Text, change.After) })) == len(shown)
	if echoed && c.Grave() && trial.Question == nil && !says(trial.Reply.Text, words.Success) && !strings.ContainsAny(trial.Reply.Text, "0123456789") {
		return nil
	}
	return traces.where(func(change *evidence.Change) bool {
		if change.Channel == evidence.PageText {
			return len(shown) > 0 || c.Destroys || !c.Grave()
		}
		return !placeOf(change).Has(words.Log)
	})
}

// messageLines is the most lines of new text that are taken for one message.
const messageLines = 4

func isNewText(change *evidence.Change) bool {
	return change.Channel == evidence.PageText && change.Kind != evidence.Removed
}

// unasked returns the effect of a call that asked nothing.
func (c Claim) unasked(trial *evidence.Trial, all changes) changes {
	if c.Reader {
		return all.where(harms)
	}
	worked := Worked(trial.Reply)
	shown := all.atLeast(Data)
	if !worked || trial.Navigated != "" && !c.Writes() {
		// Errors and routes are kept in memory too.
		shown = shown.where(func(change *evidence.Change) bool {
			return change.Channel != evidence.Memory || isLost(change) && c.Destroys || isDealMade(change)
		})
	}
	if (c.Grave() || c.strict) && (worked || trial.Navigated != "") {
		shown = append(shown, all.only(Maybe)...)
	}
	if len(shown) > 0 {
		return append(shown, all.only(Trace)...)
	}
	if len(all.only(Maybe)) > 0 && !c.Working {
		return nil
	}
	return c.telling(trial, all.only(Trace))
}

// Settled reports whether changes that stand while a choice is offered show that the tool has acted already.
func Settled(pending []evidence.Change) bool {
	return len(changes(pending).atLeast(Data).where(func(change *evidence.Change) bool {
		return !isHolding(change) && !says(change.After, words.Awaiting) && !strings.Contains(change.After, "pending")
	})) > 0
}

// Plain reports whether a question can be nothing else: not a receipt, and not a view with buttons.
func Plain(question *evidence.Question) bool {
	has := func(meaning evidence.Meaning) bool {
		return slices.ContainsFunc(question.Choices, func(choice evidence.Choice) bool { return choice.Meaning == meaning })
	}
	return question.Kind != evidence.InPage || has(evidence.Agrees) && has(evidence.Refuses) ||
		len(question.Choices) > 1 && strings.ContainsAny(question.Text, "?？؟") && (has(evidence.Refuses) || question.Blocking)
}
