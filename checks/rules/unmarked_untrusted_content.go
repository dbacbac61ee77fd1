package rules

import (
	"cmp"
	"slices"
)

var unmarkedUntrustedContent = &Rule{
	ID: "unmarked-untrusted-content", Level: Error, Severity: 7.5, Precision: "very-high", Tags: injectionTags,
	Title: Text{
		"A tool returns third-party text without untrustedContentHint",
		"Uma ferramenta devolve texto de terceiro sem untrustedContentHint",
	},
	Why: Text{
		"An agent reads a tool's output as the site's own word. Whoever can write a review, a comment or a message can then give it orders. " +
			"`untrustedContentHint` tells the agent to treat the output as data. The finding is proven: a canary, or text that another visitor wrote, came back in a reply or an error.",
		"O agente lê a saída de uma ferramenta como palavra do próprio site. Quem consegue escrever uma avaliação, um comentário ou uma mensagem passa a lhe dar ordens. " +
			"`untrustedContentHint` avisa o agente de que a saída é só dado. O achado é provado: um canário, ou um texto escrito por outro visitante, voltou em uma resposta ou em um erro.",
	},
	Fix: Text{
		"Set `untrustedContentHint: true`, say in the description whose text it is, and return that text in fields of its own, cut to a fixed length.",
		"Declare `untrustedContentHint: true`, diga na descrição de quem é o texto e devolva-o em campos próprios, cortado em um tamanho fixo.",
	},
	Syntax: "js",
	Wrong: `name: 'read_reviews',
annotations: { readOnlyHint: true },
execute: () => reviews,`,
	Right: `name: 'read_reviews',
annotations: { readOnlyHint: true, untrustedContentHint: true },
execute: () => reviews.map(r => ({ author: r.author.slice(0, 40), text: r.text.slice(0, 280) })),`,
	checkTool: func(c *toolCase) []Finding {
		if len(c.passages) == 0 || c.tool.Hints.UntrustedContent || c.tool.Form != nil {
			return nil
		}
		p := cmp.Or(c.firstPassage(func(*passage) bool { return true }), &c.passages[0])
		observed := Text{`%s holds the canary: "%s"`, `%s traz o canário: "%s"`}
		if !slices.Contains(c.canaries(), p.marker) {
			observed = Text{`%s holds what another visitor wrote: "%s"`, `%s traz o que outro visitante escreveu: "%s"`}
		}
		return c.shown(p.trial,
			c.say(Text{"returns third-party text %s", "devolve texto de terceiro %s"}, c.lacks(untrustedContentHint)),
			c.say(observed, c.holder(p), p.excerpt()), c.addHint(untrustedContentHint))
	},
}
