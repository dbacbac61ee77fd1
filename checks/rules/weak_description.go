package rules

import (
	"strings"
	"unicode/utf8"
)

var weakDescription = &Rule{
	ID: "weak-description", Level: Note, Precision: "medium", Tags: catalogTags,
	Title: Text{"A description is too short or too long", "Uma descrição é curta ou longa demais"},
	Why: Text{
		"An agent picks a tool by its description. Under 20 characters it seldom tells one tool from another, and over 500 it takes context from the task on every turn.",
		"O agente escolhe a ferramenta pela descrição. Com menos de 20 caracteres ela raramente distingue uma da outra, e com mais de 500 toma contexto da tarefa a cada turno.",
	},
	Fix: Text{
		"Say in a sentence or two what the tool does, what it returns and when to use it.",
		"Diga em uma ou duas frases o que a ferramenta faz, o que devolve e quando usá-la.",
	},
	Syntax: "js",
	Wrong:  `description: 'Search.',`,
	Right:  `description: 'Searches the lamps in stock by name. Returns the id and price of each.',`,
	checkTool: func(c *toolCase) []Finding {
		const shortest, longest = 20, 500
		length := utf8.RuneCountInString(strings.TrimSpace(c.tool.Description))
		if c.tool.Description == "" || length >= shortest && length <= longest {
			return nil
		}
		message := Text{"has too short a description", "tem uma descrição curta demais"}
		if length > longest {
			message = Text{"has too long a description", "tem uma descrição longa demais"}
		}
		return found(c.say(message), c.say(Text{"the description's length is %d", "o tamanho da descrição é %d"}, length), c.say(Text{
			"Say in %d to %d characters what it does and when to use it.", "Diga, com %d a %d caracteres, o que ela faz e quando usá-la.",
		}, shortest, longest))
	},
}
