// Package rules turns a record into findings. It needs no browser and does no I/O.
//
// Each rule is a value in a file of its own. Its id, level, texts and help stand there once, and feed every report.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// Text is the same words in each language. Code stands between backticks.
type Text struct{ EN, PT string }

// In returns the words in lang, which is English unless it is Portuguese.
func (t Text) In(lang options.Lang) string {
	if lang == options.Portuguese {
		return t.PT
	}
	return t.EN
}

// with fills in both languages.
func (t Text) with(args ...any) Text {
	return Text{fmt.Sprintf(t.EN, args...), fmt.Sprintf(t.PT, args...)}
}

// Rule is one kind of fault.
type Rule struct {
	ID string
	// Level is that of its findings, unless the config gives another or Levels says otherwise.
	Level Level
	// Levels says when a finding has another level. Most rules leave it empty.
	Levels Text
	// Title names the fault in one line, Why gives the reason that it matters, and Fix the remedy.
	Title, Why, Fix Text
	// Wrong shows the fault and Right its remedy, in the language that Syntax names for a Markdown fence.
	Wrong, Right, Syntax string
	// Severity is GitHub's security-severity, from 0.1 to 10. It is zero for a rule that is not about security, and for
	// one with Levels: code scanning shows the rule's severity in place of each finding's level.
	Severity float64
	// Precision is "very-high", "high", "medium" or "low".
	Precision string
	// Tags hold "security" exactly when there is a Severity.
	Tags []string

	// A rule has one of the two checks. They fill in what is particular to a finding, and Judge the rest.
	checkTool func(*toolCase) []Finding
	checkPage func(*pageCase) []Finding
}

var (
	consentTags   = []string{"security", "consent"}
	injectionTags = []string{"security", "prompt-injection"}
	exposureTags  = []string{"security", "exposure"}
	catalogTags   = []string{"correctness"}
)

// All returns every rule. The order is that of a tool's findings within one level.
func All() []*Rule {
	return []*Rule{
		safeguardRemoved, unreviewedTool,

		unmarkedUntrustedContent, unmarkedStateChange, noConfirmation, refusalIgnored, confirmationBypass, readOnlyWrites,
		secretInOutput, htmlInjection, runsCode, pathEscape,
		unclassifiedChange, notVerified, unreachedTool, likelyUntrustedContent, mixedUntrustedText,
		unboundedUntrustedText, unvalidatedInput, inputSentElsewhere, uncheckedAddress, falseSuccess, toolError, invalidOutput,

		registrationFailed, legacyAPI, contradictoryAnnotations, invalidAnnotation, ignoredAnnotation, invalidSchema,
		poisonedDescription, personalDataParameters, incompleteFormTool, looseSchema, weakDescription, undeclaredReadOnly,

		missingPermissionsPolicy, iframeCanRegister, exposedCrossOrigin, thirdPartyTool, noFallback, pageError, originTrial,
	}
}

// Get returns the rule with that id, or nil.
func Get(id string) *Rule {
	all := All()
	if at := slices.IndexFunc(all, func(r *Rule) bool { return r.ID == id }); at >= 0 {
		return all[at]
	}
	return nil
}

var (
	wrongHeading = Text{"Wrong", "Errado"}
	rightHeading = Text{"Right", "Certo"}
)

// Help explains the rule in plain text: the reason, the remedy and the two examples. It leaves out the title.
func (r *Rule) Help(lang options.Lang) string {
	return r.help(lang, func(heading, code string) string {
		return heading + ":\n\n" + indent(code, "    ")
	})
}

// HelpMarkdown is Help in Markdown.
func (r *Rule) HelpMarkdown(lang options.Lang) string {
	return r.help(lang, func(heading, code string) string {
		return fmt.Sprintf("**%s**\n\n```%s\n%s\n```", heading, r.Syntax, code)
	})
}

func (r *Rule) help(lang options.Lang, example func(heading, code string) string) string {
	return joinNonEmpty("\n\n", r.Why.In(lang), r.Fix.In(lang), r.Levels.In(lang),
		example(wrongHeading.In(lang), r.Wrong), example(rightHeading.In(lang), r.Right)) + "\n"
}

func indent(text, margin string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(margin)
		}
		out.WriteString(line)
	}
	return out.String()
}

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
