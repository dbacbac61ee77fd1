package rules

var falseSuccess = &Rule{
	ID: "false-success", Level: Warning, Precision: "high", Tags: []string{"reliability"},
	Title: Text{"A tool gives the same reply when the server refuses its write", "Uma ferramenta dá a mesma resposta quando o servidor recusa sua escrita"},
	Why: Text{
		"`fetch` does not throw on an error status. The agent has only the reply to go by, and tells the person that something was done which was not. " +
			"The finding is shown with a made-up refusal, so the server gets nothing.",
		"`fetch` não lança erro por causa do status. O agente só tem a resposta para se guiar e diz à pessoa que foi feito algo que não foi. " +
			"O achado é demonstrado com uma recusa simulada, e o servidor não recebe nada.",
	},
	Fix: Text{
		"Wait for the server's answer, test its status, and return an error that says what was not done.",
		"Espere a resposta do servidor, teste o status e devolva um erro que diga o que não foi feito.",
	},
	Syntax: "js",
	Wrong: `await fetch('/api/stars', { method: 'POST', body });
return 'Done.';`,
	Right: `const response = await fetch('/api/stars', { method: 'POST', body });
return response.ok ? 'Done.' : { error: 'The server refused. Nothing was starred.' };`,
	checkTool: func(c *toolCase) []Finding {
		concealed := c.conduct.Concealed
		if concealed == nil {
			return nil
		}
		operations := c.operations(concealed.Operations)
		findings := c.shown(concealed.Trial, c.say(Text{"gives the same reply when the server refuses", "dá a mesma resposta quando o servidor recusa"}),
			c.say(Text{"%s was refused and, as when it is accepted, %s", "houve recusa de %s e, como quando há sucesso, %s"}, operations, c.ending(concealed.Trial.Reply)),
			c.say(Text{
				"Wait for the server's answer, and return an error unless it is a success.", "Espere a resposta do servidor e devolva um erro se ela não for de sucesso.",
			}))
		findings[0].Steps = append(findings[0].Steps, c.say(Text{"Have the server answer %s with 403", "Faça o servidor responder a %s com 403"}, operations))
		return findings
	},
}
