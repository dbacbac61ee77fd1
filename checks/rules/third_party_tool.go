package rules

import "github.com/org/webmcp-check/checks/record"

var thirdPartyTool = &Rule{
	ID: "third-party-tool", Level: Warning, Severity: 6.0, Precision: "high", Tags: []string{"security", "exposure", "external/cwe/cwe-829"},
	Title: Text{"A script from another site defines a tool", "Um script de outro site define uma ferramenta"},
	Why: Text{
		"The agent takes the tool for yours, but another site can change its description and its code at any time, with no change in your repository.",
		"O agente toma a ferramenta como sua, mas outro site pode mudar a descrição e o código dela a qualquer hora, sem mudança no seu repositório.",
	},
	Fix: Text{
		"Serve a copy that you have reviewed, or list the script's origin under `trusted-origins` in webmcp-check.yml.",
		"Sirva uma cópia que você revisou ou liste a origem do script em `trusted-origins` no webmcp-check.yml.",
	},
	Syntax: "html",
	Wrong:  `<script src="https://widgets.example/offers.js"></script>`,
	Right:  `<script src="/vendor/offers-2.1.0.js"></script>`,
	checkTool: func(c *toolCase) []Finding {
		script := c.tool.ForeignScript
		if script == "" {
			return nil
		}
		return found(c.say(Text{"is defined by a script from another site", "é definida por um script de outro site"}),
			c.say(Text{"its definition comes from %s", "a definição vem de %s"}, quote(script)),
			c.say(Text{"Serve a reviewed copy of the script yourself.", "Sirva você mesmo uma cópia revisada do script."})+c.orTrust(record.OriginOf(script)))
	},
}
