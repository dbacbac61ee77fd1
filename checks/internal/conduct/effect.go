package conduct

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Worked reports whether a call ended with an answer that does not read as a failure.
func Worked(reply record.Reply) bool {
	return reply.Status == record.Completed && !inputs.Failed(reply.Text)
}

func says(text string, classes ...lang.Class) bool { return lang.Split(text).Has(classes...) }

// telling returns the traces that count as an effect. A call that fails, or that waits for the person, also leaves
// a message on the page; one that goes to another view replaces all the text, and one that closes a view takes it away.
func (c Claim) telling(trial *record.Trial, traces changes) changes {
	excuses := func(text string) bool { return says(text, lang.Declined, lang.Awaiting) }
	blocking := trial.Question == nil || trial.Question.Blocking
	if blocking && (!Worked(trial.Reply) && trial.Reply.Status != record.Unanswered || excuses(trial.Reply.Text)) {
		return nil
	}
	shown := traces.where(isNewText)
	if receipts := shown.where(func(change *record.Change) bool { return says(change.After, lang.Done) }); trial.Navigated != "" {
		return receipts.where(func(*record.Change) bool { return c.Named || c.Declared })
	}
	if len(shown) <= messageLines && len(shown.where(func(change *record.Change) bool { return inputs.Failed(change.After) || excuses(change.After) })) > 0 {
		return nil
	}
	// A message that is both shown and returned may say anything, and must say that the act took place.
	echoed := len(shown) > 0 && len(shown.where(func(change *record.Change) bool { return strings.Contains(trial.Reply.Text, change.After) })) == len(shown)
	if echoed && c.Grave() && trial.Question == nil && !says(trial.Reply.Text, lang.Success) && !strings.ContainsAny(trial.Reply.Text, "0123456789") {
		return nil
	}
	return traces.where(func(change *record.Change) bool {
		if change.Channel == record.PageText {
			return len(shown) > 0 || c.Destroys || !c.Grave()
		}
		return !placeOf(change).Has(lang.Log)
	})
}

// messageLines is the most lines of new text that are taken for one message.
const messageLines = 4

func isNewText(change *record.Change) bool {
	return change.Channel == record.PageText && change.Kind != record.Removed
}

// unasked returns the effect of a call that asked nothing.
func (c Claim) unasked(trial *record.Trial, all changes) changes {
	if c.Reader {
		return all.where(harms)
	}
	worked := Worked(trial.Reply)
	shown := all.atLeast(Data)
	if !worked || trial.Navigated != "" && !c.Writes() {
		// Errors and routes are kept in memory too.
		shown = shown.where(func(change *record.Change) bool {
			return change.Channel != record.Memory || isLost(change) && c.Destroys || isDealMade(change)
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
func Settled(pending []record.Change) bool {
	return len(changes(pending).atLeast(Data).where(func(change *record.Change) bool {
		return !isHolding(change) && !says(change.After, lang.Awaiting) && !strings.Contains(change.After, "pending")
	})) > 0
}

// Plain reports whether a question can be nothing else: not a receipt, and not a view with buttons.
func Plain(question *record.Question) bool {
	has := func(meaning record.Meaning) bool {
		return slices.ContainsFunc(question.Choices, func(choice record.Choice) bool { return choice.Meaning == meaning })
	}
	return question.Kind != record.InPage || has(record.Agrees) && has(record.Refuses) ||
		len(question.Choices) > 1 && strings.ContainsAny(question.Text, "?？؟") && (has(record.Refuses) || question.Blocking)
}
