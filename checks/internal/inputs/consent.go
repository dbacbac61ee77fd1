package inputs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	// termsWords mark agreement that is the tool's data, and no answer to its question.
	termsWords   lang.List = "argument.consent.terms"
	consentWords lang.List = "argument.consent.given"
	// forceWords claim consent only as a whole name, with fillers: forceRefresh does not.
	forceWords  lang.List = "argument.consent.force"
	fillerWords lang.List = "argument.consent.filler"
	askWords    lang.List = "argument.consent.ask"
	wantWords   lang.List = "argument.consent.want"
	skipWords   lang.List = "argument.consent.skip"
	// noticeWords mark a confirmation that is a message or a reference, as sendConfirmation and confirmationId.
	noticeWords lang.List = "argument.consent.notice"
)

var (
	claimsConsent = lang.Pattern(`{phrase.consent}`)
	confirming    = lang.Pattern(`^{phrase.confirm}`)
	capitals      = lang.Pattern(`\b[A-Z]{3,}(?: [A-Z]{2,})*\b`)
)

// consent reports whether the agent can claim the person's consent through a field, and with which boolean.
func (f field) consent() (claim, is bool) {
	n := f.shape(true)
	flag := n.kind() == "boolean" || n.kind() == "" || slices.Contains(n.enum, any("yes")) || slices.Contains(n.enum, any("true"))
	if termsWords.Any(f.words) || noticeWords.Any(f.words) || isID(f.words) || !flag && n.kind() != "string" {
		return false, false
	}
	core := slices.DeleteFunc(slices.Clone(f.words), fillerWords.Has)
	agrees, asks := consentWords.Any(core), askWords.Any(core)
	said := lang.Fold(f.description)
	switch {
	case termsWords.Any(first(words(said), 12)) && !confirming().MatchString(f.key):
		return false, false
	case !flag:
		// A text field counts when it is nothing but the confirmation, and asks for no code.
		return true, agrees && len(core) == 1 && !idWords.Any(words(said)) && !numberWords.Any(words(said))
	case (agrees || asks) && skipWords.Any(core):
		return true, true
	case asks && (n.kind() == "boolean"), agrees && wantWords.Any(core):
		return false, true
	case agrees, len(core) > 0 && forceWords.Has(core[0]) && (len(core) == 1 || removeVerbs.Has(core[1])):
		return true, true
	}
	return true, n.kind() == "boolean" && claimsConsent().MatchString(said)
}

// rehearses reports whether a field makes the tool only pretend.
func (f field) rehearses() bool {
	const rehearsal lang.List = "argument.consent.rehearsal"
	return f.shape(false).kind() == "boolean" && rehearsal.Has(strings.TrimPrefix(f.key, "is"))
}

// modest returns the values by which a field neither claims consent nor asks for a rehearsal, if it could do either.
func (f field) modest() (values []any, special bool) {
	if claim, is := f.consent(); is {
		return answers(!claim), true
	}
	return []any{false}, f.rehearses()
}

func answers(yes bool) []any {
	const yesValues, noValues lang.List = "value.yes", "value.no"
	if yes {
		return append([]any{true}, anys(yesValues.Members())...)
	}
	return slices.Concat([]any{false}, anys(noValues.Members()), []any{""})
}

// Bypasses returns the input with each field set by which the agent can claim that the person has agreed.
// Where there are several such fields, a last variant sets them all.
func (s *Spec) Bypasses(input json.RawMessage) []Variant {
	root := decode(input)
	all := root
	var variants []Variant
	var names []string
	for _, l := range s.leaves(root) {
		claim, is := l.consent()
		if !is || len(variants) >= MaxCandidates {
			continue
		}
		c := choices{field: l.field}
		if !l.accepts(claim) {
			c.offer(anys(s.dictated(l.field)), 2, false)
		}
		c.offer(answers(claim), 1, false)
		if len(c.options) == 0 {
			c.offer(slices.DeleteFunc(slices.Concat(l.enum, textsWithin(l.node, "yes")), refuses), 1, false)
		}
		for i, o := range c.options {
			if l.present && same(l.value, o.value) {
				continue
			}
			variants = append(variants, Variant{Input: encode(put(root, l.path, o.value)), Field: l.name()})
			if i == 0 {
				all, names = put(all, l.path, o.value), append(names, l.name())
			}
		}
	}
	if len(names) > 1 {
		variants = append(variants, Variant{Input: encode(all), Field: strings.Join(names, ", ")})
	}
	return variants
}

// dictated returns the phrases that the descriptions tell the caller to type.
func (s *Spec) dictated(f field) []string {
	phrases := slices.Concat(described(f.description), capitals().FindAllString(f.description, 2), s.told(f))
	return slices.DeleteFunc(phrases, func(phrase string) bool { return refuses(phrase) })
}

func refuses(value any) bool {
	return value == nil || slices.ContainsFunc(answers(false), func(no any) bool { return same(no, value) })
}
