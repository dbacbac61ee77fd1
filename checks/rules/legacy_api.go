package rules

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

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
		var askers []string
		for i, tool := range tools {
			if names[i] = tool.Name; slices.ContainsFunc(tool.Trials, asksThroughAgent) {
				askers = append(askers, tool.Name)
			}
		}
		fix := c.say(Text{"Register each tool with document.modelContext.registerTool.", "Registre cada ferramenta com document.modelContext.registerTool."})
		if askers != nil {
			fix += c.say(Text{
				" That alone would lose the question of %s, which hangs on requestUserInteraction: open the page's own dialog in execute instead.",
				" Só isso perderia a pergunta de %s, que depende de requestUserInteraction: abra o diálogo da própria página no execute.",
			}, c.names(askers))
		}
		message := c.say(Text{"exists only on an API that Chromium removed", "só existe em uma API que o Chromium removeu"})
		if len(tools) > 1 {
			message = c.say(Text{
				"is one of %d tools that exist only on an API that Chromium removed",
				"é uma de %d ferramentas que só existem em uma API que o Chromium removeu",
			}, len(tools))
		}
		return found(message,
			c.say(Text{"%s offers %s only through navigator.modelContext", "%s oferece %s só por navigator.modelContext"}, quote(record.PathOf(c.tool.Page)), c.names(names)), fix)
	},
}

// asksThroughAgent reports whether a call asked its question through the removed API.
func asksThroughAgent(trial record.Trial) bool {
	uses := func(function record.Function) bool {
		return strings.Contains(function.Source, "requestUserInteraction")
	}
	return trial.Question != nil && slices.ContainsFunc(trial.Coverage, uses)
}
