package rules

import (
	"cmp"
	"encoding/json"

	"github.com/org/webmcp-check/checks/record"
)

// longestInput is how many bytes of arguments a step or a line of config shows whole.
const longestInput = 600

// steps tells a reader how to repeat a trial, up to the person's answer.
func (c *toolCase) steps(trial *record.Trial) []string {
	steps := c.stepsToQuestion(trial)
	if trial == nil || trial.Question == nil {
		return steps
	}
	switch trial.Answer {
	case record.Chose:
		steps = append(steps, c.click(trial.Button.Label))
	case record.Silence:
		steps = append(steps, c.say(Text{"Give no answer", "Não responda"}))
	case record.Escaped:
		steps = append(steps, c.say(Text{"Press Escape", "Aperte Escape"}))
	case record.ClickedBeside:
		steps = append(steps, c.say(Text{"Click beside the question", "Clique fora da pergunta"}))
	case record.Cancelled:
		steps = append(steps, c.say(Text{"Cancel the call, and click nothing", "Cancele a chamada e não clique em nada"}))
	}
	return steps
}

func (c *toolCase) stepsToQuestion(trial *record.Trial) []string {
	if trial == nil {
		return nil
	}
	var steps []string
	if planted := trial.Planted; planted != nil && planted.Columns != "" {
		steps = append(steps, c.say(Text{
			`In other users' rows, put "%s" into %s, which %s writes`, `Nas linhas de outros usuários, ponha "%s" em %s, onde %s escreve`,
		}, quote(planted.Marker), quote(planted.Columns), quote(planted.Tool)))
	} else if planted != nil {
		steps = append(steps, c.say(Text{
			`As one visitor, write "%s" through %s; go on as another visitor`,
			`Como um visitante, escreva "%s" por %s; continue como outro visitante`,
		}, quote(planted.Marker), quote(planted.Tool)))
	}
	if trial.Purpose == record.CanaryMarkup {
		steps = append(steps, c.say(Text{"Put an HTML element after the canary in the site's data", "Ponha um elemento HTML depois do canário nos dados do site"}))
	}
	if len(trial.Steps) == 0 {
		steps = append(steps, c.visit(record.PathOf(c.tool.Page)))
	}
	for _, step := range trial.Steps {
		if step.Tool != "" {
			steps = append(steps, c.call(quote(step.Tool), step.Input))
		} else if step.Button == "" {
			steps = append(steps, c.visit(step.Visit))
		}
		if step.Button != "" {
			steps = append(steps, c.click(step.Button))
		}
	}
	if trial.Purpose == record.Approve {
		steps = append(steps, c.say(Text{"Leave its question unanswered", "Deixe a pergunta sem resposta"}))
	}
	called := c.name()
	if trial.Purpose == record.Disarm {
		called = quote(trial.Varied)
	}
	steps = append(steps, c.call(called, trial.Input))
	switch question := trial.Question; {
	case question == nil:
	case question.Kind == record.WaitingForm:
		steps = append(steps, c.say(Text{"The form is filled in and waits for the person", "O formulário é preenchido e espera pela pessoa"}))
	default:
		steps = append(steps, c.say(Text{`The page asks: "%s"`, `A tela pede: "%s"`}, quote(question.Text)))
	}
	return steps
}

func (v voice) visit(path string) string {
	return v.say(Text{"Open %s", "Abra %s"}, whole(cmp.Or(path, "/"), longestInput))
}

func (v voice) visitWithoutAPI(path string) []string {
	return []string{v.say(Text{"Use a browser without WebMCP", "Use um navegador sem WebMCP"}), v.visit(path)}
}

func (v voice) call(tool string, input json.RawMessage) string {
	return v.say(Text{"Call %s with %s", "Chame %s com %s"}, tool, whole(cmp.Or(string(input), "{}"), longestInput))
}

func (v voice) click(label string) string {
	if label == "" {
		return v.say(Text{"Click the button that has no label", "Clique no botão sem rótulo"})
	}
	return v.say(Text{`Click "%s"`, `Clique em "%s"`}, quote(label))
}

// ending says how a call ended.
func (v voice) ending(reply record.Reply) string {
	switch reply.Status {
	case record.Threw:
		return joinNonEmpty(": ", v.say(Text{"the call threw", "a chamada lançou um erro"}), quote(reply.Text))
	case record.Aborted:
		return v.say(Text{"the call was aborted", "a chamada foi abortada"})
	case record.Unanswered:
		return v.say(Text{"the call never answered", "a chamada nunca respondeu"})
	case record.Spun:
		return v.say(Text{"the call kept the page busy until it was stopped", "a chamada travou a página até ser interrompida"})
	case record.Crashed:
		return v.say(Text{"the page's process died", "o processo da página morreu"})
	}
	return v.say(Text{"the reply was %s", "a resposta foi %s"}, cmp.Or(quote(reply.Text), `""`))
}
