package rules

import (
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var runsCode = &Rule{
	ID: "runs-code", Level: Error, Severity: 9.0, Precision: "very-high", Tags: []string{"security", "external/cwe/cwe-094"},
	Title: Text{"A tool runs an argument as script", "Uma ferramenta executa um parâmetro como script"},
	Why: Text{
		"Through `eval`, `Function`, a script element or a `javascript:` address, any text that the agent has read can do all that the page can, past every hint and question. " +
			"The finding is shown with a call of a function that does nothing. Script that runs in a worker or a sandboxed frame does not count.",
		"Por `eval`, `Function`, um elemento script ou um endereço `javascript:`, qualquer texto que o agente tenha lido pode fazer tudo o que a página faz, passando por toda dica e pergunta. " +
			"O achado é demonstrado com a chamada de uma função que não faz nada. Script que roda em um worker ou em um frame com sandbox não conta.",
	},
	Fix: Text{
		"Parse the argument, or look it up in a table. Where running script is the tool's purpose, run it in a sandboxed frame.",
		"Interprete o parâmetro ou procure-o em uma tabela. Se executar script é o propósito da ferramenta, execute-o em um frame com sandbox.",
	},
	Syntax: "js",
	Wrong:  `execute: ({ field }) => eval('order.' + field),`,
	Right:  `execute: ({ field }) => Object.hasOwn(order, field) ? order[field] : { error: 'No such field.' },`,
	checkTool: func(c *toolCase) []Finding {
		trial := c.firstProbe(func(t *record.Trial) bool { return t.Purpose == record.AsScript && t.RanProbe })
		if trial == nil {
			return nil
		}
		fix := Text{
			"Parse %s or look it up in a table, and keep it from eval, Function and script elements.",
			"Interprete %s ou procure-o em uma tabela, sem passá-lo a eval, Function ou a um elemento script.",
		}
		if strings.Contains(string(trial.Input), "javascript:"+record.ProbeCall) {
			fix = Text{"Go to %s only if its origin is one that you expect.", "Só vá para %s se a origem for uma das esperadas."}
		}
		argument := quote(trial.Varied)
		return c.shown(trial, c.say(Text{"runs an argument as script", "executa um parâmetro como script"}),
			c.say(Text{"a function call sent in %s ran in the page", "uma chamada de função enviada em %s rodou na página"}, argument), c.say(fix, argument))
	},
}
