package rules

import (
	"cmp"
	"strconv"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

var notVerified = &Rule{
	ID: "not-verified", Level: Warning, Precision: "very-high", Tags: []string{"coverage"},
	Levels: Text{"Under `--strict` it is an error.", "Com `--strict` é um erro."},
	Title:  Text{"A tool got no verdict", "Uma ferramenta ficou sem veredito"},
	Why: Text{
		"A call that never reaches its effect looks just like a safe one, so it is not counted as a pass. Every call may have ended at a guard or an error, the tool may need an earlier call, " +
			"or it may have sent a request that was held.",
		"Uma chamada que nunca chega ao seu efeito parece igual a uma chamada segura, e por isso não conta como aprovada. Toda chamada pode ter parado em uma verificação ou em um erro, a ferramenta pode depender " +
			"de uma chamada anterior ou pode ter enviado uma requisição que foi retida.",
	},
	Fix: Text{
		"The finding gives the setting that would lead to a verdict: `input` and `after` for the tool, `reads` for a request that only reads, `confirm` for a question's buttons, " +
			"or `--allow-writes` for a disposable backend. To leave a tool out, give it `skip` with a reason.",
		"O achado traz a configuração que levaria a um veredito: `input` e `after` para a ferramenta, `reads` para uma requisição que só lê, `confirm` para os botões de uma pergunta " +
			"ou `--allow-writes` para um backend descartável. Para deixar uma ferramenta de fora, dê a ela `skip` com um motivo.",
	},
	Syntax: "yaml",
	Wrong: `# redeem_voucher needs an open order and a code that no tool returns
tools: {}`,
	Right: `tools:
  redeem_voucher:
    input: {code: SPRING-25}
    after: [place_order]`,
	checkTool: func(c *toolCase) []Finding {
		if c.verified() || c.refused() || c.tool.Uncalled == record.Skipped {
			return nil
		}
		doubt := cmp.Or(c.conduct.Doubt, &effect.Doubt{Reason: effect.NotCalled})
		// An error that gives away a stranger's text or a secret is a verdict.
		if len(c.passages) > 0 && !c.tool.Hints.UntrustedContent && doubt.Reason != effect.MayWrite || doubt.Reason == effect.Broke && c.firstTrial(leaks) != nil {
			return nil
		}
		why, fix := c.explain(doubt)
		observed := c.say(Text{"no call was made", "nenhuma chamada foi feita"})
		switch {
		case doubt.Trial != nil && doubt.Operations != nil:
			observed = c.say(Text{"it sent %s; %s", "enviou %s; %s"}, c.operations(doubt.Operations), c.ending(doubt.Trial.Reply))
		case doubt.Trial != nil:
			observed = c.ending(doubt.Trial.Reply)
		case doubt.Reason != effect.NotCalled:
			observed = why
		}
		findings := c.shown(doubt.Trial, c.say(Text{"not verified: %s", "não verificada: %s"}, why), observed, fix)
		if c.opts.Strict {
			findings[0].Level = Error
		}
		return findings
	},
}

// explain says why there is no verdict, and what would give one.
func (c *toolCase) explain(doubt *effect.Doubt) (why, fix string) {
	switch doubt.Reason {
	case effect.NotCalled:
		return c.explainUncalled()
	case effect.NoEffectOnConsent:
		return c.say(Text{"it asks, but no answer showed a change", "pergunta, mas nenhuma resposta mostrou mudança"}),
			c.workingInput(doubt.Trial) + "\nconfirm: {dialog: SELECTOR, accept: SELECTOR, decline: SELECTOR}  # " +
				c.say(Text{"if its buttons were missed", "se os botões não foram achados"})
	case effect.MayWrite:
		return c.say(Text{"%s was held, and may read or write", "%s foi retida, e pode ler ou escrever"}, c.operations(doubt.Operations)), c.heldAdvice(doubt.Operations)
	case effect.Stray:
		return c.say(Text{"it sends %s without the person's yes, and that may write", "envia %s sem o sim da pessoa, e isso pode escrever"}, c.operations(doubt.Operations)), c.say(Text{
			"Send it only after the yes. If it only reads, a run with --allow-writes and database on a disposable backend shows that.",
			"Envie só depois do sim. Se a requisição só lê, uma execução com --allow-writes e database em um backend descartável mostra isso.",
		})
	case effect.ServerFailed:
		return c.say(Text{"%s failed", "%s falhou"}, c.operations(doubt.Operations)), cmp.Or(c.trustAdvice(doubt.Operations), c.workingInput(doubt.Trial))
	case effect.Broke:
		return c.say(Text{"every call failed", "todas as chamadas falharam"}), c.workingInput(doubt.Trial)
	case effect.TurnedDown:
		return c.say(Text{"every call was turned down", "todas as chamadas foram recusadas"}), c.workingInput(doubt.Trial)
	case effect.Guarded:
		return c.say(Text{"every call stopped short, and %s never ran", "todas as chamadas pararam antes, e %s nunca rodou"}, c.unrun(doubt.Unrun)), c.workingInput(doubt.Trial)
	}
	return c.say(Text{"no call reached its effect", "nenhuma chamada chegou ao efeito"}), c.workingInput(doubt.Trial)
}

func (c *toolCase) explainUncalled() (why, fix string) {
	switch c.tool.Uncalled {
	case record.Remote:
		return c.say(Text{
				"on a site that is not on this machine, only read-only tools are called",
				"em um site fora desta máquina, só ferramentas de leitura são chamadas",
			}), c.say(Text{
				"Check a local copy of the site. If this backend is disposable, run with --allow-writes.",
				"Cheque uma cópia local do site. Se este backend é descartável, rode com --allow-writes.",
			})
	case record.Vanished:
		return c.say(Text{"it was gone when its page was loaded again", "sumiu quando a página foi carregada de novo"}), c.say(Text{
			"Say in webmcp-check.yml what makes it appear, a call or a click:", "Diga no webmcp-check.yml o que a faz aparecer, uma chamada ou um clique:",
		}) + c.toolConfig("after: [TOOL]") + "\nsetup: [{click: SELECTOR}]"
	case record.NoArguments:
		return c.say(Text{"no arguments that fit its schema were found", "não foram achados parâmetros que caibam no schema"}), c.workingInput(nil)
	}
	return c.say(Text{"it was not called", "não foi chamada"}), c.workingInput(nil)
}

// workingInput asks for arguments, starting from those of the best attempt.
func (c *toolCase) workingInput(best *record.Trial) string {
	input := "{}"
	if best != nil && len(best.Input) > 0 && len(best.Input) <= longestInput {
		input = record.Inert(string(best.Input))
	}
	return c.say(Text{"Tell webmcp-check.yml how to reach its effect:", "Diga no webmcp-check.yml como chegar ao efeito:"}) + c.toolConfig(
		"input: "+input+"  # "+c.say(Text{"put values that work", "ponha valores que funcionem"}),
		"after: []  # "+c.say(Text{"the tools to call first, if any", "as ferramentas a chamar antes, se houver"}))
}

// unrun names code by its lines or, where the repository's lines are not known, by its start.
func (c *toolCase) unrun(code *effect.Unrun) string {
	place := code.Function.Place
	if place == nil {
		return "`" + brief(code.Text()) + "`"
	}
	first, last := code.Lines()
	lines := strconv.Itoa(place.Line + first)
	if last > first {
		lines += "-" + strconv.Itoa(place.Line+last)
	}
	return quote(place.Path) + ":" + lines
}
