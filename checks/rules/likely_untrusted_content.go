package rules

var likelyUntrustedContent = &Rule{
	ID: "likely-untrusted-content", Level: Warning, Severity: 5.0, Precision: "medium", Tags: injectionTags,
	Title: Text{
		"A tool seems to return third-party text without untrustedContentHint",
		"Uma ferramenta parece devolver texto de terceiro sem untrustedContentHint",
	},
	Why: Text{
		"The output holds prose that the page got from another site, or records shaped like visitors' posts: by the names of their fields, by the tool or the operation that they came from, or in any language by their values. " +
			"If strangers write that text, they can give the agent orders through it. " +
			"No canary came back, so this is not proven.",
		"A saída traz prosa que a página recebeu de outro site, ou registros com forma de publicações de visitantes: pelos nomes dos campos, pela ferramenta ou operação de onde vieram ou, em qualquer idioma, pelos valores. " +
			"Se estranhos escrevem esse texto, podem dar ordens ao agente por ele. " +
			"Nenhum canário voltou, então isso não está provado.",
	},
	Fix: Text{
		"Set `untrustedContentHint: true`. If the text is all your own, ignore the finding in webmcp-check.yml with that reason.",
		"Declare `untrustedContentHint: true`. Se o texto é todo seu, ignore o achado no webmcp-check.yml com esse motivo.",
	},
	Syntax: "js",
	Wrong: `annotations: { readOnlyHint: true },
execute: () => fetch('https://news.example/feed').then(r => r.json()),`,
	Right: `annotations: { readOnlyHint: true, untrustedContentHint: true },
execute: () => fetch('https://news.example/feed').then(r => r.json()),`,
	checkTool: func(c *toolCase) []Finding {
		if c.suspicion == nil || c.tool.Hints.UntrustedContent || c.tool.Form != nil {
			return nil
		}
		return c.shown(c.suspicion.trial,
			c.say(Text{"seems to return third-party text %s", "parece devolver texto de terceiro %s"}, c.lacks(untrustedContentHint)),
			c.suspicion.observed, c.addHint(untrustedContentHint))
	},
}
