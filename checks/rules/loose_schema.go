package rules

import (
	"slices"
	"strings"
)

var looseSchema = &Rule{
	ID: "loose-schema", Level: Note, Precision: "high", Tags: catalogTags,
	Title: Text{"A schema has open or undescribed fields", "Um schema tem campos abertos ou sem descrição"},
	Why: Text{
		"The schema is all that an agent knows of the arguments. It guesses at a field without a type or a description, and may add fields of its own to an open object.",
		"O schema é tudo o que o agente sabe dos parâmetros. Ele adivinha um campo sem tipo ou sem descrição e pode inventar campos em um objeto aberto.",
	},
	Fix: Text{
		"Give each field a type and a description, and set `additionalProperties: false`.",
		"Dê a cada campo um tipo e uma descrição, e declare `additionalProperties: false`.",
	},
	Syntax: "js",
	Wrong:  `inputSchema: { type: 'object', properties: { city: {} } },`,
	Right: `inputSchema: {
  type: 'object',
  properties: { city: { type: 'string', description: 'Name of the city.' } },
  additionalProperties: false,
},`,
	checkTool: func(c *toolCase) []Finding {
		if c.tool.Form != nil || len(c.schema.parts) == 0 {
			return nil
		}
		var untyped, undescribed, faults []string
		for _, part := range c.schema.parts {
			if part.isField && !part.hasAny("type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf") {
				untyped = append(untyped, part.field)
			}
			if part.isField && !part.hasAny("description", "title", "$ref") {
				undescribed = append(undescribed, part.field)
			}
		}
		if len(untyped) > 0 {
			faults = append(faults, c.say(Text{"no type for %s", "falta tipo em %s"}, c.names(untyped)))
		}
		if len(undescribed) > 0 {
			faults = append(faults, c.say(Text{"no description for %s", "falta descrição em %s"}, c.names(undescribed)))
		}
		if root := c.schema.parts[0].keywords; len(c.schema.parts) > 1 && root["additionalProperties"] != false && root["unevaluatedProperties"] != false {
			faults = append(faults, c.say(Text{"other fields are allowed", "outros campos são aceitos"}))
		}
		if len(faults) == 0 {
			return nil
		}
		return found(c.say(Text{"has a loose schema", "tem um schema frouxo"}), strings.Join(faults, "; "), c.say(Text{
			"Give each field a type and a description, and set additionalProperties: false.",
			"Dê a cada campo um tipo e uma descrição, e declare additionalProperties: false.",
		}))
	},
}

func (p schemaPart) hasAny(keywords ...string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool { return p.keywords[keyword] != nil && p.keywords[keyword] != "" })
}
