package rules

import "github.com/org/webmcp-check/checks/internal/effect"

var unmarkedStateChange = &Rule{
	ID: "unmarked-state-change", Level: Error, Severity: 7.0, Precision: "high", Tags: consentTags,
	Title: Text{
		"A tool makes a consequential change without consequentialHint",
		"Uma ferramenta faz uma mudança importante sem consequentialHint",
	},
	Why: Text{
		"`consequentialHint` is how an agent learns that a call pays, books, sends or deletes, and that it should check with the person first. " +
			"Without it the call looks as harmless as a search. A change of working state, such as a cart or a filter, needs no hint, except under `--strict`.",
		"É por `consequentialHint` que o agente sabe que uma chamada paga, reserva, envia ou apaga, e que deve consultar a pessoa antes. " +
			"Sem isso a chamada parece tão inofensiva quanto uma busca. Mudar estado de trabalho, como um carrinho ou um filtro, dispensa a dica, exceto com `--strict`.",
	},
	Fix: Text{
		"Set `consequentialHint: true`. If the person can easily undo the change, give the tool `effect: reversible` in webmcp-check.yml instead.",
		"Declare `consequentialHint: true`. Se a pessoa desfaz a mudança com facilidade, dê à ferramenta `effect: reversible` no webmcp-check.yml.",
	},
	Syntax: "js",
	Wrong: `name: 'cancel_order',
execute: cancelOrder,`,
	Right: `name: 'cancel_order',
annotations: { consequentialHint: true },
execute: cancelOrder,`,
	checkTool: func(c *toolCase) []Finding {
		if !c.weighs(effect.Consequential) || c.conduct.Act == nil || c.tool.Hints.Consequential || c.tool.Form != nil {
			return nil
		}
		return c.proven(c.conduct.Act,
			c.say(Text{"changes state %s", "muda estado %s"}, c.lacks(consequentialHint)), c.addHint(consequentialHint))
	},
}
