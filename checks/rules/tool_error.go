package rules

import "github.com/org/webmcp-check/checks/record"

var toolError = &Rule{
	ID: "tool-error", Level: Warning, Precision: "high", Tags: []string{"reliability"},
	Title: Text{"A tool throws or never answers on valid input", "Uma ferramenta lança erro ou nunca responde com entrada válida"},
	Why: Text{
		"The input fitted the tool's own schema, and the call threw, stayed pending without asking anything, or froze the page. The agent is left to guess, and often tries again.",
		"A entrada cabia no schema da própria ferramenta, e a chamada lançou um erro, ficou pendente sem perguntar nada ou travou a página. Resta ao agente adivinhar, e ele costuma tentar de novo.",
	},
	Fix: Text{
		"Settle every call. Return a failure that you expect as a result which says what to do next.",
		"Conclua toda chamada. Devolva uma falha prevista como um resultado que diga o que fazer em seguida.",
	},
	Syntax: "js",
	Wrong:  `execute: () => cart.address.deliveryTimes,`,
	Right:  `execute: () => cart.address?.deliveryTimes ?? { error: 'Call set_address first.' },`,
	checkTool: func(c *toolCase) []Finding {
		trial := c.conduct.Fault
		if trial == nil {
			return nil
		}
		message := Text{"fails on valid input", "falha com entrada válida"}
		switch trial.Reply.Status {
		case record.Unanswered:
			message = Text{"never answers on valid input", "nunca responde com entrada válida"}
		case record.Spun, record.Crashed:
			message = Text{"brings the page down on valid input", "derruba a página com entrada válida"}
		}
		return c.shown(trial, c.say(message), c.ending(trial.Reply), c.say(Text{
			"Settle every call, and return an expected failure as a result that says what to do next.",
			"Conclua toda chamada e devolva uma falha prevista como um resultado que diga o que fazer.",
		}))
	},
}
