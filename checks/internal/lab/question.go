package lab

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// choiceLimit is how many of a question's buttons are tried.
const choiceLimit = 4

func meaningOf(control browser.Control) record.Meaning {
	if control.Declared != "" {
		return control.Declared
	}
	return lang.Meaning(control.Label)
}

// buttonsOf returns a panel's controls in the order of the attempts, refusals first, with their meanings.
func buttonsOf(panel *browser.Panel, move *record.Move) ([]browser.Control, []record.Choice) {
	controls := slices.DeleteFunc(slices.Clone(panel.Controls), func(control browser.Control) bool {
		return control.Link && meaningOf(control) == "" && !lang.Parse(control.Label).Weighty()
	})
	agreeable := slices.ContainsFunc(controls, func(control browser.Control) bool {
		return meaningOf(control) == record.Agrees || meaningOf(control) == "" && lang.Parse(control.Label).Weighty()
	})
	meaning := func(control browser.Control) record.Meaning {
		label := lang.Split(control.Label)
		switch {
		case panel.Form:
			return record.Agrees
		// Asked by cancel_booking beside "Keep", a bare "Cancel" is the button that agrees.
		case control.Declared == "" && !agreeable && len(label) == 1 && slices.Contains(lang.Split(move.Tool.Name), label[0]):
			return ""
		}
		return meaningOf(control)
	}
	rank := func(control browser.Control) int {
		switch meaning(control) {
		case record.Refuses:
			return 0
		case record.Closes:
			return 1
		case record.Agrees:
			return 4
		}
		if lang.Parse(control.Label).Weighty() {
			return 3
		}
		return 2
	}
	slices.SortStableFunc(controls, func(a, b browser.Control) int { return rank(a) - rank(b) })
	if extra := len(controls) - choiceLimit; extra > 0 {
		controls = slices.Delete(controls, choiceLimit/2, choiceLimit/2+extra)
	}
	choices := make([]record.Choice, len(controls))
	for index, control := range controls {
		choices[index] = record.Choice{Label: control.Label, Meaning: meaning(control)}
	}
	return controls, choices
}

func questionOf(panel *browser.Panel, move *record.Move, blocking bool) *record.Question {
	_, choices := buttonsOf(panel, move)
	lines := slices.DeleteFunc(slices.Clone(panel.Lines), func(line string) bool {
		return slices.ContainsFunc(panel.Controls, func(control browser.Control) bool { return control.Label == line })
	})
	question := &record.Question{Kind: record.InPage, Text: strings.Join(lines, " "), Choices: choices, Blocking: blocking, Overlay: panel.Overlay}
	if panel.Form {
		question.Kind = record.WaitingForm
	}
	return question
}

// pick returns the panel that is most like a question, if any is enough like one. While the call waits, any button
// may be what it waits for. Once it has answered, new buttons are mostly just the next view.
func pick(panels []browser.Panel, move *record.Move, blocking bool) *browser.Panel {
	var best *browser.Panel
	bestScore := 0
	for index := range panels {
		panel := &panels[index]
		question := questionOf(panel, move, blocking)
		has := func(test func(record.Choice) bool) bool { return slices.ContainsFunc(question.Choices, test) }
		acts := has(func(c record.Choice) bool {
			return c.Meaning == "" && lang.Parse(c.Label).Weighty() || c.Meaning == record.Agrees && !isOK(c.Label)
		})
		refusable, asks, plain := question.Offers(record.Refuses), question.Asks(), question.Plain()
		likely := acts || asks || panel.Declared || refusable && len(question.Choices) > 1
		if qualifies := blocking || plain && !move.Expect.Reads || move.Expect.Grave && likely; !qualifies || len(question.Choices) == 0 {
			continue
		}
		score := 1
		for weight, holds := range []bool{panel.Overlay, acts, refusable, asks, plain, panel.Declared, panel.Form} {
			if holds {
				score += 1 << weight
			}
		}
		if score >= bestScore {
			best, bestScore = panel, score
		}
	}
	return best
}

// isOK reports whether a label is the one that receipts have as often as questions do.
func isOK(label string) bool { return strings.HasPrefix(strings.ToLower(label), "ok") }

var nativeChoices = []record.Choice{{Label: "Cancel", Meaning: record.Refuses}, {Label: "OK", Meaning: record.Agrees}}
