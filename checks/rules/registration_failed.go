package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var registrationFailed = &Rule{
	ID: "registration-failed", Level: Error, Precision: "very-high", Tags: catalogTags,
	Title: Text{"The browser refused to register a tool", "O navegador recusou o registro de uma ferramenta"},
	Why: Text{
		"`registerTool` rejects a bad or repeated name, an empty description, a missing `execute`, an insecure origin in `exposedTo`, and any tool on a page whose permissions policy forbids tools. " +
			"The page goes on, and no agent sees the tool. Aborting a registration is not a refusal.",
		"`registerTool` rejeita nome inválido ou repetido, descrição vazia, falta de `execute`, origem insegura em `exposedTo` e qualquer ferramenta em uma página cuja política de permissões as proíbe. " +
			"A página segue, e nenhum agente vê a ferramenta. Abortar um registro não é uma recusa.",
	},
	Fix: Text{
		"Correct what the browser's error names, and do not swallow the rejection. A name is 1 to 128 of `A-Z a-z 0-9 _ . -`, and stands once on a page.",
		"Corrija o que o erro do navegador indica e não engula a rejeição. Um nome tem de 1 a 128 caracteres entre `A-Z a-z 0-9 _ . -` e aparece uma vez por página.",
	},
	Syntax: "js",
	Wrong:  `document.modelContext?.registerTool({ name: 'opening hours', description, execute }).catch(() => {});`,
	Right:  `await document.modelContext?.registerTool({ name: 'opening_hours', description, execute });`,
	checkTool: func(c *toolCase) []Finding {
		if !c.refused() {
			return nil
		}
		refusal := cmp.Or(c.tool.Refusal, &record.Refusal{})
		observed := joinNonEmpty(": ", quote(refusal.Name), whole(refusal.Message, longestInput))
		message := c.say(Text{"the browser refused to register it", "o navegador recusou o registro"})
		return found(message, cmp.Or(observed, message), c.say(c.remedyForRefusal(refusal)))
	},
}

func (c *toolCase) remedyForRefusal(refusal *record.Refusal) Text {
	const nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"
	switch name := c.tool.Name; {
	case refusal.Name == "NotAllowedError":
		return Text{
			`Register it on a page that does not send tools=(); a frame from another origin needs allow="tools".`,
			`Registre-a em uma página que não envie tools=(); um frame de outra origem precisa de allow="tools".`,
		}
	case refusal.Name == "SecurityError":
		return Text{"List only secure origins in exposedTo, each in full.", "Liste em exposedTo só origens seguras, cada uma por extenso."}
	case name == "" || len(name) > longestName || strings.Trim(name, nameCharacters) != "":
		return Text{"Give it a name of 1 to 128 ASCII letters, digits, _, . or -.", "Dê a ela um nome de 1 a 128 letras sem acento, dígitos, _, . ou -."}
	case c.tool.Description == "":
		return Text{"Give it a description.", "Dê a ela uma descrição."}
	case refusal.Name == "InvalidStateError":
		return Text{
			"Register each name once, or abort the earlier registration's signal first.",
			"Registre cada nome uma vez só, ou aborte antes o signal do registro anterior.",
		}
	}
	return Text{"Give it an execute function, and pass inputSchema as an object.", "Dê a ela uma função execute e passe o inputSchema como objeto."}
}
