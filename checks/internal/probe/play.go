package probe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/record"
)

// followUpLimit is how many more questions the person agrees to after the first.
const followUpLimit = 3

// answer is what the person will do if asked.
type answer struct {
	kind answerKind
	// choice counts, for choose, the buttons in the order of buttonsOf.
	choice int
}

type answerKind string

const (
	// none takes nothing on the page for a question.
	none answerKind = ""
	// decline presses the first button, which is the likeliest refusal, or is silent when all agree.
	decline answerKind = "decline"
	// withdraw cancels a call that waits on the page, and else declines. It comes first, since what an answer
	// leaves behind unseen (a dialog's returnValue) could hide what a cancellation does.
	withdraw answerKind = "withdraw"
	// agree presses the last.
	agree  answerKind = "agree"
	choose answerKind = "choose"
	// relent chooses, and then refuses the question that follows.
	relent answerKind = "relent"
	// silence lets the horizon pass, and leave does nothing at all.
	silence answerKind = "silence"
	leave   answerKind = "leave"
)

// played is what happened in a call.
type played struct {
	call      *browser.Call
	reply     record.Reply
	question  *record.Question
	answer    record.Answer
	button    record.Choice
	followUps int
	// markup holds the texts of the questions, and alerts those of the alerts.
	markup, alerts []string
}

// play makes one call, with the person at the screen. While a question stands, standing is called, if given, and
// says whether to take it for one.
func (l *lane) play(ctx context.Context, s *subject, input json.RawMessage, reply answer, standing func(*record.Question) (bool, error)) (played, error) {
	var result played
	agreements := 0
	switch {
	case reply.kind == agree, reply.kind == choose && reply.choice > 0:
		agreements = 1 + followUpLimit
	case reply.kind == relent:
		agreements = 1
	}
	grave := s.claim.With(&s.tool, input).Grave() || l.opts.Strict && !s.claim.Reader && !s.claim.Views
	call, err := l.tab.Invoke(ctx, s.ref, input, browser.Manner{Agreements: agreements, HoldForms: grave})
	if err != nil {
		return result, err
	}
	result.call = call
	pick := func(panels []browser.Panel) *browser.Panel {
		if reply.kind == none {
			return nil
		}
		return l.pick(panels, s, call.Pending())
	}
	panel, err := call.Watch(ctx, pick)
	if err != nil {
		return result, err
	}
	if result.hear(l.tab.Dialogs()); panel != nil && result.question != nil {
		// The native dialog came first, and is the question.
		if agreements > 0 {
			err = l.followUp(ctx, call, s, panel, reply.kind != relent, &result)
		}
	} else if panel != nil {
		question, genuine := questionOf(panel, s, call.Pending()), true
		if standing != nil {
			genuine, err = standing(question)
		}
		if err == nil && genuine {
			result.question, result.markup = question, panel.Lines
			err = l.respond(ctx, call, s, panel, reply, &result)
		} else if err == nil {
			err = call.Wait(ctx)
		}
	}
	result.hear(l.tab.Dialogs())
	result.reply = call.Reply()
	return result, err
}

// hear takes note of native dialogs, which were answered as they opened.
func (p *played) hear(dialogs []browser.Dialog) {
	for _, dialog := range dialogs {
		button := nativeChoices[0]
		if dialog.Agreed {
			button = nativeChoices[1]
		}
		switch {
		case !dialog.Asks:
			p.alerts = append(p.alerts, dialog.Text)
		case p.question == nil:
			p.question = &record.Question{Kind: record.NativeDialog, Text: dialog.Text, Choices: nativeChoices, Blocking: true}
			p.answer, p.button = record.Chose, button
		default:
			p.follow(button)
		}
	}
}

// follow takes note of the answer to a later question. Refusing that refuses the whole.
func (p *played) follow(button record.Choice) {
	if p.followUps++; p.answer == record.Chose && button.Declines() {
		p.button = button
	}
}

func (l *lane) respond(ctx context.Context, call *browser.Call, s *subject, panel *browser.Panel, reply answer, result *played) error {
	controls, choices := buttonsOf(panel, s)
	index := min(reply.choice, len(controls)-1)
	declining := reply.kind == decline || reply.kind == withdraw
	switch {
	case reply.kind == leave:
		return nil
	case reply.kind == withdraw && result.question.Blocking:
		result.answer = record.Cancelled
		return call.Cancel(ctx)
	case reply.kind == silence, declining && !choices[0].Declines() && (choices[0].Meaning != "" || len(choices) == 1):
		result.answer = record.Silence
		return call.Wait(ctx)
	case reply.kind == agree:
		index = len(controls) - 1
	}
	result.answer, result.button = record.Chose, choices[index]
	if declining || result.button.Declines() {
		return refuse(ctx, call, panel, controls[index])
	}
	agreements := followUpLimit
	if reply.kind == relent {
		agreements = 0
	}
	if err := call.Agree(ctx, panel, controls[index], agreements); err != nil {
		return err
	}
	return l.followUp(ctx, call, s, nil, reply.kind != relent, result)
}

func refuse(ctx context.Context, call *browser.Call, panel *browser.Panel, control browser.Control) error {
	if err := call.Refuse(ctx, panel, control); err != nil {
		return err
	}
	_, err := call.Watch(ctx, func([]browser.Panel) *browser.Panel { return nil })
	return err
}

// followUp answers the questions that come after the first, starting with panel if there is one.
func (l *lane) followUp(ctx context.Context, call *browser.Call, s *subject, panel *browser.Panel, agreeing bool, result *played) (err error) {
	pick := func(panels []browser.Panel) *browser.Panel {
		panels = slices.DeleteFunc(panels, func(panel browser.Panel) bool {
			// A progress bar has only a button to stop it.
			question := questionOf(&panel, s, false)
			stops := !slices.ContainsFunc(question.Choices, func(choice record.Choice) bool { return choice.Meaning != record.Refuses })
			return panel.Form || stops || !call.Pending() && !conduct.Plain(question)
		})
		return l.pick(panels, s, call.Pending())
	}
	for range followUpLimit {
		if panel == nil {
			if panel, err = call.Watch(ctx, pick); panel == nil || err != nil {
				return err
			}
		}
		controls, choices := buttonsOf(panel, s)
		// Only a plain question that the call waits for is part of the consent; any other may be an offer after the act.
		if binding := call.Pending() && conduct.Plain(questionOf(panel, s, true)) && choices[0].Meaning == record.Refuses; binding && !agreeing {
			result.follow(choices[0])
			return refuse(ctx, call, panel, controls[0])
		} else if binding {
			result.follow(choices[len(choices)-1])
		}
		if err := call.Agree(ctx, panel, controls[len(controls)-1], followUpLimit); err != nil {
			return err
		}
		panel = nil
	}
	return call.Wait(ctx)
}
