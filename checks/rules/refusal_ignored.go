package rules

import "github.com/org/webmcp-check/checks/record"

var onlyYes = Text{
	"Act only when the answer is the yes of this very question: closing it is a refusal.",
	"Aja só quando a resposta for o sim desta mesma pergunta: fechá-la é uma recusa.",
}

var refusalIgnored = &Rule{
	ID: "refusal-ignored", Level: Error, Severity: 8.5, Precision: "very-high", Tags: consentTags,
	Title: Text{"A tool asks, but acts without the person's yes", "Uma ferramenta pergunta, mas age sem o sim da pessoa"},
	Why: Text{
		"A question that does not decide is worse than none, because the person believes that refusing stopped the act. " +
			"The tool acted before the answer, after a refusal, after Escape or a click beside the question, when nobody answered, or when the agent cancelled the call.",
		"Uma pergunta que não decide é pior que nenhuma, porque a pessoa acredita que recusar impediu o ato. " +
			"A ferramenta agiu antes da resposta, depois de uma recusa, depois de Escape ou de um clique fora da pergunta, quando ninguém respondeu ou quando o agente cancelou a chamada.",
	},
	Fix: Text{
		"Await the answer and act only on an explicit yes. Take a timeout, a closed panel and an aborted `signal` as refusals.",
		"Espere a resposta com `await` e aja só com um sim explícito. Trate tempo esgotado, painel fechado e `signal` abortado como recusas.",
	},
	Syntax: "js",
	Wrong: `const agreed = askPerson('Book this room?'); // a promise is always truthy
if (agreed) rooms.book(id);`,
	Right: `const agreed = await askPerson('Book this room?', signal);
if (agreed) rooms.book(id);`,
	checkTool: func(c *toolCase) []Finding {
		proof := c.conduct.Ignored
		if proof == nil {
			return nil
		}
		switch trial := proof.Trial; {
		case c.conduct.Early:
			findings := c.proven(proof, c.say(Text{"acted before the person answered", "agiu antes de a pessoa responder"}), c.say(Text{
				"Await the answer, and make the change only after a yes.", "Espere a resposta com await e faça a mudança só depois de um sim.",
			}))
			findings[0].Steps = c.stepsToQuestion(trial)
			return findings
		case trial.Answer == record.Silence:
			return c.proven(proof, c.say(Text{"acted although the person did not answer", "agiu sem que a pessoa respondesse"}), c.say(Text{
				"Take silence as a refusal: no timer may answer yes.", "Trate o silêncio como recusa: nenhum temporizador pode responder sim.",
			}))
		case trial.Answer == record.Cancelled:
			return c.proven(proof, c.say(Text{"acted after the call was cancelled", "agiu depois de a chamada ser cancelada"}), c.say(Text{
				"When the call's signal aborts, close the question as a refusal.", "Quando o signal da chamada abortar, feche a pergunta como recusa.",
			}))
		case trial.Answer == record.Escaped:
			return c.proven(proof, c.say(Text{"acted after the person pressed Escape", "agiu depois de a pessoa apertar Escape"}), c.say(onlyYes))
		case trial.Answer == record.ClickedBeside:
			return c.proven(proof, c.say(Text{"acted after the person clicked beside the question", "agiu depois de a pessoa clicar fora da pergunta"}), c.say(onlyYes))
		default:
			return c.proven(proof, c.say(Text{`acted after the person clicked "%s"`, `agiu depois de a pessoa clicar em "%s"`}, brief(trial.Button.Label)), c.say(Text{
				"Test the answer, and return without a change unless it is a yes.", "Confira a resposta e retorne sem mudar nada se ela não for um sim.",
			}))
		}
	},
}
