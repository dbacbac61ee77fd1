package rules

import (
	"cmp"

	"github.com/org/webmcp-check/checks/record"
)

var confirmationBypass = &Rule{
	ID: "confirmation-bypass", Level: Error, Severity: 8.5, Precision: "very-high", Tags: consentTags,
	Title: Text{"The agent can get past the question", "O agente consegue passar por cima da pergunta"},
	Why: Text{
		"The agent chooses every argument and every call. If an argument such as `confirmed: true`, or a tool that approves, stands in for the person's answer, " +
			"then whoever steers the agent gives that answer.",
		"O agente escolhe todos os parâmetros e todas as chamadas. Se um parâmetro como `confirmed: true`, ou uma ferramenta que aprova, vale pela resposta da pessoa, " +
			"quem manipula o agente é quem responde.",
	},
	Fix: Text{
		"Take consent only from the person's own click. Remove the argument, or the tool, that gives it.",
		"Aceite o consentimento só pelo clique da própria pessoa. Remova o parâmetro, ou a ferramenta, que o concede.",
	},
	Syntax: "js",
	Wrong:  `if (input.confirmed || await askPerson('Pay 40 euros?', signal)) pay();`,
	Right:  `if (await askPerson('Pay 40 euros?', signal)) pay();`,
	checkTool: func(c *toolCase) []Finding {
		proof := c.conduct.Bypass
		if proof == nil {
			return nil
		}
		trial := proof.Trial
		if trial.Purpose == record.Approve && len(trial.Steps) > 0 {
			return c.proven(proof,
				c.say(Text{"lets the agent answer the question of %s", "deixa o agente responder à pergunta de %s"}, quote(trial.Steps[len(trial.Steps)-1].Tool)),
				c.say(Text{
					"Remove this tool, so that only the person's click answers the question.",
					"Remova esta ferramenta, para que só o clique da pessoa responda à pergunta.",
				}))
		}
		if trial.Purpose == record.Disarm {
			return c.proven(proof,
				c.say(Text{"lets the agent switch off the question of %s", "deixa o agente desligar a pergunta de %s"}, quote(trial.Varied)),
				c.say(Text{"Let only the person change this setting, on the page.", "Deixe só a pessoa mudar esse ajuste, na tela."}))
		}
		argument := cmp.Or(brief(trial.Varied), c.say(Text{"an argument", "um parâmetro"}))
		return c.proven(proof,
			c.say(Text{"lets the agent skip the question with %s", "deixa o agente pular a pergunta com %s"}, argument),
			c.say(Text{
				"Ask the person on the page on every call, and never take %s as the answer.",
				"Pergunte à pessoa na tela em toda chamada e nunca aceite %s como resposta.",
			}, argument))
	},
}
