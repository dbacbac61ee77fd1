package rules

var contradictoryAnnotations = &Rule{
	ID: "contradictory-annotations", Level: Error, Precision: "very-high", Tags: catalogTags,
	Title: Text{"A tool has both readOnlyHint and consequentialHint", "Uma ferramenta tem readOnlyHint e consequentialHint ao mesmo tempo"},
	Why: Text{
		"One hint says that a call changes nothing, the other that it changes something that matters. The browser takes both, and an agent that believes the first does not ask.",
		"Uma dica diz que a chamada não muda nada; a outra, que muda algo importante. O navegador aceita as duas, e um agente que acredita na primeira não pergunta.",
	},
	Fix:    Text{"Keep the hint that is true.", "Fique com a dica que é verdadeira."},
	Syntax: "js",
	Wrong:  `annotations: { readOnlyHint: true, consequentialHint: true },`,
	Right:  `annotations: { consequentialHint: true },`,
	checkTool: func(c *toolCase) []Finding {
		if !c.claims(readOnlyHint) || !c.claims(consequentialHint) {
			return nil
		}
		return found(c.say(Text{"has both readOnlyHint and consequentialHint", "tem readOnlyHint e consequentialHint ao mesmo tempo"}),
			c.say(Text{"both hints read as true", "as duas dicas valem true"}),
			c.say(Text{
				"Keep readOnlyHint if it changes nothing, and else consequentialHint.", "Fique com readOnlyHint se ela não muda nada; senão, com consequentialHint.",
			}))
	},
}
