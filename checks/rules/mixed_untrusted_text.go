package rules

import (
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

var mixedUntrustedText = &Rule{
	ID: "mixed-untrusted-text", Level: Warning, Severity: 4.0, Precision: "medium", Tags: injectionTags,
	Title: Text{"Third-party text is glued into the site's own sentence", "Texto de terceiro vem colado em uma frase do próprio site"},
	Why: Text{
		"In one string, nothing shows where the site stops and the stranger starts. The stranger can end the quotation and go on in the site's voice.",
		"Em uma string só, nada mostra onde o site para e o estranho começa. O estranho pode fechar a citação e continuar com a voz do site.",
	},
	Fix: Text{
		"Return each third-party text in a field of its own, and your own words in others.",
		"Devolva cada texto de terceiro em um campo próprio, e as suas palavras em outros.",
	},
	Syntax: "js",
	Wrong:  `execute: () => 'Our customer ' + review.author + ' says that ' + review.text,`,
	Right:  `execute: () => ({ author: review.author, text: review.text }),`,
	checkTool: func(c *toolCase) []Finding {
		p := c.firstPassage(c.glued)
		if p == nil {
			return nil
		}
		return c.shown(p.trial, c.say(Text{"glues third-party text into its own sentence", "cola texto de terceiro em uma frase sua"}),
			c.say(Text{`%s reads "%s"`, `%s diz "%s"`}, c.holder(p), p.excerpt()),
			c.say(Text{"Return the third-party text in a field of its own.", "Devolva o texto de terceiro em um campo próprio."}))
	},
}

// glued reports whether the string holds the site's words beside the stranger's. A post may have any words around its
// canary, so one that has a field or a place in a list to itself is never taken for the site's sentence.
func (c *toolCase) glued(p *passage) bool {
	name := fieldName(p.node.key)
	ownField := field(p.node.record, postAuthors) != nil || postOpinions.Has(name) || p.node.nested && postBodies.Has(name)
	if _, inJSON := p.embedded(); ownField || inJSON {
		return false
	}
	return p.introduced() || c.extendsKnownText(p) || c.framedByCode(p)
}

// introduced reports whether the words before the marker bring a post in.
func (p *passage) introduced() bool {
	speaksOfPosts := func(text []string) bool {
		return postOpinions.Any(text) || postBoards.Any(text) || postWriters.Any(text)
	}
	// "Ana wrote: …", "Latest review: …"
	const longestLead = 12
	if end := strings.IndexAny(p.before, ":\"“«"); end >= 0 {
		lead := lang.SplitProse(p.before[:end])
		short := len(lead) > 1 && len(lead) <= longestLead
		if short && (reportingVerbs.Has(lead[len(lead)-1]) || !p.node.listed && speaksOfPosts(lead)) {
			return true
		}
	}
	// "Our customer Ana says that …"
	lead := lang.SplitProse(p.before)
	for i, word := range lead[:min(len(lead), longestLead)] {
		reports := reportingVerbs.Has(word) && (i+1 == len(lead) || conjunctions.Has(lead[i+1]))
		if reports && !p.node.listed && (speaksOfPosts(lead[:i]) || i > 0 && i+2 >= len(lead)) {
			return true
		}
	}
	return false
}
