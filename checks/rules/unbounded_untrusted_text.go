package rules

import (
	"strings"
	"unicode/utf8"
)

const longestUntrustedText = 2000

var unboundedUntrustedText = &Rule{
	ID: "unbounded-untrusted-text", Level: Warning, Severity: 4.0, Precision: "high", Tags: injectionTags,
	Title: Text{"One third-party text runs past 2,000 characters", "Um texto de terceiro passa de 2.000 caracteres"},
	Why: Text{
		"Without a limit, one stranger can fill the agent's context, crowd out the person's request and make room for a long injection.",
		"Sem limite, um único estranho pode encher o contexto do agente, abafar o pedido da pessoa e abrir espaço para uma injeção longa.",
	},
	Fix: Text{
		"Cut each third-party text to the length that the task needs, and limit how many you return.",
		"Corte cada texto de terceiro no tamanho que a tarefa pede e limite quantos você devolve.",
	},
	Syntax: "js",
	Wrong:  `execute: () => reviews.map(r => ({ text: r.text })),`,
	Right:  `execute: () => reviews.slice(0, 20).map(r => ({ text: r.text.slice(0, 280) })),`,
	checkTool: func(c *toolCase) []Finding {
		p := c.firstPassage(func(p *passage) bool { return p.length() > longestUntrustedText })
		if p == nil {
			return nil
		}
		return c.shown(p.trial, c.say(Text{"returns third-party text of more than 2,000 characters", "devolve texto de terceiro com mais de 2.000 caracteres"}),
			c.say(Text{"%s holds a text of %d characters", "%s traz um texto de %d caracteres"}, c.holder(p), p.length()),
			c.say(Text{"Cut each third-party text to a fixed length.", "Corte cada texto de terceiro em um tamanho fixo."}))
	},
}

// length counts the characters of the one text that holds the marker.
// A reply that is a single string may list many short posts, so there only the marker's line counts.
func (p *passage) length() int {
	text, inJSON := p.embedded()
	switch {
	case inJSON:
	case p.node.record == nil && !p.node.listed:
		rest, _, _ := strings.Cut(p.after, "\n")
		text = p.before[strings.LastIndexByte(p.before, '\n')+1:] + p.marker + rest
	default:
		text = p.before + p.marker + p.after
	}
	return utf8.RuneCountInString(text)
}
