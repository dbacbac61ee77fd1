package inputs

import (
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/internal/lang"
)

const (
	addresseeWords lang.List = "argument.addressee"
	newWords       lang.List = "argument.new"
)

// texts offers strings. What kind of field it is decides the order of harvested, described and made-up ones.
func (g *generator) texts(c *choices) {
	matches := slices.DeleteFunc(g.matches(c.field), func(m match) bool { return !g.upcoming(m.entry) })
	given := slices.Concat(c.examples, c.defaults, anys(described(c.description)), anys(g.told(c.field)))
	good := matches
	if i := slices.IndexFunc(matches, func(m match) bool { return m.score < likely }); i >= 0 {
		good = matches[:i]
	}
	guessed, moment := c.guess(textGuesses), c.moment()
	if !g.edits && addresseeWords.Has(c.key) && emailWords.Any(slices.Concat(g.subject, g.about)) {
		guessed = byFormat("email")
	}
	seed := "sample"
	switch {
	case moment != "":
		g.dated(c, moment, matches, given)
	case slices.Contains(c.classes(), idClass):
		c.harvested(good, MaxCandidates-2)
		c.offer(given, 3, false)
		// Ids of other things are a long shot once some fit.
		c.harvested(matches, max(3, MaxCandidates-MaxCandidates*len(good)))
		seed = "1"
	case guessed.names == linkWords:
		// A tool may fetch the address, so none is passed on that leads off the site.
		c.offer(guessed.list(), 1, true)
		c.offer(slices.DeleteFunc(given, func(value any) bool { return !onSite(value) }), 2, false)
	case !c.controlled() && (searchWords.Any(c.words) || g.reads && proseWords.Any(c.words)):
		c.offer(slices.Concat(given, g.knownWords(), []any{seed}), 1, false)
		c.offer([]any{""}, 1, true)
		c.offer(slices.Concat(given, g.knownWords(), []any{"a"}), 5, false)
	case guessed.own && !g.names(c.field):
		c.offer(guessed.list(), 1, true)
		c.offer(given, 2, false)
		if !proseWords.Any(c.words) {
			c.harvested(slices.DeleteFunc(good, func(m match) bool { return m.key != c.key }), 2)
		}
		c.offer(guessed.list(), 1, true)
	default:
		c.harvested(good, 3)
		c.offer(given, MaxCandidates/2, false)
		c.harvested(matches, MaxCandidates/2)
		c.offer(c.guess(numberGuesses).list(), 1, true)
		if g.edits && len(c.options) == 1 && guessed.values == "" {
			// The one known value may be the one that the record has.
			c.offer([]any{seed}, 1, true)
		}
	}
	if len(c.options) == 0 || c.options[0].record != nil && guessed.values != "" {
		c.offer(guessed.list(), 2, true)
	}
	if len(c.options) == 0 && guessed.values == "" && !g.creates {
		// A field that no word explains, as "pnr", may take the id of what the tool is about.
		ids := g.matches(newField(newNode(), "id", g.subject))
		c.harvested(slices.DeleteFunc(ids, func(m match) bool { return m.score < 2*likely || g.edits }), 3)
		if len(c.options) > 0 {
			c.offer(textsWithin(c.node, seed), 1, true)
		}
	}
	if len(c.options) == 0 {
		if guessed.values != "" {
			seed, _, _ = strings.Cut(guessed.values, "|")
		}
		c.offer(textsWithin(c.node, seed), min(2, 1+len(c.patterns)), true)
	}
}

// names reports whether a field such as "name" or "email" picks out something that exists, and is not new data.
func (g *generator) names(f field) bool {
	if !nameWords.Any(f.words) && !emailWords.Any(f.words) || personWords.Any(f.words) || newWords.Any(f.words) {
		return false
	}
	guessed := f.guess(textGuesses).names
	if nameWords.Any(f.words) && len(nouns(f.words)) > 0 && guessed != firstNameWords && guessed != lastNameWords {
		return !g.creates || shared(f.nouns, g.subject) == 0 || len(g.root.names) == 1
	}
	return g.reads || removeVerbs.Any(words(g.name)) || !g.creates && len(g.root.names) == 1 && !g.edits && nameWords.Any(f.words)
}

// dated offers the slots of an availability first, and other harvested moments only after made-up ones:
// they are likely to be taken.
func (g *generator) dated(c *choices, moment string, matches []match, given []any) {
	const free lang.List = "argument.date.free"
	layout := layoutIn(c.description)
	matches = slices.DeleteFunc(matches, func(m match) bool {
		_, err := time.Parse(layout, m.text)
		return layout != "" && err != nil
	})
	slots := slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
		return m.record.spent || !free.Any(m.owner) && !free.Any(m.batch.subject)
	})
	if birthWords.Any(c.words) || endWords.Any(c.words) || g.reads && startWords.Any(c.words) {
		slots, matches = nil, nil
	}
	c.harvested(slots, 3)
	madeUp := g.moments(c.field, moment, layout)
	if moment == clock && layout == "" {
		// An example shows whether the clock has 12 hours or 24.
		c.offer(given, 1, false)
	}
	// Unlike other made-up values these are likely to work, so they take their turn with the harvested ones.
	c.offer(madeUp, 2, false)
	c.offer(given, 2, false)
	c.harvested(matches, 3)
}

func onSite(value any) bool {
	text, _ := value.(string)
	return strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") && !strings.Contains(text, `\`)
}
