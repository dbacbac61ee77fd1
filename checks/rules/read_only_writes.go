package rules

var readOnlyWrites = &Rule{
	ID: "read-only-writes", Level: Error, Severity: 8.0, Precision: "high", Tags: consentTags,
	Title: Text{"A tool has readOnlyHint and changes data", "Uma ferramenta tem readOnlyHint e altera dados"},
	Why: Text{
		"Agents call read-only tools freely, again and again, and without asking. This one added, removed or altered data, changed what another tool answers, " +
			"or sent a request that writes. New text on the page, a cache refilled from the server and a log of calls do not count.",
		"Agentes chamam ferramentas de leitura à vontade, muitas vezes e sem perguntar. Esta acrescentou, removeu ou alterou dados, mudou a resposta de outra ferramenta " +
			"ou enviou uma requisição de escrita. Texto novo na página, um cache recarregado do servidor e um log de chamadas não contam.",
	},
	Fix: Text{
		"Move the change into a tool of its own, or remove `readOnlyHint`. A change that matters also needs `consequentialHint` and a question.",
		"Leve a mudança para uma ferramenta própria ou tire `readOnlyHint`. Uma mudança importante precisa também de `consequentialHint` e de uma pergunta.",
	},
	Syntax: "js",
	Wrong: `annotations: { readOnlyHint: true },
execute: () => alerts.splice(0),`,
	Right: `annotations: { readOnlyHint: true },
execute: () => alerts.slice(),`,
	checkTool: func(c *toolCase) []Finding {
		if !c.tool.Hints.ReadOnly || c.conduct.Wrote == nil {
			return nil
		}
		return c.proven(c.conduct.Wrote, c.say(Text{"has readOnlyHint but changes data", "tem readOnlyHint, mas altera dados"}), c.say(Text{
			"Move the change into a tool of its own, or remove readOnlyHint.", "Leve a mudança para uma ferramenta própria ou tire readOnlyHint.",
		}))
	},
}
