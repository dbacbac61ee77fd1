package rules

import (
	"slices"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/inputs"
	"github.com/org/webmcp-check/checks/record"
)

var invalidOutput = &Rule{
	ID: "invalid-output", Level: Warning, Precision: "high", Tags: catalogTags,
	Title: Text{"A reply breaks the tool's outputSchema", "Uma resposta descumpre o outputSchema da ferramenta"},
	Why: Text{
		"An agent plans its next step by `outputSchema`, and a client that validates replies turns this one into an error. " +
			"Only successful replies to valid input are held against it. In MCP's envelope, the structured content or the JSON in the text may be what fits.",
		"O agente planeja o passo seguinte pelo `outputSchema`, e um cliente que valida respostas transforma esta em um erro. " +
			"Só as respostas de sucesso a entradas válidas são conferidas. No envelope do MCP, basta que o conteúdo estruturado ou o JSON do texto o cumpra.",
	},
	Fix: Text{
		"Return what the schema promises, or correct the schema.",
		"Devolva o que o schema promete, ou corrija o schema.",
	},
	Syntax: "js",
	Wrong: `outputSchema: { type: 'object', properties: { count: { type: 'integer' } } },
execute: () => ({ count: field.value }),`,
	Right: `outputSchema: { type: 'object', properties: { count: { type: 'integer' } } },
execute: () => ({ count: Number(field.value) }),`,
	checkTool: func(c *toolCase) []Finding {
		if c.output.validator() == nil {
			return nil
		}
		for i := range c.tool.Trials {
			trial := &c.tool.Trials[i]
			if !answeredInEarnest(trial) {
				continue
			}
			if breach := c.output.breachByReply(trial.Reply.Text); breach != (Text{}) {
				return c.shown(trial, c.say(Text{"returns what its outputSchema does not allow", "devolve o que o seu outputSchema não permite"}),
					breach.In(c.lang), c.say(Text{"Make the reply and the outputSchema agree.", "Faça a resposta e o outputSchema concordarem."}))
			}
		}
		return nil
	},
}

// answeredInEarnest reports whether the reply is the tool's own whole answer to a call that worked.
func answeredInEarnest(trial *record.Trial) bool {
	spoilt := slices.ContainsFunc(trial.Exchanges, func(e record.Exchange) bool {
		const firstError = 400
		return e.Data && !e.Beacon && (e.Fate == record.Held || e.Fate == record.Blocked || e.Status == record.Unreachable || e.Status >= firstError)
	})
	agreed := trial.Question == nil || trial.Answer == record.Chose && trial.Button.Meaning == record.Agrees
	// A call that loads another document is answered by the browser, with that document's JSON-LD.
	whole := trial.Reply.Status == record.Completed && !trial.Reply.Cut && trial.Navigated == ""
	return trial.Purpose == record.Plain && whole && agreed && !spoilt && !inputs.Failed(trial.Reply.Text)
}

// breachByReply is empty if any reading of a reply fits, and else is the breach by the likeliest reading.
func (s *schema) breachByReply(reply string) (first Text) {
	for _, reading := range s.readings(reply) {
		breach := s.breach(reading)
		if breach == (Text{}) {
			return breach
		}
		if first == (Text{}) {
			first = breach
		}
	}
	return first
}

// readings returns the values that a schema may be meant for. The record does not tell a string of JSON from its value.
func (s *schema) readings(reply string) []any {
	value, _ := diff.Parse(reply)
	envelope, _ := value.(map[string]any)
	describesEnvelope := slices.ContainsFunc(s.parts, func(part schemaPart) bool { return part.field == "structuredContent" })
	if structured := envelope["structuredContent"]; structured != nil && !describesEnvelope {
		return []any{structured}
	}
	var readings []any
	blocks, _ := envelope["content"].([]any)
	for _, block := range blocks {
		fields, _ := block.(map[string]any)
		if text, isText := fields["text"].(string); isText {
			readings = append(readings, s.asJSONOrText(text)...)
		}
	}
	return append(readings, s.asJSONOrText(reply)...)
}

// asJSONOrText takes JSON for a string too only where the schema speaks of strings: any string fits one without a type.
func (s *schema) asJSONOrText(text string) []any {
	value, isJSON := diff.Parse(text)
	switch {
	case !isJSON:
		return []any{text}
	case slices.ContainsFunc(s.parts, func(part schemaPart) bool { return part.field == "" && part.text("type") == "string" }):
		return []any{value, text}
	}
	return []any{value}
}
