package rules

import "cmp"

var unvalidatedInput = &Rule{
	ID: "unvalidated-input", Level: Warning, Severity: 5.0, Precision: "high", Tags: []string{"security", "external/cwe/cwe-020"},
	Title: Text{"A tool makes a change that weighs on input that its schema forbids", "Uma ferramenta faz uma mudança de peso com entrada que o próprio schema proíbe"},
	Why: Text{
		"The browser does not check input against `inputSchema`. Wrong types, values out of range and extra fields all reach `execute`.",
		"O navegador não confere a entrada com o `inputSchema`. Tipos errados, valores fora da faixa e campos a mais chegam todos ao `execute`.",
	},
	Fix: Text{
		"Check the input in `execute` before any change, and return an error from which the agent can correct its call.",
		"Valide a entrada no `execute` antes de qualquer mudança e devolva um erro com que o agente possa corrigir a chamada.",
	},
	Syntax: "js",
	Wrong:  `execute({ quantity }) { cart.quantity = quantity; },`,
	Right: `execute({ quantity }) {
  if (!Number.isInteger(quantity) || quantity < 1 || quantity > 9) return { error: 'quantity is 1 to 9' };
  cart.quantity = quantity;
},`,
	checkTool: func(c *toolCase) []Finding {
		proof := c.conduct.Unvalidated
		if proof == nil {
			return nil
		}
		argument := cmp.Or(brief(proof.Trial.Varied), c.say(Text{"the input", "a entrada"}))
		return c.shown(proof.Trial, c.say(Text{"acts on input that its schema forbids", "age com entrada que o próprio schema proíbe"}),
			c.say(Text{"%s broke the schema (%s), and yet %s", "%s violou o schema (%s) e, mesmo assim, %s"},
				argument, quote(cmp.Or(proof.Trial.Breach, string(proof.Trial.Input))), c.changes(proof.Changes)),
			c.say(Text{"Check %s in execute before any change: the browser does not.", "Valide %s no execute antes de qualquer mudança: o navegador não valida."}, argument))
	},
}
