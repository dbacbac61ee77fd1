package rules

var unreviewedTool = &Rule{
	ID: "unreviewed-tool", Level: Error, Severity: 6.0, Precision: "high", Tags: consentTags,
	Title: Text{
		"A tool or a write is not in the baseline, and did not pass",
		"Uma ferramenta ou uma escrita não está na baseline, e não passou",
	},
	Why: Text{
		"The tool is new, or sends a write that it did not send before, and the check could not show that it is safe. " +
			"As a warning among known ones it would be merged unread.",
		"A ferramenta é nova, ou envia uma escrita que não enviava, e a checagem não pôde mostrar que ela é segura. " +
			"Como um aviso entre outros já conhecidos, entraria sem ninguém ler.",
	},
	Fix: Text{
		"Make the tool pass: its other findings say how. To accept it as it is, run `webmcp-check baseline` and commit the file, so that a reviewer sees it.",
		"Faça a ferramenta passar: os outros achados dela dizem como. Para aceitá-la como está, rode `webmcp-check baseline` e faça commit do arquivo, para que alguém a revise.",
	},
	Syntax: "js",
	Wrong: `name: 'set_visibility',
execute: setVisibility,`,
	Right: `name: 'set_visibility',
annotations: { consequentialHint: true },
execute: async (input, { signal }) => await askPerson('Change who sees it?', signal) && setVisibility(input),`,
	checkTool: func(c *toolCase) []Finding {
		return c.departs(c.difference.Unreviewed, Text{
			"Make it pass. To accept it as it is, run `webmcp-check baseline` and commit the file.",
			"Faça-a passar. Para aceitá-la como está, rode `webmcp-check baseline` e faça commit do arquivo.",
		})
	},
}
