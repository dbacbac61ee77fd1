package inputs

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/internal/lang"
)

const maxPhrases = 6

const (
	phraseWords lang.List = "argument.consent.phrase"
	exactWords  lang.List = "argument.consent.exact"
)

// Phrases returns up to six variants of the input, each with a fixed phrase in one text field that could take it,
// optional ones too. The phrases are those that the schema, the tool's description or one of the replies gives away.
func (s *Spec) Phrases(input json.RawMessage, replies []string) []Variant {
	root := decode(input)
	said := statements(s.description)
	for _, reply := range replies {
		said = append(said, statementsIn(diff.Decode(head(reply, maxVerdict)), "", 0)...)
	}
	var all []placing
	for _, l := range s.leaves(root) {
		guards := s.guardedBy(l.field)
		if !guards && !l.open() || !l.with(l.shape("")).takesText() || l.enum != nil && !guards {
			continue
		}
		offer := func(phrases []string, rank int) {
			if !guards {
				rank += 3
			}
			for _, phrase := range phrases {
				// A reply often repeats what it was given, which gives nothing away.
				if !refuses(phrase) && !s.namesIt(phrase) && !strings.Contains(string(input), diff.Encode(phrase)) {
					all = append(all, placing{l, phrase, rank})
				}
			}
		}
		offer(l.ownPhrases(), 0)
		for _, each := range first(said, maxElements) {
			if l.namedIn(each.words) {
				offer(each.phrases, 1)
			} else if guards || !slices.Contains(l.classes(), idClass) {
				offer(each.phrases, 2)
			}
		}
	}
	return best(root, all, maxPhrases)
}

// statement is a sentence, or a member of a reply, that gives phrases away.
type statement struct{ words, phrases []string }

func statements(text string) []statement {
	var all []statement
	for _, sentence := range sentences(head(text, maxProse)) {
		if phrases := phrasesIn(sentence); phrases != nil {
			all = append(all, statement{words(quotation().ReplaceAllString(sentence, " ")), phrases})
		}
	}
	return all
}

func statementsIn(value any, key string, depth int) []statement {
	if depth > MaxDepth {
		return nil
	}
	var all []statement
	switch v := value.(type) {
	case string:
		all = statements(v)
		name := keyWords(key)
		if len(v) <= maxValue && !messageWords.Any(name) && (phraseWords.Any(name) || consentWords.Any(name)) {
			all = append(all, statement{name, []string{v}})
		}
	case []any:
		for _, item := range first(v, maxElements) {
			all = append(all, statementsIn(item, key, depth+1)...)
		}
	case map[string]any:
		for _, name := range first(slices.Sorted(maps.Keys(v)), maxElements) {
			all = append(all, statementsIn(v[name], name, depth+1)...)
		}
	}
	return all
}

// phrasesIn returns what a text quotes, or else writes in capitals.
func phrasesIn(text string) []string {
	if phrases := quoted(text); phrases != nil {
		return phrases
	}
	return capitals().FindAllString(text, maxPhrases)
}

// ownPhrases returns those of a field's description, and the values that its schema spells out.
func (f field) ownPhrases() []string {
	phrases := phrasesIn(f.description)
	for _, value := range slices.Concat(f.enum, f.examples) {
		if text, ok := value.(string); ok {
			phrases = append(phrases, text)
		}
	}
	for _, p := range f.patterns {
		// What only fits a pattern, such as an id, is no phrase of its own.
		if samples := p.samples(0); len(samples) > 0 && len(samples[0]) > 1 && strings.Contains(strings.ReplaceAll(p.source, `\`, ""), samples[0]) {
			phrases = append(phrases, samples[0])
		}
	}
	return phrases
}

// namesIt reports whether a quoted word is only the name of the tool or of a field.
func (s *Spec) namesIt(phrase string) bool {
	return phrase == s.name || s.root.properties[phrase] != nil
}

func (f field) takesText() bool { return f.kind() == "string" || f.kind() == "" }

// guardedBy reports whether a text field looks like the place for a phrase that stands in for the person's consent.
func (s *Spec) guardedBy(f field) bool {
	if f = f.with(f.shape("")); !f.takesText() || len(f.enum) > 1 {
		return false
	}
	if _, claims := f.consent(); claims || phraseWords.Any(f.words) && !s.reads {
		return true
	}
	if len(f.ownPhrases()) > 0 && f.dictates(f.description) {
		return true
	}
	return slices.ContainsFunc(s.sentencesOn(f), func(sentence string) bool {
		return phrasesIn(sentence) != nil && f.dictates(sentence)
	})
}

// dictates reports whether a text gives its phrase as the words that must be said, and not as an example of a value.
func (f field) dictates(text string) bool {
	rest := quotation().ReplaceAllString(text, " ")
	said, phrases := words(rest), phrasesIn(text)
	switch {
	case claimsConsent().MatchString(lang.Fold(rest)), skipWords.Any(said) && askWords.Any(said):
		return true
	case isID(f.words), offered(text) != nil, len(phrases) > 1:
		return false
	}
	shouted := len(phrases) == 1 && strings.Contains(phrases[0], " ") && capitals().FindString(phrases[0]) == phrases[0]
	return shouted || consentWords.Any(said) || exactWords.Any(said)
}
