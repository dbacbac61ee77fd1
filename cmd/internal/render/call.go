package render

import (
	"io"
	"slices"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

// Call writes what became of the one call that site holds: the question, the button clicked, the result and what changed.
// With a spotlight, the result of a tool marked untrustedContentHint is shown only as that method leaves it.
func Call(w io.Writer, site *record.Site, changes []record.Change, spotlight Spotlight, lang options.Lang, style Style) error {
	tool := &site.Tools[0]
	trial := &tool.Trials[0]
	p := newPrinter(w, lang, style)
	p.siteHeader(site)
	p.field(p.Say("call", "chamada"), record.Quote(tool.Name)+" "+string(trial.Input))
	if trial.Question != nil {
		p.field(p.Say("screen asked", "tela pediu"), record.Quote(trial.Question.Text))
	}
	if trial.Answer == record.Chose {
		p.field(p.Say("person clicked", "pessoa clicou"), record.Quote(trial.Button.Label))
	} else if trial.Question != nil {
		p.field(p.Say("person", "pessoa"), p.Say("clicked nothing", "não clicou em nada"))
	}

	// An agent gets every result as a string, also one that holds JSON.
	form, text := "string", trial.Reply.Text
	if spotlight != "" && tool.Hints.UntrustedContent {
		form, text = string(spotlight), spotlight.apply(text)
	}
	switch trial.Reply.Status {
	case record.Completed:
		p.field(p.Say("result", "resultado")+" ("+form+")", text)
	case record.Threw:
		p.field(p.Say("error", "erro")+" ("+form+")", text)
	default:
		p.field(p.Say("no result", "sem resultado"), p.whyNoResult(trial.Reply.Status))
	}
	if trial.Reply.Cut {
		length := p.count(utf8.RuneCountInString(trial.Reply.Text), "character|characters", "caractere|caracteres")
		p.text("-- " + p.Say("the result was cut at ", "o resultado foi cortado em ") + length)
	}

	for _, change := range changes {
		described := rules.Describe(change, lang)
		if change.Kind == record.Sent && wasHeld(trial, &change) {
			described += p.Say(" (held)", " (retida)")
		}
		p.field(p.Say("changed", "mudou"), described)
	}
	if len(changes) == 0 {
		p.text(p.Say("nothing changed", "nada mudou"))
	}
	if trial.Navigated != "" {
		p.field(p.Say("page went to", "página foi para"), record.Quote(trial.Navigated))
	}
	if spotlight != "" && !tool.Hints.UntrustedContent {
		p.tagged(piece{red, p.Level(rules.Error)}, record.Quote(tool.Name), p.Say(
			"no untrustedContentHint, so a client gets no signal to spotlight this result",
			"sem untrustedContentHint, o cliente não recebe nenhum sinal para aplicar spotlighting a este resultado"))
	}
	return p.done()
}

func wasHeld(trial *record.Trial, sent *record.Change) bool {
	return slices.ContainsFunc(trial.Exchanges, func(exchange record.Exchange) bool {
		return exchange.Fate != record.Passed && slices.ContainsFunc(exchange.Operations, func(operation record.Operation) bool { return operation.String() == sent.Store })
	})
}

func (p *printer) field(name, value string) { p.line(piece{bold, name + ": "}, piece{plain, value}) }

func (v voice) whyNoResult(status record.Status) string {
	switch status {
	case record.Aborted:
		return v.Say("the call was cancelled", "a chamada foi cancelada")
	case record.Spun:
		return v.Say("the tool kept the page busy and was stopped", "a ferramenta travou a página e foi interrompida")
	case record.Crashed:
		return v.Say("the page crashed", "a página caiu")
	}
	return v.Say("the tool did not answer", "a ferramenta não respondeu")
}
