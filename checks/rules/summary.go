package rules

import (
	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// summary words the line of a tool that broke no rule of error level. It claims only what the trials showed.
func (c *toolCase) summary() string {
	act := c.act()
	var summary string
	switch {
	case act == nil && c.conduct.Fault != nil:
		summary = c.say(Text{"no change seen, but a call failed", "nenhuma mudança vista, mas uma chamada falhou"})
	case act == nil:
		summary = c.readerSummary()
	case len(c.passages) > 0:
		summary = c.writerSummary(act) + "; " + c.provenSummary()
	default:
		summary = c.writerSummary(act)
	}
	if c.tool.Legacy {
		summary += c.say(Text{" (on the removed API, through a stand-in)", " (na API removida, por uma emulação)"})
	}
	return summary
}

func (c *toolCase) readerSummary() string {
	reads := c.say(Text{"no change seen", "nenhuma mudança vista"})
	switch {
	case c.tool.Hints.ReadOnly:
		reads = c.say(Text{"read-only", "só leitura"})
	case c.firstTrial(navigated) != nil:
		reads = c.say(Text{"only navigates", "só navega"})
	}
	switch {
	case len(c.passages) > 0:
		return c.provenSummary()
	case c.tool.Hints.UntrustedContent:
		return c.say(Text{"%s, marked with untrustedContentHint", "%s, marcada com untrustedContentHint"}, reads)
	case c.suspicion != nil:
		return c.say(Text{"%s, may return third-party text", "%s, talvez com texto de terceiro"}, reads)
	}
	return c.say(Text{"%s, no third-party text seen", "%s, sem texto de terceiro"}, reads)
}

func (c *toolCase) provenSummary() string {
	if c.tool.Form != nil {
		return c.say(Text{"returns third-party text, which a form cannot mark", "devolve texto de terceiro, que um formulário não tem como marcar"})
	}
	return c.say(Text{
		"returns third-party text and is marked with untrustedContentHint",
		"devolve texto de terceiro e está marcada com untrustedContentHint",
	})
}

func (c *toolCase) writerSummary(act *effect.Proof) string {
	question := c.conduct.Question
	switch {
	case question != nil && question.Kind == record.WaitingForm:
		return c.say(Text{"form that waits for the person to submit it", "formulário que espera a pessoa enviar"})
	case c.conduct.Ground == effect.Undoable:
		return c.say(Text{"changes data, and the site's undo takes that back", "muda dados, e o desfazer do site reverte isso"})
	case c.showsOnly(act):
		return c.say(Text{"changes only what is shown", "muda só o que aparece na tela"})
	case c.conduct.Weight == effect.Working:
		return c.say(Text{"changes only working state", "muda só estado de trabalho"})
	case question == nil || c.conduct.Unasked != nil:
		return c.say(Text{"changes state, without asking", "muda estado, sem perguntar"})
	}
	asks := c.say(Text{"asks first", "pede confirmação"})
	if c.tool.Hints.Consequential {
		asks = c.say(Text{"consequentialHint + confirmation", "consequentialHint + confirmação"})
	}
	otherButton := func(t *record.Trial) bool {
		return t.Answer == record.Chose && (act.Trial == nil || t.Button != act.Trial.Button)
	}
	if c.firstTrial(otherButton) == nil {
		return c.say(Text{"%s; nothing changed before the person agreed", "%s; nada mudou antes de a pessoa aceitar"}, asks)
	}
	return c.say(Text{"%s; refusing changed nothing", "%s; recusar não mudou nada"}, asks)
}
