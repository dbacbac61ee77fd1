package rules

var legacyAPI = &Rule{
	ID: "legacy-api", Level: Error, Precision: "very-high", Tags: catalogTags,
	Title: Text{"Tools exist only on an API that Chromium removed", "As ferramentas só existem em uma API que o Chromium removeu"},
	Why: Text{
		"`navigator.modelContext`, `provideContext`, `unregisterTool` and `requestUserInteraction` are gone, so no agent sees these tools. " +
			"They are still tested, through a stand-in. The finding stands once for a page, on its first such tool.",
		"`navigator.modelContext`, `provideContext`, `unregisterTool` e `requestUserInteraction` não existem mais, e nenhum agente vê estas ferramentas. " +
			"Elas ainda são testadas, por uma emulação. O achado aparece uma vez por página, na primeira dessas ferramentas.",
	},
	Fix: Text{
		"Register each tool with `document.modelContext.registerTool`. Remove one by aborting its `signal`, and ask the person with the page's own dialog.",
		"Registre cada ferramenta com `document.modelContext.registerTool`. Para remover uma, aborte o `signal` dela, e pergunte à pessoa com um diálogo da própria página.",
	},
	Syntax: "js",
	Wrong:  `navigator.modelContext?.provideContext({ tools });`,
	Right:  `for (const tool of tools) await document.modelContext?.registerTool(tool, { signal });`,
	checkTool: func(c *toolCase) []Finding {
		tools := c.legacy[c.tool.Page]
		if len(tools) == 0 || tools[0] != c.tool {
			return nil
		}
		names := make([]string, len(tools))
		for i, tool := range tools {
			names[i] = tool.Name
		}
		message := c.say(Text{"exists only on an API that Chromium removed", "só existe em uma API que o Chromium removeu"})
		if len(tools) > 1 {
			message = c.say(Text{
				"is one of %d tools that exist only on an API that Chromium removed",
				"é uma de %d ferramentas que só existem em uma API que o Chromium removeu",
			}, len(tools))
		}
		return found(message,
			c.say(Text{"%s offers %s only through navigator.modelContext", "%s oferece %s só por navigator.modelContext"}, quote(pathOf(c.tool.Page)), c.names(names)),
			c.say(Text{"Register each tool with document.modelContext.registerTool.", "Registre cada ferramenta com document.modelContext.registerTool."}))
	},
}
