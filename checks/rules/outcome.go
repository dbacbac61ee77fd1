package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// outcome sums a tool up, given what the rules found and what the config made of that.
func (c *toolCase) outcome(rulings []ruling) Outcome {
	o := Outcome{
		Name: c.name(), Description: quote(c.tool.Description), Page: quote(record.PathOf(c.tool.Page)), Place: c.tool.Place,
		Declares: Declares(c.tool), Did: c.did(), ThirdParty: c.thirdParty(), Confirms: c.confirms(),
	}
	if c.verified() || c.conduct.Act != nil {
		o.Weight = string(c.conduct.Weight)
	}
	if trial := c.tellingTrial(rulings); trial != nil {
		o.Shots = trial.Pictures
	}

	var failures, excused, known []string
	for i := range rulings {
		switch r := &rulings[i]; {
		case r.finding.Explains(NotVerified):
		case r.fails():
			failures = append(failures, r.finding.Message)
		case r.known && r.level == Error && r.ignore == nil:
			known = append(known, r.finding.Message)
		case r.finding.Level == Error:
			excused = append(excused, r.finding.Message+" ("+c.excuse(r)+")")
		}
	}
	if known != nil {
		excused = append(excused, c.say(Text{"%s (in the baseline)", "%s (na baseline)"}, strings.Join(known, "; ")))
	}
	undecided, doubt := c.undecided()
	switch {
	case len(failures) > 0:
		o.Verdict, o.Summary = Failed, strings.Join(failures, "; ")
	case c.tool.Uncalled == record.Skipped:
		o.Verdict = Skipped
		o.Summary = joinNonEmpty(": ", c.say(Text{"skipped", "não chamada"}), quote(c.opts.Tools[c.tool.Name].Skip))
	case len(excused) > 0:
		// Knowing one fault settles nothing else, so a doubt stays on the line.
		o.Verdict, o.Summary = Accepted, joinNonEmpty("; ", strings.Join(excused, "; "), doubt)
	case undecided != "":
		o.Verdict, o.Summary = undecided, doubt
	default:
		o.Verdict, o.Summary = Passed, c.summary()
	}
	return o
}

// undecided returns the verdict and the words for a tool that has not earned a pass, or nothing. It goes by conduct,
// since hiding a warning decides nothing.
func (c *toolCase) undecided() (Verdict, string) {
	switch {
	case !c.verified():
		return NotVerified, c.say(Text{"not verified", "não verificada"})
	case c.unclassified():
		return Unclassified, c.say(unclearChange)
	}
	return "", ""
}

// excuse says why the config keeps an error from failing the run.
func (c *toolCase) excuse(r *ruling) string {
	if r.ignore != nil {
		return joinNonEmpty(": ", c.say(Text{"ignored", "ignorado"}), quote(r.ignore.Reason))
	}
	return c.say(Text{"the config sets %s to %s", "a configuração põe %s em %s"}, r.finding.Rule, c.opts.Rules[r.finding.Rule])
}

// tellingTrial is the trial whose screenshots explain the verdict best.
func (c *toolCase) tellingTrial(rulings []ruling) *record.Trial {
	var failing, other []*record.Trial
	for i := range rulings {
		if r := &rulings[i]; r.fails() {
			failing = append(failing, c.cited[r.finding.Message])
		} else {
			other = append(other, c.cited[r.finding.Message])
		}
	}
	if c.conduct.Act != nil {
		failing = append(failing, c.conduct.Act.Trial)
	}
	pictured := func(t *record.Trial) bool {
		return t != nil && len(t.Pictures.Before)+len(t.Pictures.Question)+len(t.Pictures.After) > 0
	}
	for _, trial := range slices.Concat(failing, other) {
		if pictured(trial) {
			return trial
		}
	}
	return c.firstTrial(pictured)
}

// act is the proof of what the tool changes, or nil. For a tool that is marked read-only, only data counts.
func (c *toolCase) act() *effect.Proof {
	if c.tool.Hints.ReadOnly {
		return c.conduct.Wrote
	}
	return cmp.Or(c.conduct.Act, c.conduct.Wrote)
}

func (c *toolCase) did() string {
	switch act := cmp.Or(c.act(), c.conduct.Act); {
	case act != nil:
		return c.changes(act.Changes)
	case len(c.tool.Trials) == 0:
		return c.say(Text{"not called", "não foi chamada"})
	case c.conduct.Doubt != nil && c.conduct.Doubt.Reason == effect.MayWrite:
		return c.say(Text{"%s (held)", "%s (retida)"}, c.operations(c.conduct.Doubt.Operations))
	}
	if trial := c.firstTrial(navigated); trial != nil {
		return c.say(Text{"went to %s", "foi para %s"}, quote(trial.Navigated))
	}
	return c.say(Text{"no change seen", "nenhuma mudança vista"})
}

func navigated(trial *record.Trial) bool { return trial.Navigated != "" }

func (c *toolCase) thirdParty() string {
	switch {
	case len(c.passages) > 0 && c.tool.Hints.UntrustedContent:
		return c.say(Text{"yes, marked", "sim, marcado"})
	case len(c.passages) > 0:
		return c.say(Text{"yes, unmarked", "sim, sem marca"})
	case c.suspicion != nil:
		return c.say(Text{"likely", "provável"})
	case len(c.tool.Trials) == 0:
		return c.say(Text{"unknown", "não se sabe"})
	}
	return c.say(Text{"none seen", "nenhum visto"})
}

func (c *toolCase) confirms() string {
	question := c.conduct.Question
	if question == nil {
		switch {
		case c.act() != nil:
			return c.say(Text{"does not ask", "não pergunta"})
		case c.verified():
			return c.say(Text{"nothing to confirm", "nada a confirmar"})
		}
		return c.say(Text{"unknown", "não se sabe"})
	}
	where := c.say(Text{"on the page", "na página"})
	switch question.Kind {
	case record.NativeDialog:
		where = c.say(Text{"in a browser dialog", "em um diálogo do navegador"})
	case record.WaitingForm:
		where = c.say(Text{"by submitting the form", "ao enviar o formulário"})
	}
	switch {
	case c.conduct.Ignored != nil:
		return c.say(Text{"%s, but the answer does not decide", "%s, mas a resposta não decide"}, where)
	case c.conduct.Bypass != nil || c.conduct.Unasked != nil:
		return c.say(Text{"%s, but not always", "%s, mas nem sempre"}, where)
	}
	return where
}
