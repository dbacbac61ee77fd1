package rules

import "cmp"

var pageError = &Rule{
	ID: "page-error", Level: Warning, Precision: "very-high", Tags: []string{"reliability"},
	Title: Text{"A page throws while it loads", "Uma página lança erro ao carregar"},
	Why: Text{
		"An uncaught error ends the script that it is in. Tools that the script would have gone on to register never appear, to an agent or to this check.",
		"Um erro não tratado encerra o script em que está. As ferramentas que ele ainda iria registrar nunca aparecem, nem para um agente nem para esta checagem.",
	},
	Fix:    Text{"Mend the error, or register the tools before the code that may throw.", "Corrija o erro ou registre as ferramentas antes do código que pode falhar."},
	Syntax: "js",
	Wrong: `analytics.start(); // undefined when the script is blocked
await document.modelContext?.registerTool(tool);`,
	Right: `await document.modelContext?.registerTool(tool);
globalThis.analytics?.start();`,
	checkPage: func(c *pageCase) (findings []Finding) {
		const shown = 3
		for _, thrown := range c.page.Errors[:min(len(c.page.Errors), shown)] {
			findings = append(findings, Finding{
				Place:    thrown.Place,
				Message:  c.say(Text{"throws while it loads", "lança erro ao carregar"}),
				Observed: c.uncaught(thrown.Message),
				Fix:      c.say(Text{"Mend the error: tools that would be registered after it are not checked.", "Corrija o erro: as ferramentas registradas depois dele não são checadas."}),
			})
		}
		return findings
	},
}

func (v voice) uncaught(message string) string {
	return cmp.Or(quote(message), v.say(Text{"an uncaught error", "um erro não tratado"}))
}
