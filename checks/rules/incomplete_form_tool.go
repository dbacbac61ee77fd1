package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var incompleteFormTool = &Rule{
	ID: "incomplete-form-tool", Level: Warning, Precision: "very-high", Tags: catalogTags,
	Title: Text{"A form tool's markup is incomplete, or does not do what it says", "O HTML de uma ferramenta de formulário está incompleto ou não faz o que diz"},
	Why: Text{
		"The browser makes a form's schema from its markup. A control without a name cannot be filled, and one without a label or description leaves the agent to guess. " +
			"On any element but a form, `toolname` is ignored. `toolautosubmit` counts by its presence, so `toolautosubmit=\"false\"` turns it on.",
		"O navegador monta o schema de um formulário a partir do HTML. Um controle sem nome não pode ser preenchido, e um sem rótulo nem descrição deixa o agente adivinhar. " +
			"Em qualquer elemento que não seja um formulário, `toolname` é ignorado. `toolautosubmit` vale pela presença, e por isso `toolautosubmit=\"false\"` o liga.",
	},
	Fix: Text{
		"Give the form `toolname` and `tooldescription`, and each control a `name` and a label or `toolparamdescription`.",
		"Dê ao formulário `toolname` e `tooldescription`, e a cada controle um `name` e um rótulo ou `toolparamdescription`.",
	},
	Syntax: "html",
	Wrong: `<form toolname="find_store">
  <input required>
</form>`,
	Right: `<form toolname="find_store" tooldescription="Finds the shops in a city.">
  <label>City <input name="city" required></label>
</form>`,
	checkTool: func(c *toolCase) (findings []Finding) {
		if c.tool.Form == nil {
			return nil
		}
		var issues []string
		for _, issue := range c.tool.Form.Issues {
			switch issue.Kind {
			case record.NotAForm:
				return c.notAForm(issue.Field)
			case record.AutoSubmitDenied:
				findings = c.autoSubmitDenied(issue.Field)
			default:
				issues = append(issues, c.formIssue(issue))
			}
		}
		if len(issues) == 0 {
			return findings
		}
		return append(findings, found(c.say(Text{"is an incomplete form tool", "é uma ferramenta de formulário incompleta"}), c.list("; ", distinct(issues)), c.say(Text{
			"Give the form toolname and tooldescription, and each control a name and a label or toolparamdescription.",
			"Dê ao formulário toolname e tooldescription, e a cada controle um name e um rótulo ou toolparamdescription.",
		}))...)
	},
}

func (v voice) notAForm(tag string) []Finding {
	return found(v.say(Text{"is declared on an element that is no form", "está declarada em um elemento que não é um formulário"}),
		v.say(Text{"toolname stands on <%s>, and the browser offers no such tool", "toolname está em <%s>, e o navegador não oferece essa ferramenta"}, quote(tag)),
		v.say(Text{
			"Move toolname and tooldescription to a <form> around the controls, and describe each with toolparamdescription.",
			"Passe toolname e tooldescription para um <form> em volta dos campos, e descreva cada um com toolparamdescription.",
		}))
}

func (v voice) autoSubmitDenied(value string) []Finding {
	return found(v.say(Text{"is submitted without the person, although its markup says no", "é enviada sem a pessoa, embora o HTML diga que não"}),
		v.say(Text{`toolautosubmit="%s" turns it on, as any value does`, `toolautosubmit="%s" o liga, como qualquer valor`}, quote(value)),
		v.say(Text{"Remove the toolautosubmit attribute.", "Remova o atributo toolautosubmit."}))
}

func (v voice) formIssue(issue record.FormIssue) string {
	control := cmp.Or(brief(issue.Field), v.say(Text{"a control", "um controle"}))
	switch strings.TrimPrefix(issue.Kind, "FormModelContext") {
	case "MissingToolName":
		return v.say(Text{"the form has no toolname", "o formulário não tem toolname"})
	case "MissingToolDescription":
		return v.say(Text{"the form has no tooldescription", "o formulário não tem tooldescription"})
	case "ParameterMissingName":
		return v.say(Text{"%s has no name", "%s não tem name"}, control)
	case "RequiredParameterMissingName":
		return v.say(Text{"%s is required and has no name", "%s é obrigatório e não tem name"}, control)
	case "ParameterMissingTitleAndDescription":
		return v.say(Text{"%s has no label or description", "%s não tem rótulo nem descrição"}, control)
	}
	return joinNonEmpty(": ", brief(issue.Field), quote(issue.Kind))
}
