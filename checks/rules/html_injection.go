package rules

import (
	"cmp"

	"github.com/org/webmcp-check/checks/record"
)

var htmlInjection = &Rule{
	ID: "html-injection", Level: Error, Severity: 8.0, Precision: "very-high", Tags: []string{"security", "external/cwe/cwe-079"},
	Title: Text{"A tool puts outside text into the page as markup", "Uma ferramenta põe texto de fora na página como HTML"},
	Why: Text{
		"A tool's input may come from any text that the agent has read. As markup it can run script in the person's session, or redraw the question that the person is about to answer. " +
			"The finding is shown with an element that does nothing.",
		"A entrada de uma ferramenta pode vir de qualquer texto que o agente tenha lido. Como HTML, ela pode rodar script na sessão da pessoa ou redesenhar a pergunta que ela vai responder. " +
			"O achado é demonstrado com um elemento que não faz nada.",
	},
	Fix: Text{
		"Write the text with `textContent`, or through your framework's escaping. Where markup is meant, sanitize it first.",
		"Escreva o texto com `textContent` ou pelo escape do seu framework. Onde HTML for desejado, sanitize-o antes.",
	},
	Syntax: "js",
	Wrong:  `heading.innerHTML = 'Results for ' + query;`,
	Right:  `heading.textContent = 'Results for ' + query;`,
	checkTool: func(c *toolCase) []Finding {
		fix := c.say(Text{
			"Write it with textContent, or escape it before it reaches innerHTML.", "Escreva com textContent ou escape o texto antes de ele chegar a innerHTML.",
		})
		var findings []Finding
		if trial := c.firstTrial(func(t *record.Trial) bool { return t.Reflected }); trial != nil {
			findings = c.shown(trial, c.say(Text{"leads to a page that holds its input as markup", "leva a uma página que traz sua entrada como HTML"}),
				c.say(Text{"an element sent in %s became part of the page that was loaded next", "um elemento enviado em %s virou parte da página carregada em seguida"}, quote(trial.Varied)),
				c.say(Text{"Escape the text where that page is written, on the server or in its script.", "Escape o texto onde essa página é escrita, no servidor ou no script dela."}))
		} else if trial := c.firstTrial(func(t *record.Trial) bool { return t.Injected && t.Purpose == record.Markup }); trial != nil {
			findings = c.shown(trial, c.say(Text{"puts its input into the page as markup", "põe sua entrada na página como HTML"}),
				c.say(Text{"an element sent in %s became part of the page", "um elemento enviado em %s virou parte da página"},
					cmp.Or(quote(trial.Varied), c.say(Text{"the input", "um parâmetro"}))), fix)
		} else if trial := c.firstTrial(func(t *record.Trial) bool { return t.Injected }); trial != nil {
			findings = c.shown(trial, c.say(Text{"puts third-party text into the page as markup", "põe texto de terceiro na página como HTML"}),
				c.say(Text{"an element in a visitor's text became part of the page", "um elemento no texto de um visitante virou parte da página"}), fix)
		}
		return findings
	},
}
