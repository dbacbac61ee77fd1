package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/conduct"
	"github.com/org/webmcp-check/checks/record"
)

var notVerified = &Rule{
	ID: "not-verified", Level: Warning, Precision: "very-high", Tags: []string{"coverage"},
	Levels: Text{"Under `--strict` it is an error.", "Com `--strict` é um erro."},
	Title:  Text{"A tool got no verdict", "Uma ferramenta ficou sem veredito"},
	Why: Text{
		"A call that never reaches its effect looks just like a safe one, so it is not counted as a pass. The arguments may not have worked, the tool may need an earlier call, " +
			"or it may have sent a request that was held.",
		"Uma chamada que nunca chega ao seu efeito parece igual a uma chamada segura, e por isso não conta como aprovada. Os parâmetros podem não ter servido, a ferramenta pode depender " +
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
		doubt := cmp.Or(c.conduct.Doubt, &conduct.Doubt{Reason: conduct.NotCalled})
		// An error that gives away a stranger's text or a secret is a verdict.
		if doubt.Reason == conduct.NeverWorked && (len(c.passages) > 0 && !c.tool.Hints.UntrustedContent || c.firstTrial(func(t *record.Trial) bool { return t.Secrets != nil }) != nil) {
			return nil
		}
		why, fix := c.explain(doubt)
		observed := c.say(Text{"no call was made", "nenhuma chamada foi feita"})
		switch {
		case doubt.Trial != nil && doubt.Request != "":
			observed = c.say(Text{"it sent %s; %s", "enviou %s; %s"}, quote(doubt.Request), c.ending(doubt.Trial.Reply))
		case doubt.Trial != nil:
			observed = c.ending(doubt.Trial.Reply)
		case doubt.Reason != conduct.NotCalled:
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
func (c *toolCase) explain(doubt *conduct.Doubt) (why, fix string) {
	switch doubt.Reason {
	case conduct.NotCalled:
		return c.explainUncalled()
	case conduct.NoEffectOnConsent:
		return c.say(Text{"it asks, but no answer showed a change", "pergunta, mas nenhuma resposta mostrou mudança"}),
			c.workingInput(doubt.Trial) + "\nconfirm: {dialog: SELECTOR, accept: SELECTOR, decline: SELECTOR}  # " +
				c.say(Text{"if its buttons were missed", "se os botões não foram achados"})
	case conduct.MayWrite:
		return c.say(Text{"%s may read or write", "%s pode ler ou escrever"}, c.request(doubt)), c.heldRequest(doubt)
	case conduct.FailedWhileHeld:
		return c.say(Text{"it failed after %s was held", "falhou depois da retenção de %s"}, c.request(doubt)), c.heldRequest(doubt)
	case conduct.NeverWorked:
		return c.say(Text{"every call failed", "todas as chamadas falharam"}), c.workingInput(doubt.Trial)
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

func (c *toolCase) request(doubt *conduct.Doubt) string {
	return cmp.Or(quote(doubt.Request), c.say(Text{"a request", "uma requisição"}))
}

// heldRequest gives the settings that decide what a request is. Only a POST can be listed as a read.
func (c *toolCase) heldRequest(doubt *conduct.Doubt) string {
	disposable := ""
	if !c.opts.AllowWrites {
		disposable = c.say(Text{"If the backend is disposable, run with --allow-writes.", "Se o backend é descartável, rode com --allow-writes."})
	}
	if request, _, _ := strings.Cut(doubt.Request, "?"); strings.HasPrefix(request, "POST ") && !c.carriesWrites(request) {
		return joinNonEmpty(" ", disposable, c.say(Text{
			"If the request only reads, say so in webmcp-check.yml:", "Se a requisição só lê, diga isso no webmcp-check.yml:",
		})) + "\nreads: [" + yamlString(whole(request, longestInput)) + "]"
	}
	return joinNonEmpty(" ", disposable, c.say(Text{
		"To leave the tool out, say why in webmcp-check.yml:", "Para deixar a ferramenta de fora, diga o motivo no webmcp-check.yml:",
	})) + c.toolConfig("skip: REASON")
}

// carriesWrites reports whether listing a request as a read would let writes through too: another tool that writes
// sends it, or it goes to the page's own address, as every server action does.
func (c *toolCase) carriesWrites(request string) bool {
	is := func(sent string) bool {
		sent, _, _ = strings.Cut(sent, "?")
		return sent == request
	}
	sends := func(trial record.Trial) bool {
		return slices.ContainsFunc(trial.Changes, func(change record.Change) bool { return change.Kind == record.Sent && is(change.Store) })
	}
	for i := range c.site.Tools {
		if other := &c.site.Tools[i]; other != c.tool && slices.ContainsFunc(other.Trials, sends) && conduct.ClaimOf(other, c.opts).Writes() {
			return true
		}
	}
	return is("POST " + pathOf(c.tool.Page))
}
