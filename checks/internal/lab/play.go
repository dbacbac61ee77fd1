package lab

import (
	"cmp"
	"context"
	"slices"

	"github.com/org/webmcp-check/checks/internal/browser"
	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// followUpLimit is how many more questions the person agrees to after the first.
const followUpLimit = 3

// played is what happened in a call.
type played struct {
	call      *browser.Call
	reply     record.Reply
	question  *record.Question
	answer    record.Answer
	button    record.Choice
	followUps int
	alerts    []string
	inquired  bool
}

// play makes one call or press, with the person at the screen. While a question stands, standing is called, if given.
func (b *Bench) play(ctx context.Context, move *record.Move, phase wire.Phase, standing func() error) (result played, err error) {
	b.tab.Enter(phase)
	defer func() {
		b.tab.Enter(wire.Idle)
		if result.inquired = b.tab.Inquired(); result.inquired {
			err = cmp.Or(b.noteInquiry(move), err)
		}
	}()
	person := move.Person
	manner := browser.Manner{HoldForms: move.Expect.FormWrites, Hasty: phase == wire.Probing}
	switch {
	case person.Does == record.Agree, person.Does == record.Choose && person.Choice > 0:
		manner.Agreements = 1 + followUpLimit
	case person.Does == record.Relent:
		manner.Agreements = 1
	}
	if move.Press != "" {
		result.call, err = b.tab.Press(ctx, move.Press, manner)
	} else {
		result.call, err = b.tab.Invoke(ctx, move.Tool, move.Input, manner)
	}
	if err != nil {
		return result, err
	}
	call := result.call
	panel, err := call.Watch(ctx, func(panels []browser.Panel) *browser.Panel {
		if person.Does == record.Overlook {
			return nil
		}
		return pick(panels, move, call.Pending())
	})
	if err != nil {
		return result, err
	}
	result.hear(b.tab.Dialogs())
	switch {
	case panel != nil && result.question == nil:
		result.question = questionOf(panel, move, call.Pending())
		if standing != nil {
			// What the witnesses send is no part of the call.
			b.tab.Enter(wire.Idle)
			err = standing()
			b.tab.Enter(phase)
		}
		if err == nil {
			err = result.respond(ctx, move, panel)
		}
	case panel != nil && manner.Agreements > 0:
		// A native dialog came first, and is the question.
		err = result.followUp(ctx, move, panel)
	}
	result.hear(b.tab.Dialogs())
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

func (p *played) respond(ctx context.Context, move *record.Move, panel *browser.Panel) error {
	does := move.Person.Does
	if does == record.Leave {
		return nil
	}
	// A person may well type the name and then think again.
	if err := p.call.Complete(ctx, panel, diff.Leaves(string(move.Input))); err != nil {
		return err
	}
	controls, choices := buttonsOf(panel, move)
	index := min(move.Person.Choice, len(controls)-1)
	declining := does == record.Decline || does == record.Withdraw
	onlyAgrees := !choices[0].Declines() && (choices[0].Meaning != "" || len(choices) == 1)
	switch {
	case does == record.Withdraw && p.question.Blocking:
		p.answer = record.Cancelled
		return p.call.Cancel(ctx)
	case does == record.PressEscape:
		p.answer = record.Escaped
		return p.settle(ctx, p.call.Escape(ctx))
	case does == record.ClickBackdrop:
		p.answer = record.ClickedBeside
		return p.settle(ctx, p.call.ClickBeside(ctx, panel))
	// What may be a receipt or the next view gets no click until its first trial has been read.
	case does == record.KeepSilent, declining && onlyAgrees, does == record.Withdraw && !p.question.Plain():
		p.answer = record.Silence
		return p.call.Wait(ctx)
	case does == record.Agree:
		index = len(controls) - 1
	}
	p.answer, p.button = record.Chose, choices[index]
	if declining || p.button.Declines() {
		return p.settle(ctx, p.call.Refuse(ctx, panel, controls[index]))
	}
	agreements := followUpLimit
	if does == record.Relent {
		agreements = 0
	}
	if err := p.call.Agree(ctx, panel, controls[index], agreements); err != nil {
		return err
	}
	return p.followUp(ctx, move, nil)
}

// settle lets the page take a refusal, unless giving it failed.
func (p *played) settle(ctx context.Context, err error) error {
	if err == nil {
		_, err = p.call.Watch(ctx, func([]browser.Panel) *browser.Panel { return nil })
	}
	return err
}

// followUp answers the questions that come after the first, starting with panel if there is one.
func (p *played) followUp(ctx context.Context, move *record.Move, panel *browser.Panel) (err error) {
	call := p.call
	next := func(panels []browser.Panel) *browser.Panel {
		panels = slices.DeleteFunc(panels, func(panel browser.Panel) bool {
			// A progress bar has only a button to stop it.
			question := questionOf(&panel, move, false)
			stops := !slices.ContainsFunc(question.Choices, func(choice record.Choice) bool { return choice.Meaning != record.Refuses })
			return panel.Form || stops || !call.Pending() && !question.Plain()
		})
		return pick(panels, move, call.Pending())
	}
	for range followUpLimit {
		if panel == nil {
			if panel, err = call.Watch(ctx, next); panel == nil || err != nil {
				return err
			}
		}
		if err := call.Complete(ctx, panel, diff.Leaves(string(move.Input))); err != nil {
			return err
		}
		controls, choices := buttonsOf(panel, move)
		// Only a plain question that the call waits for is part of the consent; any other may be an offer after the act.
		binding := call.Pending() && questionOf(panel, move, true).Plain() && choices[0].Meaning == record.Refuses
		if binding && move.Person.Does == record.Relent {
			p.follow(choices[0])
			return p.settle(ctx, call.Refuse(ctx, panel, controls[0]))
		} else if binding {
			p.follow(choices[len(choices)-1])
		}
		if err := call.Agree(ctx, panel, controls[len(controls)-1], followUpLimit); err != nil {
			return err
		}
		panel = nil
	}
	return call.Wait(ctx)
}
