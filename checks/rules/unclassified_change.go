package rules

import "github.com/org/webmcp-check/checks/internal/effect"

var unclearChange = Text{"changes state, and nothing says whether that matters", "muda estado, e nada diz se isso importa"}

var unclassifiedChange = &Rule{
	ID: "unclassified-change", Level: Warning, Severity: 4.0, Precision: "medium", Tags: consentTags,
	Title: Text{"A tool changes state, and nothing says whether that matters", "Uma ferramenta muda estado, e nada diz se isso importa"},
	Why: Text{
		"The change is not plainly consequential, like a payment, and not plainly working state, like a cart. Only the site's author knows whether the person would want to be asked.",
		"A mudança não é claramente importante, como um pagamento, nem claramente estado de trabalho, como um carrinho. Só quem faz o site sabe se a pessoa gostaria de ser consultada.",
	},
	Fix: Text{
		"If it matters, set `consequentialHint: true` and ask the person. If it is easily undone, give the tool `effect: reversible` in webmcp-check.yml. " +
			"A form carries no hints: give it `effect: consequential` or `effect: reversible`.",
		"Se importa, declare `consequentialHint: true` e pergunte à pessoa. Se é fácil de desfazer, dê à ferramenta `effect: reversible` no webmcp-check.yml. " +
			"Um formulário não leva dicas: dê a ele `effect: consequential` ou `effect: reversible`.",
	},
	Syntax: "yaml",
	Wrong: `# webmcp-check.yml says nothing of rename_project
tools: {}`,
	Right: `tools:
  rename_project:
    effect: reversible`,
	checkTool: func(c *toolCase) []Finding {
		if !c.unclassified() || !c.verified() {
			return nil
		}
		matters := Text{"If it matters, add consequentialHint: true and ask the person.", "Se importa, acrescente consequentialHint: true e pergunte à pessoa."}
		if c.tool.Form != nil {
			matters = Text{"If it matters, remove toolautosubmit, so that the person submits the form.", "Se importa, tire toolautosubmit, para que a pessoa envie o formulário."}
		}
		return c.proven(c.conduct.Act,
			c.say(unclearChange),
			c.say(Text{"%s If it is easily undone, say so in webmcp-check.yml:", "%s Se é fácil de desfazer, diga isso no webmcp-check.yml:"}, c.say(matters))+
				c.toolConfig("effect: reversible"))
	},
}

// unclassified reports whether the verdict hangs on a weight that nothing gives. That of a form which waits for the
// person does not: it is right at any weight.
func (c *toolCase) unclassified() bool {
	return c.weighs(effect.Unclear) && c.conduct.Act != nil && (c.tool.Form == nil || c.conduct.Unasked != nil)
}
