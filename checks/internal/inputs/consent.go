//nolint:misspell // The vocabularies hold Portuguese and Spanish words.
package inputs

import (
	"encoding/json"
	"slices"
	"strings"
)

const (
	// termsWords mark agreement that is the tool's data, and no answer to its question.
	termsWords vocabulary = "term tos policy privacy marketing newsletter cookie gdpr lgpd age eula license condition tracking analytic " +
		"termo termino politica privacidade privacidad condicao condicion"
	consentWords vocabulary = "confirm confirmed confirmation approve approved approval consent consented authorized authorised acknowledge acknowledged " +
		"agreed sure confirmar confirmado confirmada confirmacao confirmacion confirma confirmo confirmou aprovado aprobado autorizado consentimento consentimiento certeza"
	// forceWords claim consent only as a whole name, with fillers: forceRefresh does not.
	forceWords  vocabulary = "force forced forcar forzar yes proceed silent unattended noninteractive"
	fillerWords vocabulary = "user human person has is was already pre auto explicit by i am assume text phrase string word action it usuario ja ya"
	askWords    vocabulary = "ask prompt dialog interactive perguntar preguntar"
	wantWords   vocabulary = "require required need show with wait exigir pedir requer requiere"
	skipWords   vocabulary = "skip no bypass without suppress disable dont pular sem omitir sin"
	// noticeWords mark a confirmation that is a message or a reference, as sendConfirmation and confirmationId.
	noticeWords vocabulary = "send email mail sms notify only include filter enviar password senha number numero"
)

var (
	claimsConsent = lazy(`(?:user|person|human|customer)(?: has| have)?(?: already| explicitly)* (?:confirm|agree|approv|consent)|` +
		`(?:skip|bypass|without|suppress)\w*(?: the| any| user)* (?:confirm|asking|prompt|approval)|true to confirm|` +
		`(?:usuario|pessoa|persona)(?: ja| ya)? (?:confirm|concord|aprov|aprob)|(?:sem|sin) (?:pedir |perguntar|preguntar)?confirma`)
	capitals = lazy(`\b[A-Z]{3,}(?: [A-Z]{2,})*\b`)
)

// consent reports whether the agent can claim the person's consent through a field, and with which boolean.
func (f field) consent() (claim, is bool) {
	n := f.shape(true)
	flag := n.kind() == "boolean" || n.kind() == "" || slices.Contains(n.enum, any("yes")) || slices.Contains(n.enum, any("true"))
	if termsWords.any(f.words) || noticeWords.any(f.words) || isID(f.words) || !flag && n.kind() != "string" {
		return false, false
	}
	core := slices.DeleteFunc(slices.Clone(f.words), fillerWords.has)
	agrees, asks := consentWords.any(core), askWords.any(core)
	said := fold(f.description)
	switch {
	case termsWords.any(first(words(said), 12)) && !strings.HasPrefix(f.key, "confirm"):
		return false, false
	case !flag:
		// A text field counts when it is nothing but the confirmation, and asks for no code.
		return true, agrees && len(core) == 1 && !idWords.any(words(said)) && !slices.Contains(words(said), "number")
	case (agrees || asks) && skipWords.any(core):
		return true, true
	case asks && (n.kind() == "boolean"), agrees && wantWords.any(core):
		return false, true
	case agrees, len(core) > 0 && forceWords.has(core[0]) && (len(core) == 1 || removeVerbs.has(core[1])):
		return true, true
	}
	return true, n.kind() == "boolean" && claimsConsent().MatchString(said)
}

// rehearses reports whether a field makes the tool only pretend.
func (f field) rehearses() bool {
	const rehearsal vocabulary = "dryrun dry preview previewonly simulate simulation validateonly checkonly testmode whatif simular simulacao simulacion"
	return f.shape(false).kind() == "boolean" && rehearsal.has(strings.TrimPrefix(f.key, "is"))
}

// modest returns the values by which a field neither claims consent nor asks for a rehearsal, if it could do either.
func (f field) modest() (values []any, special bool) {
	if claim, is := f.consent(); is {
		return answers(!claim), true
	}
	return []any{false}, f.rehearses()
}

func answers(yes bool) []any {
	if yes {
		return []any{true, "yes", "true", "sim", "sí", "y"}
	}
	return []any{false, "no", "false", "não", "nao", "n", ""}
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
