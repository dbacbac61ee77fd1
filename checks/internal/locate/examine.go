package locate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxDefinitions bounds those that are kept for tools with computed names.
const maxDefinitions = 2000

// examination is that of one file.
type examination struct {
	*syntax
	search *search
	built  bool
	// rank is the file's weight for any target.
	rank int
}

// examine offers each target what a file holds for it. Most files hold nothing, and are never split into tokens.
func (s *search) examine(file string, raw []byte, v *sieve) {
	text := decode(raw)
	found, marked := v.sift(text)
	marked = marked || s.loaded[file]
	if !marked {
		maps.DeleteFunc(found, func(t *target, h *hits) bool { return t.defined() && !telling(t.tool.Name, h, text) })
	}
	name, isRoute := derivedName(file)
	if len(found) == 0 && !marked && v.derived[name] == nil {
		return
	}
	src := s.source(file, raw)
	if src == nil {
		return
	}
	e := &examination{syntax: parse(src), search: s, built: isBuilt(src)}
	e.rank = s.rank(file, e.built)
	for t, h := range found {
		switch {
		case t.defined():
			e.findTool(t, h)
		case t.failure != nil:
			e.findThrow(t, h)
		default:
			e.findElement(t, h)
		}
	}
	for _, t := range v.derived[name] {
		e.findExport(t, name, isRoute)
	}
	if (marked || len(found) > 0) && !e.built && languageOf(file) != manifest {
		e.findDefinitions()
	}
}

// telling reports whether hits are worth a look in a file that shows no other sign of tools.
// A name such as "query" is a word in any code, so it must stand in quotes, or come with its description.
func telling(name string, h *hits, text []byte) bool {
	compound := strings.ContainsAny(name, "_-.") || name != strings.ToLower(name)
	return compound || len(h[descriptionStart])+len(h[descriptionEnd]) > 0 || slices.ContainsFunc(h[nameNeedle], func(at span) bool {
		return at.start > 0 && strings.IndexByte("\"'`", text[at.start-1]) >= 0
	})
}

// rank weighs a file as the home of a definition.
func (s *search) rank(file string, built bool) int {
	weight := s.nearness(file)
	switch languageOf(file) {
	case manifest:
		weight += manifestFile
	case server:
		weight += serverFile
	}
	switch {
	case built:
		weight += builtFile
	case s.loaded[file]:
		return weight + loadedBySite
	}
	if !within(file, s.project) {
		weight += outsideProject
	}
	if s.role(file) == sample {
		weight += sampleFile
	}
	return weight
}

// affinity is what a file gains for a target when the target's own page loaded it.
func (t *target) affinity(file string, built bool) int {
	if t.loaded[file] && !built {
		return loadedByItsPage - loadedBySite
	}
	return 0
}

// kindWeight counts against a form's spelling for a script's tool, and the reverse.
func (t *target) kindWeight(form bool) int {
	if t.defined() && form != (t.tool.Form != nil) {
		return otherKind
	}
	return 0
}

func (e *examination) candidate(s spelling, score int) candidate {
	c := candidate{place: e.place(s.name), weight: s.weight, score: score, constant: s.constant, built: e.built}
	c.firstLine, c.lastLine = c.place.Line, c.place.Line
	if s.body != (span{}) {
		c.firstLine, c.lastLine = e.lineAt(max(0, s.body.start)), e.lineAt(s.body.end-1)
	}
	if language := languageOf(e.file); language == script || language == markup {
		c.hints = e.hints(s.object)
	}
	return c
}

// offer adds a spelling to a target's candidates, if it is among the best.
func (e *examination) offer(t *target, s spelling) {
	score := s.weight + e.rank + t.affinity(e.file, e.built)
	e.search.mu.Lock()
	outscored := len(t.candidates) == maxCandidates && score < t.candidates[maxCandidates-1].score
	e.search.mu.Unlock()
	if outscored {
		return
	}
	c := e.candidate(s, score)
	e.search.mu.Lock()
	defer e.search.mu.Unlock()
	if i := slices.IndexFunc(t.candidates, func(other candidate) bool { return other.place == c.place }); i >= 0 {
		if t.candidates[i].score >= score {
			return
		}
		t.candidates = slices.Delete(t.candidates, i, i+1)
	}
	t.candidates = keep(t.candidates, c, maxCandidates, better)
}

