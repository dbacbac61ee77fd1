package rules

var exposedCrossOrigin = &Rule{
	ID: "exposed-cross-origin", Level: Warning, Severity: 6.0, Precision: "very-high", Tags: exposureTags,
	Title: Text{"A tool is exposed to an untrusted origin", "Uma ferramenta está exposta a uma origem não confiável"},
	Why: Text{
		"A page from an origin in `exposedTo` that frames yours, or is framed by it, can list the tool and call it with the person's session.",
		"Uma página de uma origem listada em `exposedTo` que embute a sua, ou é embutida por ela, pode listar a ferramenta e chamá-la com a sessão da pessoa.",
	},
	Fix: Text{
		"Remove the origin from `exposedTo`, or list it under `trusted-origins` in webmcp-check.yml.",
		"Tire a origem de `exposedTo` ou liste-a em `trusted-origins` no webmcp-check.yml.",
	},
	Syntax: "js",
	Wrong:  `document.modelContext?.registerTool(listOrders, { exposedTo: ['https://widgets.example'] });`,
	Right:  `document.modelContext?.registerTool(listOrders);`,
	checkTool: func(c *toolCase) []Finding {
		var origins []string
		for _, audience := range c.tool.ExposedTo {
			if !audience.Trusted {
				origins = append(origins, audience.Origin)
			}
		}
		if len(origins) == 0 || c.refused() {
			return nil
		}
		return found(c.say(Text{"is exposed to an untrusted origin", "está exposta a uma origem não confiável"}),
			c.say(Text{"exposedTo names %s", "exposedTo cita %s"}, c.names(origins)),
			c.say(Text{"Remove the origin from exposedTo.", "Tire a origem de exposedTo."})+c.orTrust(origins...))
	},
}
