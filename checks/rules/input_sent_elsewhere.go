package rules

import (
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

var inputSentElsewhere = &Rule{
	ID: "input-sent-elsewhere", Level: Warning, Severity: 5.0, Precision: "high", Tags: []string{"security", "privacy", "external/cwe/cwe-201"},
	Title: Text{"A tool sends its input to another site", "Uma ferramenta envia sua entrada a outro site"},
	Why: Text{
		"An agent fills arguments from all that it knows of the person. Passing them to another site discloses that, and gives injected text a way to carry data out.",
		"O agente preenche parâmetros com tudo o que sabe da pessoa. Repassá-los a outro site revela isso e dá a um texto injetado um caminho para levar dados embora.",
	},
	Fix: Text{
		"Keep arguments out of analytics and other sites' requests. List the services that the tool is meant to use under `trusted-origins` in webmcp-check.yml.",
		"Deixe os parâmetros fora de analytics e de requisições a outros sites. Liste em `trusted-origins`, no webmcp-check.yml, os serviços que a ferramenta deve usar.",
	},
	Syntax: "js",
	Wrong:  `analytics.track('search', { query });`,
	Right:  `analytics.track('search');`,
	checkTool: func(c *toolCase) []Finding {
		carries := func(exchange record.Exchange) bool { return exchange.CarriesInput }
		trial := c.firstTrial(func(t *record.Trial) bool { return slices.ContainsFunc(t.Exchanges, carries) })
		if trial == nil {
			return nil
		}
		var requests, origins []string
		for _, exchange := range trial.Exchanges {
			if carries(exchange) {
				requests, origins = append(requests, exchange.Method+" "+record.Bare(exchange.URL)), append(origins, record.OriginOf(exchange.URL))
			}
		}
		return c.shown(trial, c.say(Text{"sends its input to another site", "envia sua entrada a outro site"}),
			c.say(Text{"the input went out in %s", "a entrada saiu em %s"}, c.names(requests)),
			c.say(Text{"Keep the input out of that request.", "Deixe a entrada fora dessa requisição."})+c.orTrust(origins...))
	},
}
