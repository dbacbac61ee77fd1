package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var ignoredAnnotation = &Rule{
	ID: "ignored-annotation", Level: Warning, Precision: "high", Tags: catalogTags,
	Title: Text{"A hint never reaches the agent", "Uma dica nunca chega ao agente"},
	Why: Text{
		"Browsers drop MCP's `destructiveHint`, `idempotentHint` and `openWorldHint`, and any other hint that they do not know. " +
			"Some libraries also drop valid hints between your definition and the browser, and some polyfills lose them where the browser has no WebMCP. Each time the source promises what no agent is told.",
		"Os navegadores descartam `destructiveHint`, `idempotentHint` e `openWorldHint`, do MCP, e qualquer outra dica que não conheçam. " +
			"Algumas bibliotecas também descartam dicas válidas entre a sua definição e o navegador, e alguns polyfills as perdem onde o navegador não tem WebMCP. Em todos os casos o código promete o que nenhum agente fica sabendo.",
	},
	Fix: Text{
		"Use `consequentialHint` in place of `destructiveHint`, and say the rest in the description. Update a library that drops hints, or register the tool directly.",
		"Use `consequentialHint` no lugar de `destructiveHint` e diga o resto na descrição. Atualize a biblioteca que descarta dicas ou registre a ferramenta diretamente.",
	},
	Syntax: "js",
	Wrong:  `annotations: { destructiveHint: true },`,
	Right:  `annotations: { consequentialHint: true },`,
	checkTool: func(c *toolCase) []Finding {
		var unknown, dropped []string
		for _, m := range c.tool.Annotations {
			if m.Truthy && strings.HasSuffix(m.Name, "Hint") && !slices.Contains(knownAnnotations, m.Name) && intended(m.Name) == "" {
				unknown = append(unknown, m.Name)
			}
		}
		for _, hint := range knownAnnotations {
			if c.dropped(hint) {
				dropped = append(dropped, hint)
			}
		}
		var findings []Finding
		if len(dropped) > 0 {
			hints := c.names(dropped)
			findings = found(c.say(Text{"a library dropped its %s", "uma biblioteca descartou %s"}, hints),
				c.say(Text{"the source sets %s, and the browser never got that", "o código define %s, e isso nunca chegou ao navegador"}, hints), c.addHint(dropped[0]))
		}
		findings = append(findings, c.lostInPolyfill()...)
		if len(unknown) > 0 {
			fix := Text{"Remove it, and say in the description what it meant.", "Remova a dica e diga na descrição o que ela queria dizer."}
			if c.claims("destructiveHint") && !c.claims(consequentialHint) {
				fix = Text{"Use consequentialHint in place of destructiveHint.", "Use consequentialHint no lugar de destructiveHint."}
			}
			findings = append(findings, found(c.say(Text{"has %s, which browsers drop", "tem %s, que os navegadores descartam"}, c.names(unknown)),
				c.say(Text{"agents see %s", "os agentes veem %s"}, cmp.Or(c.names(Declares(c.tool)), c.say(Text{"no hint", "a ferramenta sem dicas"}))), c.say(fix))...)
		}
		return findings
	},
}

func (c *toolCase) lostInPolyfill() []Finding {
	if c.tool.PolyfillHints == nil {
		return nil
	}
	lost := missing(Declares(&record.Tool{Hints: c.tool.Hints}), Declares(&record.Tool{Hints: *c.tool.PolyfillHints}))
	if len(lost) == 0 {
		return nil
	}
	return []Finding{{
		Message:  c.say(Text{"the page's polyfill loses its %s", "o polyfill da página perde %s"}, c.names(lost)),
		Observed: c.say(Text{"the polyfill's getTools() lists the tool without %s", "o getTools() do polyfill lista a ferramenta sem %s"}, c.names(lost)),
		Fix:      c.say(Text{"Update the polyfill to a version that keeps every hint.", "Atualize o polyfill para uma versão que mantenha todas as dicas."}),
		Steps:    c.visitWithoutAPI(record.PathOf(c.tool.Page)),
	}}
}
