package rules

import (
	"cmp"
	"slices"
	"strings"
)

var invalidAnnotation = &Rule{
	ID: "invalid-annotation", Level: Error, Precision: "very-high", Tags: catalogTags,
	Title: Text{"A hint is not a boolean, is misspelt or stands outside annotations", "Uma dica não é booleana, tem erro de grafia ou está fora de annotations"},
	Why: Text{
		"The browser says nothing about any of these. It reads the string `'false'` as true, and drops a hint whose name or place is wrong, so agents see something other than what you meant.",
		"O navegador não avisa de nada disso. Ele lê a string `'false'` como true e descarta uma dica com nome ou lugar errado, e os agentes veem algo diferente do que você quis dizer.",
	},
	Fix: Text{
		"Write hints as booleans inside `annotations`. The valid names are `readOnlyHint`, `consequentialHint`, `untrustedContentHint` and `debugging`.",
		"Escreva as dicas como booleanos dentro de `annotations`. Os nomes válidos são `readOnlyHint`, `consequentialHint`, `untrustedContentHint` e `debugging`.",
	},
	Syntax: "js",
	Wrong: `untrustedContentHint: true,
annotations: { readonlyHint: 'true' },`,
	Right: `annotations: { readOnlyHint: true, untrustedContentHint: true },`,
	checkTool: func(c *toolCase) []Finding {
		faults := slices.Concat(c.faultsInAnnotations(), c.hintsOutsideAnnotations())
		if len(faults) == 0 {
			return nil
		}
		return found(c.say(Text{"has a hint that the browser does not read as written", "tem uma dica que o navegador não lê como foi escrita"}),
			c.list("; ", faults), c.say(Text{
				"Write each hint inside annotations, by its exact name, as true or false.",
				"Escreva cada dica dentro de annotations, com o nome exato, como true ou false.",
			}))
	},
}

func (c *toolCase) faultsInAnnotations() (faults []string) {
	for _, m := range c.tool.Annotations {
		switch meant := intended(m.Name); {
		case m.Type == "undefined":
		case slices.Contains(knownAnnotations, m.Name) && m.Type != "boolean":
			faults = append(faults, c.say(Text{"%s has type %s, and reads as %t", "%s é do tipo %s e vale %t"}, m.Name, quote(m.Type), m.Truthy))
		case meant != "" && !c.passes(meant):
			faults = append(faults, c.say(Text{"%s should be %s", "%s deveria ser %s"}, quote(m.Name), meant))
		}
	}
	return faults
}

// hintsOutsideAnnotations leaves alone a member such as readOnly, which may be the project's own bookkeeping.
func (c *toolCase) hintsOutsideAnnotations() (faults []string) {
	_, annotated := member(c.tool.Members, "annotations")
	for _, m := range c.tool.Members {
		lower, meant := strings.ToLower(m.Name), cmp.Or(intended(m.Name), m.Name)
		isHint := strings.HasSuffix(lower, "hint") || m.Name == debugging && m.Type == "boolean"
		switch {
		case m.Type == "undefined":
		case isHint && slices.Contains(knownAnnotations, meant) && !c.passes(meant):
			faults = append(faults, c.say(Text{"%s stands outside annotations", "%s está fora de annotations"}, quote(m.Name)))
		case !annotated && m.Type == "object" && (resembles(lower, "annotations") || lower == "hints"):
			faults = append(faults, c.say(Text{"%s should be %s", "%s deveria ser %s"}, quote(m.Name), "annotations"))
		}
	}
	return faults
}

// passes reports whether the annotations have a hint by its right name, which makes a stray copy harmless.
func (c *toolCase) passes(hint string) bool {
	_, ok := member(c.tool.Annotations, hint)
	return ok
}
