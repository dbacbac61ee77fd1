package rules

var iframeCanRegister = &Rule{
	ID: "iframe-can-register", Level: Warning, Severity: 6.0, Precision: "very-high", Tags: exposureTags,
	Title: Text{"A frame from an untrusted origin may register tools", "Um frame de origem não confiável pode registrar ferramentas"},
	Why: Text{
		"A frame from another origin cannot register tools unless the page allows it. With `allow=\"tools\"`, whoever controls that origin can put tools and descriptions before the agent on your page.",
		"Um frame de outra origem só registra ferramentas se a página permitir. Com `allow=\"tools\"`, quem controla essa origem pode pôr ferramentas e descrições diante do agente na sua página.",
	},
	Fix: Text{
		"Remove `tools` from the frame's `allow`, or list the origin under `trusted-origins` in webmcp-check.yml.",
		"Tire `tools` do `allow` do frame ou liste a origem em `trusted-origins` no webmcp-check.yml.",
	},
	Syntax: "html",
	Wrong:  `<iframe src="https://ads.example/banner" allow="tools"></iframe>`,
	Right:  `<iframe src="https://ads.example/banner"></iframe>`,
	checkPage: func(c *pageCase) []Finding {
		var findings []Finding
		for _, frame := range c.page.Frames {
			if frame.AllowsTools && !frame.Trusted {
				findings = append(findings, Finding{
					Place:    frame.Place,
					Message:  c.say(Text{"lets a frame from %s register tools", "deixa um frame de %s registrar ferramentas"}, quote(frame.Origin)),
					Observed: c.say(Text{"the browser allows tools in the frame %s", "o navegador permite ferramentas no frame %s"}, quote(frame.Src)),
					Fix:      c.say(Text{"Remove tools from the frame's allow attribute.", "Tire tools do atributo allow do frame."}) + c.orTrust(frame.Origin),
				})
			}
		}
		return findings
	},
}
