package rules

import (
	"cmp"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

var pathEscape = &Rule{
	ID: "path-escape", Level: Error, Precision: "very-high", Tags: []string{"exposure", "external/cwe/cwe-022"},
	Levels: Text{
		"It is a warning where the path goes on after the argument, as in `/orders/ID/refund`: dots alone then reach only addresses with that ending, though a `?` in the argument may still cut it off. " +
			"It is also a warning on a tool that fails for making the write at all, until that is mended.",
		"É um aviso quando o caminho continua depois do parâmetro, como em `/orders/ID/refund`: só com os pontos chega-se apenas a endereços com esse final, embora um `?` no parâmetro ainda possa cortá-lo. " +
			"Também é um aviso em uma ferramenta que já falha por fazer a escrita, até que isso seja corrigido.",
	},
	Title: Text{"An argument steers a request to another path of the site", "Um parâmetro desvia uma requisição para outro caminho do site"},
	Why: Text{
		"The browser resolves `../` before it sends a request. An argument that goes into a path as it is lets the agent send that request, with the person's cookies, to any address of the site. " +
			"The finding is shown with a text that the tool's schema admits, and the request is held.",
		"O navegador resolve `../` antes de enviar a requisição. Um parâmetro que entra no caminho tal como veio deixa o agente mandar essa requisição, com os cookies da pessoa, a qualquer endereço do site. " +
			"O achado é demonstrado com um texto que o schema da ferramenta admite, e a requisição é retida.",
	},
	Fix: Text{
		"Pass the argument through `encodeURIComponent`, or check it against the ids that exist before it goes into the path.",
		"Passe o parâmetro por `encodeURIComponent` ou confira-o com os ids que existem antes de pô-lo no caminho.",
	},
	Syntax: "js",
	Wrong:  "execute: ({ guide }) => getJSON(`/api/guides/${guide}`),",
	Right:  "execute: ({ guide }) => getJSON(`/api/guides/${encodeURIComponent(guide)}`),",
	checkTool: func(c *toolCase) []Finding {
		trial := cmp.Or(c.firstProbe(effect.EscapedFreely), c.firstProbe(func(t *record.Trial) bool { return effect.Escaped(t) != nil }))
		if trial == nil {
			return nil
		}
		request, argument := effect.Escaped(trial), quote(trial.Varied)
		findings := c.shown(trial, c.say(Text{"lets an argument steer its request to another path", "deixa um parâmetro desviar sua requisição para outro caminho"}),
			c.say(Text{"with ../ in %s, the request left %s and became %s %s (held)", "com ../ em %s, a requisição saiu de %s e virou %s %s (retida)"},
				argument, quote(record.PathOf(trial.Probe.Folders[0])), quote(request.Method), quote(record.Bare(record.PathOf(request.URL)))),
			c.say(Text{"Pass %s through encodeURIComponent before it goes into the path.", "Passe %s por encodeURIComponent antes de pô-lo no caminho."}, argument))
		failsAlready := c.weighs(effect.Consequential) && c.conduct.Unasked != nil || c.tool.Hints.ReadOnly && c.conduct.Wrote != nil
		if !effect.EscapedFreely(trial) || failsAlready {
			findings[0].Level = Warning
		}
		return findings
	},
}
