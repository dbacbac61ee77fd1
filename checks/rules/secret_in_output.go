package rules

import (
	"fmt"

	"github.com/org/webmcp-check/checks/record"
)

var secretInOutput = &Rule{
	ID: "secret-in-output", Level: Error, Severity: 8.5, Precision: "high", Tags: []string{"security", "privacy", "external/cwe/cwe-200"},
	Title: Text{"A tool returns a session cookie, token or key", "Uma ferramenta devolve um cookie de sessão, token ou chave"},
	Why: Text{
		"What a tool returns goes to the model's provider, into logs, and within reach of any injected text that the agent reads later. " +
			"A credential there lets someone else act as the person. " +
			"One is known by the page's own cookies and storage, by its vendor's format, or by the field, sentence, link or markup that names it. Reports say which secret it was and never repeat it.",
		"O que uma ferramenta devolve vai para o provedor do modelo, para logs e para o alcance de qualquer texto injetado que o agente leia depois. " +
			"Uma credencial ali deixa outro agir como a pessoa. " +
			"Ela é reconhecida pelos cookies e pelo armazenamento da página, pelo formato do fornecedor, ou pelo campo, frase, link ou HTML que a nomeia. Os relatórios dizem qual foi o segredo e nunca o repetem.",
	},
	Fix: Text{
		"Build the reply from the fields that the agent needs. The tool runs in the page, so it can use a credential without handing it over.",
		"Monte a resposta com os campos de que o agente precisa. A ferramenta roda na página e pode usar uma credencial sem entregá-la.",
	},
	Syntax: "js",
	Wrong:  `execute: () => session,`,
	Right:  `execute: () => ({ name: session.name, plan: session.plan }),`,
	checkTool: func(c *toolCase) []Finding {
		trial := c.firstTrial(leaks)
		if trial == nil {
			return nil
		}
		var secrets []string
		for _, secret := range trial.Secrets {
			kind := secret.Kind
			if kind == "key" {
				kind = c.say(Text{"key", "chave"})
			}
			secrets = append(secrets, fmt.Sprintf("%s (%s)", secret.Name, kind))
		}
		return c.shown(trial, c.say(Text{"hands the agent a secret", "entrega um segredo ao agente"}),
			c.say(Text{"the reply holds %s", "a resposta traz %s"}, c.names(secrets)),
			c.say(Text{"Return only the fields that the agent needs, and no credential.", "Devolva só os campos de que o agente precisa, e nenhuma credencial."}))
	},
}

func leaks(trial *record.Trial) bool { return len(trial.Secrets) > 0 }
