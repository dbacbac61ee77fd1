package inputs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// field is a place in an input for which a value is wanted.
type field struct {
	*node
	// words and key are its name, in parts and joined. Nouns say what it is about: its own, or else its parent's.
	words, nouns []string
	key          string
}

func newField(n *node, name string, parent []string) field {
	f := field{node: n, words: first(keyWords(name), 8)}
	f.key = strings.Join(f.words, "")
	if f.nouns = nouns(f.words); len(f.nouns) == 0 {
		f.nouns = parent
	}
	return f
}

func (f field) with(n *node) field {
	f.node = n
	return f
}

// namedIn reports whether a text has every word of the field's name.
func (f field) namedIn(text []string) bool {
	return len(f.words) > 0 && shared(f.words, text) == len(f.words)
}

// isID reports whether a name is that of a reference to something that exists, which cannot be made up.
func isID(name []string) bool {
	const (
		notIDs   lang.List = "argument.not-id"
		numbered lang.List = "argument.numbered"
	)
	if numberWords.Any(name) {
		return numbered.Any(name)
	}
	return idWords.Any(name) && (slices.Contains(name, "id") || !notIDs.Any(name))
}

// mentionsID matches a description that calls its field an id within its first words.
var mentionsID = lang.Pattern(`(?i)^(\S+\s+){0,4}{phrase.id}\b`)

// classes returns the classes of harvested values that the field asks for.
func (f field) classes() []string {
	var classes []string
	if moment := f.moment(); moment != "" {
		return []string{moment}
	}
	if f.controlled() {
		return nil
	}
	if isID(f.words) || f.format == "uuid" || !proseWords.Any(f.words) && mentionsID().MatchString(f.description) {
		classes = append(classes, idClass)
	}
	if nameWords.Any(f.words) && f.key != "label" {
		classes = append(classes, nameClass)
	}
	return classes
}

// match is a harvested value with a score for how well it suits a field.
type match struct {
	*entry
	score int
}

// likely is the score from which a harvested value beats the examples of a description.
const likely = 30

// matches returns the pool's values for a field, the best first.
func (g *generator) matches(f field) []match {
	classes := f.classes()
	keys := []string{f.key}
	if len(f.words) > 1 && classes == nil {
		keys = append(keys, f.words[len(f.words)-1])
	}
	for _, class := range classes {
		for _, noun := range slices.Concat(f.nouns, g.subject) {
			keys = append(keys, noun+class)
		}
		keys = append(keys, class)
	}
	if classes == nil {
		// A field that is named for a thing, as "product", takes its id or its name.
		for _, noun := range f.nouns {
			keys = append(keys, noun+idClass, noun+nameClass)
		}
	}
	said, examples := first(nouns(words(f.description)), 30), described(f.description)
	var found []match
	for _, e := range g.pool.under(keys) {
		score := g.affinity(f, classes, e) + 8*min(2, shared(e.owner, said)+shared(e.batch.subject, said))
		if strings.Contains(f.description, e.batch.source) && e.batch.source != PageSource {
			score += 30
		}
		if slices.ContainsFunc(examples, func(example string) bool { return samePrefix(example, e.text) }) {
			score += 30
		}
		found = append(found, match{e, score})
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Or(b.score-a.score, a.rank-b.rank) })
	return found
}

// affinity scores a value by its field's name, the thing that it belongs to, and its source.
func (g *generator) affinity(f field, classes []string, e *entry) int {
	score := 0
	add := func(points int, when bool) {
		if when {
			score += points
		}
	}
	bare := f.key == "id" || nameWords.Has(f.key)
	owned := shared(f.nouns, e.owner) > 0
	add(20, e.key == f.key)
	add(30, e.key == f.key && !bare)
	add(10, slices.Contains(classes, e.class))
	add(40, owned)
	add(25, !owned && shared(f.nouns, e.batch.subject) > 0)
	add(-20, e.foreign && !owned && e.class == idClass && shared(g.subject, e.owner) == 0)
	add(6, shared(e.record.topics, g.subject) > 0)
	add(2, e.class == idClass)
	score += 15*shared(g.subject, e.owner) + 12*shared(g.subject, e.batch.subject)
	add(4, shared(e.owner, g.about)+shared(e.batch.subject, g.about) > 0)
	add(-5, e.batch.source == g.name || e.batch.source == PageSource)
	add(-20, e.record.spent)
	add(15, g.pool.generation > 0 && e.batch.generation == g.pool.generation)
	return score
}

// samePrefix reports whether two ids start with the same letters and separator, as BK-7 and BK-AB12 do.
func samePrefix(a, b string) bool {
	i := strings.IndexAny(a, "-_")
	return i > 0 && strings.HasPrefix(b, a[:i+1])
}

// find returns the value that a record has for a field: its own, else one of what holds it, else one of its parts.
func (r *object) find(f field, classes []string, usable func(*entry) bool) *entry {
	own := func(r *object) *entry {
		for _, e := range r.entries {
			related := shared(f.nouns, e.owner) > 0 || !e.foreign && shared(f.nouns, e.batch.subject) > 0 || isMoment(e.class)
			named := e.key == f.key || classes == nil && len(f.nouns) == 1 && e.key == f.nouns[0]
			if (named || related && slices.Contains(classes, e.class)) && usable(e) {
				return e
			}
		}
		return nil
	}
	for up := r; up != nil; up = up.parent {
		if e := own(up); e != nil {
			return e
		}
	}
	queue := slices.Clone(r.children)
	for i := 0; i < len(queue) && i < 5*maxElements; i++ {
		if queue[i].spent {
			continue
		}
		if e := own(queue[i]); e != nil {
			return e
		}
		queue = append(queue, queue[i].children...)
	}
	return nil
}

// knownWords returns a word from each of the first names in the pool, those of the tool's subject first.
func (g *generator) knownWords() []any {
	var found []any
	for _, m := range g.matches(newField(newNode(), "name", g.subject)) {
		parts := strings.Fields(m.text)
		if i := slices.IndexFunc(parts, func(part string) bool { return len(part) > 3 }); i >= 0 && len(found) < 3 {
			found = append(found, strings.Trim(parts[i], ".,:;()"))
		}
	}
	return found
}
