package rules

var safeguardRemoved = &Rule{
	ID: "safeguard-removed", Level: Error, Severity: 7.5, Precision: "high", Tags: consentTags,
	Title: Text{"A tool is less safe than the baseline says", "Uma ferramenta está menos segura do que diz a baseline"},
	Why: Text{
		"The tool lost its question or a hint that it needs, began to write, or lost its verdict. " +
			"Such a change may break no other rule: without `consequentialHint`, nothing may be left to say that the tool's act matters.",
		"A ferramenta perdeu a pergunta ou uma dica de que precisa, passou a escrever ou perdeu o veredito. " +
			"Uma mudança assim pode não ferir outra regra: sem `consequentialHint`, pode não restar nada que diga que o ato importa.",
	},
	Fix: Text{
		"Put the safeguard back. If the change is meant, run `webmcp-check baseline` and commit the file, so that a reviewer sees it.",
		"Devolva a proteção. Se a mudança é de propósito, rode `webmcp-check baseline` e faça commit do arquivo, para que alguém a revise.",
	},
	Syntax: "js",
	Wrong: `// The baseline says: hints: [consequentialHint], asks: true
execute: ({ id }) => projects.archive(id),`,
	Right: `annotations: { consequentialHint: true },
async execute({ id }, { signal }) {
  if (!await askPerson('Archive ' + id + '?', signal)) return { archived: false };
  return projects.archive(id);
},`,
	checkTool: func(c *toolCase) []Finding {
		return c.departs(c.difference.Lost, Text{
			"Put back what it lost. If the change is meant, run `webmcp-check baseline` and commit the file.",
			"Devolva o que ela perdeu. Se a mudança é de propósito, rode `webmcp-check baseline` e faça commit do arquivo.",
		})
	},
}
