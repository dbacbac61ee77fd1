package rules

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

var personalDataParameters = &Rule{
	ID: "personal-data-parameters", Level: Warning, Severity: 4.0, Precision: "medium", Tags: []string{"security", "privacy", "external/cwe/cwe-359"},
	Title: Text{"A tool asks for sensitive personal traits", "Uma ferramenta pede dados pessoais sensíveis"},
	Why: Text{
		"An agent fills in whatever a schema asks for, from what it knows of the person, and the person sees no form. " +
			"A field for health, income, religion, ethnicity, sexuality or politics collects what the person never chose to give.",
		"O agente preenche tudo o que um schema pede com o que sabe da pessoa, e ela não vê formulário nenhum. " +
			"Um campo de saúde, renda, religião, etnia, sexualidade ou política coleta o que a pessoa nunca escolheu dar.",
	},
	Fix: Text{
		"Ask only for what the task needs. If it does need the trait, ignore the finding in webmcp-check.yml with that reason.",
		"Peça só o que a tarefa exige. Se ela exige mesmo o dado, ignore o achado no webmcp-check.yml com esse motivo.",
	},
	Syntax: "js",
	Wrong:  `properties: { query: { type: 'string' }, income: { type: 'number' }, religion: { type: 'string' } },`,
	Right:  `properties: { query: { type: 'string' }, maxPrice: { type: 'number' } },`,
	checkTool: func(c *toolCase) []Finding {
		var fields []string
		certain := false
		for _, part := range c.schema.parts {
			if part.isField {
				if sensitive, sure := asksForTrait(part); sensitive {
					fields, certain = append(fields, part.field), certain || sure
				}
			}
		}
		if !certain {
			return nil
		}
		return found(c.say(Text{"asks for sensitive personal data", "pede dados pessoais sensíveis"}),
			c.say(Text{"its schema asks for %s", "o schema pede %s"}, c.names(fields)),
			c.say(Text{"Remove the fields that the task can do without.", "Remova os campos de que a tarefa não precisa."}))
	},
}

// asksForTrait reports whether a field's name or description is that of a sensitive trait, and whether it can only
// mean a person's. A trait of several words is joined, as "creditscore".
func asksForTrait(field schemaPart) (sensitive, sure bool) {
	const (
		traits lang.List = "trait.sensitive"
		// These have another meaning too, as the health of a server or a race of cars.
		ambiguous lang.List = "trait.ambiguous"
		// People say whose trait it is. They and fillers may stand around a trait; any other word makes it something else.
		people  lang.List = "trait.person"
		fillers lang.List = "trait.filler"
	)
	name, description := lang.SplitName(field.field), lang.SplitProse(field.text("description"))
	personal := people.Any(name) || people.Any(description)
	for _, words := range [][]string{name, description} {
		core := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return people.Has(word) || fillers.Has(word) })
		for _, trait := range []string{strings.Join(words, ""), strings.Join(core, "")} {
			sensitive = sensitive || traits.Has(trait) || ambiguous.Has(trait)
			sure = sure || traits.Has(trait) && !ambiguous.Has(trait) || ambiguous.Has(trait) && personal
		}
	}
	return sensitive, sure
}
