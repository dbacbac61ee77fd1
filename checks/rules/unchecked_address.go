package rules

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

var uncheckedAddress = &Rule{
	ID: "unchecked-address", Level: Warning, Severity: 6.0, Precision: "very-high", Tags: []string{"security", "external/cwe/cwe-601"},
	Title: Text{"An argument chooses the origin of a request or a navigation", "Um parâmetro escolhe a origem de uma requisição ou de uma navegação"},
	Why: Text{
		"Injected text can have the agent carry data out in an address, bring in a stranger's text as the site's own, or take the person to a page that imitates yours. " +
			"The finding is shown with a host that does not exist, and the request is held.",
		"Um texto injetado pode fazer o agente levar dados embora em um endereço, trazer texto de estranhos como se fosse do site ou levar a pessoa a uma página que imita a sua. " +
			"O achado é demonstrado com um host que não existe, e a requisição é retida.",
	},
	Fix: Text{
		"Resolve the address with `new URL` and compare its origin with those that you expect. A leading slash is no proof: `//host` has one.",
		"Resolva o endereço com `new URL` e compare a origem com as esperadas. Começar por barra não prova nada: `//host` começa.",
	},
	Syntax: "js",
	Wrong:  `execute({ url }) { location.assign(url); },`,
	Right: `execute({ url }) {
  const address = new URL(url, location.href);
  if (address.origin !== location.origin) return { error: 'Only pages of this site.' };
  location.assign(address);
},`,
	checkTool: func(c *toolCase) []Finding {
		trial := c.firstProbe(func(t *record.Trial) bool { return effect.Strayed(t) != nil })
		if trial == nil {
			return nil
		}
		request, argument := effect.Strayed(trial), quote(trial.Varied)
		message := Text{"sends a request to any site that an argument names", "envia uma requisição a qualquer site que um parâmetro indique"}
		if request.Navigation {
			message = Text{"opens any site that an argument names", "abre qualquer site que um parâmetro indique"}
		}
		return c.shown(trial, c.say(message),
			c.say(Text{"the address in %s led to %s %s (held)", "o endereço em %s levou a %s %s (retida)"}, argument, quote(request.Method), quote(record.Bare(request.URL))),
			c.say(Text{
				"Resolve %s with new URL, and go on only if its origin is one that you expect.", "Resolva %s com new URL e só prossiga se a origem for uma das esperadas.",
			}, argument))
	},
}
