package rules

var noFallback = &Rule{
	ID: "no-fallback", Level: Warning, Precision: "very-high", Tags: []string{"reliability"},
	Title: Text{"A page throws in a browser without WebMCP", "Uma página lança erro em um navegador sem WebMCP"},
	Why: Text{
		"In most visitors' browsers `document.modelContext` is undefined. The page throws there and not otherwise, so the rest of that script never runs for them.",
		"No navegador da maioria dos visitantes, `document.modelContext` é undefined. A página lança um erro só nesse caso, e o resto do script nunca roda para essas pessoas.",
	},
	Fix:    Text{"Test for the API before you use it.", "Confira se a API existe antes de usá-la."},
	Syntax: "js",
	Wrong:  `await document.modelContext.registerTool(tool);`,
	Right:  `await document.modelContext?.registerTool(tool);`,
	checkPage: func(c *pageCase) []Finding {
		thrown := c.page.ErrorWithoutAPI
		if thrown == nil {
			return nil
		}
		return []Finding{{
			Place:    thrown.Place,
			Message:  c.say(Text{"throws in a browser without WebMCP", "lança erro em um navegador sem WebMCP"}),
			Observed: c.uncaught(thrown.Message),
			Fix:      c.say(Text{"Test for the API first, as in document.modelContext?.registerTool(tool).", "Confira antes se a API existe, como em document.modelContext?.registerTool(tool)."}),
			Steps:    c.visitWithoutAPI(c.page.Path),
		}}
	},
}