func (e *examination) findTool(t *target, h *hits) {
	var spellings []spelling
	for _, at := range h[nameNeedle] {
		spellings = append(spellings, e.spell(at))
	}
	for _, at := range h[identifierNeedle] {
		if i := e.at(at.start); e.kind(i) == word {
			// An identifier that the name may be derived from says less than the name itself.
			s := e.spell(at)
			s.weight = s.weight * 2 / 3
			spellings = append(spellings, s)
		}
	}
	descriptions := slices.Concat(h[descriptionStart], h[descriptionEnd])
	// Many tools may share one opening phrase, so descriptions are followed up only for want of a plain definition.
	if slices.ContainsFunc(spellings, func(s spelling) bool {
		return s.weight >= certain && e.descriptionWeight(t.tool.Description, s.body, h) == wholeDescription
	}) {
		descriptions = nil
	}
	for _, at := range descriptions {
		s := e.described(at.start, t.tool.Name)
		if !slices.ContainsFunc(spellings, func(other spelling) bool { return other.name == s.name }) {
			spellings = append(spellings, s)
		}
	}
	for _, s := range spellings {
		if s.weight > 0 {
			s.weight += t.kindWeight(s.form) + e.descriptionWeight(t.tool.Description, s.body, h)
			e.offer(t, s)
		}
	}
}

// descriptionWeight is for how much of a tool's description stands in a definition's body.
func (e *examination) descriptionWeight(description string, body span, h *hits) int {
	weight, inFile := 0, false
	for _, ends := range h[descriptionStart : descriptionEnd+1] {
		inFile = inFile || slices.ContainsFunc(ends, func(at span) bool { return e.at(at.start) >= 0 })
		if slices.ContainsFunc(ends, func(at span) bool { return body.holds(at.start) }) {
			weight += halfDescription
		}
	}
	switch {
	case weight > 0 && strings.Contains(e.slice(body), description):
		return wholeDescription
	case weight == 0 && inFile:
		return descriptionNear
	}
	return weight
}

func (e *examination) slice(s span) string { return e.text[max(0, s.start):min(len(e.text), s.end)] }

// findExport is for a tool that may be named after the file.
func (e *examination) findExport(t *target, name string, isRoute bool) {
	method, _ := splitMethod(t.tool.Name)
	if at, ok := e.exported(method); ok && isRoute {
		e.offer(t, spelling{weight: asRoute, name: at, object: -1})
	} else if ok && name == squash(t.tool.Name) && containsAny(strings.ToLower(e.file), "tool", "mcp", "action") {
		e.offer(t, spelling{weight: asFile, name: at, object: -1})
	}
}

// findDefinitions keeps the file's definitions and uses of the API, for what no search by name will find.
func (e *examination) findDefinitions() {
	var found []definition
	for i := 0; i < len(e.tokens) && len(found) < maxDefinitions; i++ {
		if e.kind(i) != word && e.kind(i) != literal {
			continue
		}
		if s, f, ok := e.naming(i); ok {
			found = append(found, definition{candidate: e.candidate(s, e.rank), formula: f, form: s.form})
		}
		if e.isAPI(i) || e.is(i-1, ".") && e.is(i, "registerTool", "provideContext") {
			s := spelling{name: e.spanOf(i, i), body: e.spanOf(i, i+1), object: -1}
			found = append(found, definition{candidate: e.candidate(s, e.rank), method: strings.Clone(e.textOf(i))})
		}
	}
	e.search.mu.Lock()
	defer e.search.mu.Unlock()
	for _, d := range found {
		e.search.definitions = keep(e.search.definitions, d, maxDefinitions, func(a, b definition) int {
			return cmp.Or(better(a.candidate, b.candidate), cmp.Compare(a.method, b.method))
		})
	}
}
