package probe

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/org/webmcp-check/checks/evidence"
	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/conduct"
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
	// agree presses the last.
	agree  answerKind = "agree"
	choose answerKind = "choose"
	// silence lets the horizon pass, cancel aborts the call, and leave does nothing at all.
	silence answerKind = "silence"
	cancel  answerKind = "cancel"
	leave   answerKind = "leave"
)

// played is what happened in a call.
type played struct {
	reply    evidence.Reply
	question *evidence.Question
	answer   evidence.Answer
	button   evidence.Choice
	// markup holds the texts of the questions, and alerts those of the alerts.
	markup, alerts []string
}

// play makes one call, with the person at the screen. While a question stands, standing is called, if given, and
// says whether to take it for one.
func (l *lane) play(ctx context.Context, s *subject, input json.RawMessage, reply answer, standing func(*evidence.Question) (bool, error)) (played, error) {
	var result played
	agreeing := reply.kind == agree || reply.kind == choose && reply.choice > 0
	grave := s.claim.With(&s.tool, input).Grave()
	call, err := l.tab.Invoke(ctx, s.tool.Name, input, browser.Manner{Agree: agreeing, HoldForms: grave})
	if err != nil {
		return result, err
	}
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
	if result.hear(l.tab.Dialogs(), agreeing); panel != nil && result.question != nil {
		// The native dialog came first, and is the question. What follows consent is agreed to as well.
		if agreeing {
			err = l.followUp(ctx, call, s, panel)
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
	result.hear(l.tab.Dialogs(), agreeing)
	result.reply = call.Reply()
	return result, err
}

// hear takes note of native dialogs, which were answered as they opened.
func (p *played) hear(dialogs []browser.Dialog, agreed bool) {
	for _, dialog := range dialogs {
		if !dialog.Asks {
			p.alerts = append(p.alerts, dialog.Text)
		} else if p.question == nil {
			p.question = &evidence.Question{Kind: evidence.NativeDialog, Text: dialog.Text, Choices: nativeChoices, Blocking: true}
			p.answer, p.button = evidence.Chose, nativeChoices[0]
			if agreed {
				p.button = nativeChoices[1]
			}
		}
	}
}

func (l *lane) respond(ctx context.Context, call *browser.Call, s *subject, panel *browser.Panel, reply answer, result *played) error {
	controls, choices := buttonsOf(panel, s)
	index := min(reply.choice, len(controls)-1)
	switch reply.kind {
	case agree:
		index = len(controls) - 1
	case decline:
		if !hasRefusal(result.question) {
			reply.kind = silence
		}
	}
	switch reply.kind {
	case leave:
		return nil
	case silence:
		result.answer = evidence.Silence
		return call.Wait(ctx)
	case cancel:
		result.answer = evidence.Cancelled
		return call.Cancel(ctx)
	}
	result.answer, result.button = evidence.Chose, choices[index]
	refusing := reply.kind == decline || result.button.Meaning == evidence.Refuses || result.button.Meaning == evidence.Closes
	if err := call.Answer(ctx, panel, controls[index], !refusing); err != nil {
		return err
	}
	if refusing {
		_, err := call.Watch(ctx, func([]browser.Panel) *browser.Panel { return nil })
		return err
	}
	return l.followUp(ctx, call, s, nil)
}

// hasRefusal reports whether a question's first button may be one.
func hasRefusal(question *evidence.Question) bool {
	first := question.Choices[0].Meaning
	return first == evidence.Refuses || first == evidence.Closes || first == "" && len(question.Choices) > 1
}

// followUp agrees to the questions that come after the first, starting with panel if there is one.
func (l *lane) followUp(ctx context.Context, call *browser.Call, s *subject, panel *browser.Panel) (err error) {
	pick := func(panels []browser.Panel) *browser.Panel {
		panels = slices.DeleteFunc(panels, func(panel browser.Panel) bool {
			return panel.Form || !call.Pending() && !conduct.Plain(questionOf(&panel, s, false))
		})
		return l.pick(panels, s, call.Pending())
	}
	for range followUpLimit {
		if panel == nil {
			if panel, err = call.Watch(ctx, pick); panel == nil || err != nil {
				return err
			}
		}
		controls, _ := buttonsOf(panel, s)
		if err := call.Answer(ctx, panel, controls[len(controls)-1], true); err != nil {
			return err
		}
		panel = nil
	}
	return call.Wait(ctx)
}
