package rules

import "github.com/org/webmcp-check/checks/record"

var unreachedTool = &Rule{
	ID: "unreached-tool", Level: Warning, Precision: "high", Tags: []string{"coverage"},
	Levels: Text{"Under `--strict` it is an error.", "Com `--strict` é um erro."},
	Title:  Text{"The sources define a tool that no page offered", "O código define uma ferramenta que nenhuma página ofereceu"},
	Why: Text{
		"The tool stands in the site's own code, and it did not appear on any page that was reached, nor after waiting and clicking. " +
			"So it was never called, and nothing is known of what it does. It counts among the tools that are not verified.",
		"A ferramenta está no código do próprio site e não apareceu em nenhuma página alcançada, nem depois de esperar e clicar. " +
			"Por isso nunca foi chamada, e nada se sabe do que ela faz. Ela conta entre as não verificadas.",
	},
	Fix: Text{
		"Say how a person gets to it: `page` for a page that nothing links to, `setup` or `storage-state` for a sign-in or a click. " +
			"If the code is dead, remove it. To leave the tool out, give it `skip` with a reason.",
		"Diga como uma pessoa chega até ela: `page` para uma página sem links, `setup` ou `storage-state` para um login ou um clique. " +
			"Se o código está morto, remova-o. Para deixar a ferramenta de fora, dê a ela `skip` com um motivo.",
	},
	Syntax: "yaml",
	Wrong: `# delete_team is offered only on /admin, to which nothing links
page: [/]`,
	Right: `page: [/, /admin]`,
	checkTool: func(c *toolCase) []Finding {
		if c.tool.Uncalled != record.Unreached {
			return nil
		}
		findings := found(c.say(Text{"is defined in the sources, and no page offered it", "está definida no código, e nenhuma página a ofereceu"}),
			c.say(Text{"it was not among the tools of any page that was reached", "não estava entre as ferramentas de nenhuma página alcançada"}),
			c.say(Text{
				"Name its page with --page, or give the sign-in or the clicks that lead to it as setup in webmcp-check.yml.",
				"Indique a página dela com --page, ou dê em setup, no webmcp-check.yml, o login ou os cliques que levam até ela.",
			}))
		if c.opts.Strict {
			findings[0].Level = Error
		}
		return findings
	},
}
