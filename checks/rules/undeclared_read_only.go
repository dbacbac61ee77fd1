package rules

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

var undeclaredReadOnly = &Rule{
	ID: "undeclared-read-only", Level: Note, Precision: "medium", Tags: catalogTags,
	Title: Text{"A tool only reads and does not say so", "Uma ferramenta só lê e não diz isso"},
	Why: Text{
		"An agent must assume that a tool without `readOnlyHint` writes. It then asks the person needlessly, which teaches the person to agree without reading.",
		"O agente tem de supor que uma ferramenta sem `readOnlyHint` escreve. Ele então pergunta à toa, o que ensina a pessoa a concordar sem ler.",
	},
	Fix:    Text{"If the tool changes nothing on any input, set `readOnlyHint: true`.", "Se a ferramenta não muda nada com entrada nenhuma, declare `readOnlyHint: true`."},
	Syntax: "js",
	Wrong: `name: 'opening_hours',
execute: () => hours,`,
	Right: `name: 'opening_hours',
annotations: { readOnlyHint: true },
execute: () => hours,`,
	checkTool: func(c *toolCase) []Finding {
		if !c.verified() || !c.weighs(effect.Reads) || c.tool.Hints.Consequential || c.tool.Form != nil || c.dropped(readOnlyHint) {
			return nil
		}
		answered := c.firstTrial(func(t *record.Trial) bool { return t.Reply.Status == record.Completed })
		if c.conduct.Stirred || answered == nil {
			return nil
		}
		return c.shown(answered, c.say(Text{"seems only to read, and has no readOnlyHint", "parece só ler e não tem readOnlyHint"}),
			c.say(Text{"no call changed anything", "nenhuma chamada mudou nada"}), c.addHint(readOnlyHint))
	},
}
