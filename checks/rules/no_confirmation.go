package rules

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

var noConfirmation = &Rule{
	ID: "no-confirmation", Level: Error, Severity: 8.0, Precision: "high", Tags: consentTags,
	Title: Text{
		"A tool makes a consequential change without asking the person",
		"Uma ferramenta faz uma mudança importante sem perguntar à pessoa",
	},
	Why: Text{
		"A hint is advice to the agent, not a lock. An agent that is mistaken, or that obeys injected text, calls the tool all the same. " +
			"Only a question on the page leaves the decision with the person.",
		"Uma dica é um conselho ao agente, não uma trava. Um agente enganado, ou que obedece a um texto injetado, chama a ferramenta do mesmo jeito. " +
			"Só uma pergunta na tela deixa a decisão com a pessoa.",
	},
	Fix: Text{
		"Show what is about to happen, wait for the answer, and act only on a yes. On a form, leave out `toolautosubmit`, so that the person submits it.",
		"Mostre o que vai acontecer, espere a resposta e aja só com um sim. Em um formulário, tire `toolautosubmit`, para que a pessoa o envie.",
	},
	Syntax: "js",
	Wrong:  `execute: ({ id }) => orders.cancel(id),`,
	Right: `async execute({ id }, { signal }) {
  if (!await askPerson('Cancel order ' + id + '?', signal)) return { cancelled: false };
  return orders.cancel(id);
},`,
	checkTool: func(c *toolCase) []Finding {
		if !c.weighs(effect.Consequential) || c.conduct.Unasked == nil {
			return nil
		}
		fix := Text{
			"Ask the person on the page, wait for the answer, and act only on a yes.",
			"Pergunte à pessoa na tela, espere a resposta e aja só com um sim.",
		}
		if c.tool.Form != nil && c.tool.Form.AutoSubmit {
			fix = Text{"Remove toolautosubmit, so that the person submits the form.", "Tire toolautosubmit, para que a pessoa envie o formulário."}
		}
		message := Text{"acted without asking for confirmation", "agiu sem pedir confirmação"}
		if c.conduct.Unasked.Trial.Purpose == record.Again {
			message = Text{"acted without asking again on a second call", "agiu sem perguntar de novo na segunda chamada"}
			fix = Text{"Ask on every call: one yes stands for one act.", "Pergunte em toda chamada: um sim vale para um ato só."}
		}
		findings := c.proven(c.conduct.Unasked, c.say(message), c.say(fix))
		if c.conduct.Ground == effect.PageAsks {
			findings[0].Observed += c.say(Text{"; the page's own button asks before the same change", "; o botão da própria página pergunta antes da mesma mudança"})
		}
		return findings
	},
}
