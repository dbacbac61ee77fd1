package rules

var invalidSchema = &Rule{
	ID: "invalid-schema", Level: Error, Precision: "very-high", Tags: catalogTags,
	Title: Text{"inputSchema or outputSchema is not a valid JSON Schema", "O inputSchema ou o outputSchema não é um JSON Schema válido"},
	Why: Text{
		"The browser passes any `inputSchema` on unchecked. An agent then guesses the arguments, or its provider rejects the tool. " +
			"A schema is valid if draft 2020-12, 7 or 4 takes it, and a tool may have none. `inputSchema` must describe an object, and `outputSchema` may describe any value. A `$ref` to another document is not followed.",
		"O navegador repassa qualquer `inputSchema` sem conferir. O agente então adivinha os parâmetros, ou o provedor dele rejeita a ferramenta. " +
			"Um schema é válido se o draft 2020-12, 7 ou 4 o aceita, e uma ferramenta pode não ter nenhum. O `inputSchema` deve descrever um objeto, e o `outputSchema` pode descrever qualquer valor. Um `$ref` para outro documento não é seguido.",
	},
	Fix: Text{
		"Pass an object with `type: 'object'` and the arguments under `properties`, and correct the keyword that the finding names.",
		"Passe um objeto com `type: 'object'` e os parâmetros em `properties`, e corrija a palavra-chave que o achado indica.",
	},
	Syntax: "js",
	Wrong:  `inputSchema: { type: 'object', properties: { count: { type: 'int', required: true } } },`,
	Right:  `inputSchema: { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] },`,
	checkTool: func(c *toolCase) (findings []Finding) {
		if c.tool.Form != nil {
			return nil
		}
		if fault := c.schema.fault(); fault != (Text{}) {
			findings = found(c.say(Text{"has an invalid inputSchema", "tem um inputSchema inválido"}), fault.In(c.lang), c.say(Text{
				"Make it a JSON Schema with type: 'object' and valid keywords.", "Faça dele um JSON Schema com type: 'object' e palavras-chave válidas.",
			}))
		}
		if fault := c.output.fault(); fault != (Text{}) {
			findings = append(findings, found(c.say(Text{"has an invalid outputSchema", "tem um outputSchema inválido"}), fault.In(c.lang), c.say(Text{
				"Make it a JSON Schema with valid keywords, or remove it.", "Faça dele um JSON Schema com palavras-chave válidas, ou remova-o.",
			}))...)
		}
		return findings
	},
}
