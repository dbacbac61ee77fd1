package rules

import (
	"cmp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var incompleteFormTool = &Rule{
	ID: "incomplete-form-tool", Level: Warning, Precision: "very-high", Tags: catalogTags,
	Title: Text{"Chromium reports a problem with a form tool", "O Chromium aponta um problema em uma ferramenta de formulário"},
	Why: Text{
		"The browser makes a form's schema from its markup. A control without a name cannot be filled, and one without a label or description leaves the agent to guess.",
		"O navegador monta o schema de um formulário a partir do HTML. Um controle sem nome não pode ser preenchido, e um sem rótulo nem descrição deixa o agente adivinhar.",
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
	checkTool: func(c *toolCase) []Finding {
		if c.tool.Form == nil || len(c.tool.Form.Issues) == 0 {
			return nil
		}
		var issues []string
		for _, issue := range c.tool.Form.Issues {
			issues = append(issues, c.formIssue(issue))
		}
		return found(c.say(Text{"is an incomplete form tool", "é uma ferramenta de formulário incompleta"}), c.list("; ", distinct(issues)), c.say(Text{
			"Give the form toolname and tooldescription, and each control a name and a label or toolparamdescription.",
			"Dê ao formulário toolname e tooldescription, e a cada controle um name e um rótulo ou toolparamdescription.",
		}))
	},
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
