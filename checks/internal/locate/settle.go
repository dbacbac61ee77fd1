package locate

import (
	"context"
	"path"
	"slices"

	"github.com/org/webmcp-check/checks/record"
)

// weigh lets what the browser saw decide between the candidates of each target.
func (s *search) weigh(ctx context.Context, targets []*target) {
	var doubtful []*target
	var positions []record.Position
	for _, t := range targets {
		if t.defined() {
			s.demoteCompiled(t)
		}
		if t.failure != nil || t.defined() && !t.plain() {
			doubtful, positions = append(doubtful, t), append(positions, t.positions()...)
		}
	}
	points := s.resolve(ctx, positions)
	for _, t := range doubtful {
		if t.failure != nil {
			t.candidates = s.failureCandidates(t, points)
			continue
		}
		s.addDefinitions(t)
		s.weighPositions(t, points)
	}
}

// settle gives each target its place.
func settle(targets []*target) {
	// Of tools that tie on the same lines, each takes its own; the browser keeps the first and refuses the later ones.
	type claim struct {
		owner string
		place record.Place
	}
	taken := map[claim]bool{}
	for _, refused := range []bool{false, true} {
		for _, t := range targets {
			if len(t.candidates) == 0 || refused != (t.tool != nil && t.tool.Refusal != nil) {
				continue
			}
			owner, best := "", t.candidates[0]
			if t.tool != nil {
				owner = t.tool.Name
			}
			tied := slices.DeleteFunc(slices.Clone(t.candidates), func(c candidate) bool { return c.score < best.score })
			if i := slices.IndexFunc(tied, func(c candidate) bool { return !taken[claim{owner, c.place}] }); i >= 0 {
				best = tied[i]
			}
			*t.place, t.chosen, taken[claim{owner, best.place}] = best.place, best, true
			if t.defined() && best.weight >= certain && !slices.ContainsFunc(tied, func(c candidate) bool { return !slices.Equal(c.hints, best.hints) }) {
				t.tool.SourceHints = slices.Clone(best.hints)
			}
		}
	}
}

// plain reports whether the best candidate is a definition that nothing the browser saw could unseat.
func (t *target) plain() bool {
	c := t.candidates
	return len(c) > 0 && c[0].weight >= certain && !c[0].built && (len(c) == 1 || c[0].score-c[1].score > holdsExecute+holdsFrame+sameFile)
}

// has reports whether a candidate in the site's own sources has at least the given weight.
func (t *target) has(weight int) bool {
	return slices.ContainsFunc(t.candidates, func(c candidate) bool { return c.weight >= weight && c.score-c.weight > outsideProject })
}

// demoteCompiled treats tools.js as built when the same package has a tools.ts that spells the tool as well.
func (s *search) demoteCompiled(t *target) {
	for i := range t.candidates {
		c := &t.candidates[i]
		if !c.built && hasExtension(c.place.File, ".js", ".mjs") && slices.ContainsFunc(t.candidates, func(other candidate) bool {
			file := other.place.File
			return isCompiled(file) && stem(file) == stem(c.place.File) && other.weight >= c.weight &&
				(path.Dir(file) == path.Dir(c.place.File) || within(file, s.project) && s.repo.has(path.Join(s.project, "package.json")))
		}) {
			c.built, c.score = true, c.score+builtFile
		}
	}
	slices.SortFunc(t.candidates, better)
}

// addDefinitions offers a tool the definitions whose name is, or could be computed to be, its own.
func (s *search) addDefinitions(t *target) {
	named := slices.Clone(t.candidates)
	// A formula that many tools share gives way to a line that is this tool's alone.
	hasLead, hasOwnLine := t.has(asFunction), t.has(asRoute)
	for _, d := range s.definitions {
		c := d.candidate
		switch {
		case d.method != "":
			c.weight = asRegistration
		case d.formula.fixed && d.formula.pieces[0] == t.tool.Name:
			continue
		default:
			c.weight = d.formula.fit(t.tool.Name)
		}
		if c.weight == asAnyName && slices.ContainsFunc(named, func(constant candidate) bool {
			return constant.constant != "" && constant.constant == d.formula.variable &&
				(constant.place.File == c.place.File || !isNameKey(constant.constant))
		}) {
			c.weight = certain
		} else if hasOwnLine && !d.formula.fixed {
			continue
		}
		// A definition that could be any tool's is no lead when it is of the other kind, or far from the site.
		vague := c.weight <= asAnyName && (hasLead || t.kindWeight(d.form) < 0 || c.score <= outsideProject)
		if c.weight == 0 || vague || slices.ContainsFunc(named, func(other candidate) bool { return other.place == c.place }) {
			continue
		}
		c.weight += t.kindWeight(d.form)
		c.score += c.weight + t.affinity(c.place.File, false)
		t.candidates = append(t.candidates, c)
	}
}

// weighPositions favours the definitions in which execute starts or the registration was made.
func (s *search) weighPositions(t *target, points map[record.Position][]point) {
	positions := t.positions()
	for i := range t.candidates {
		c := &t.candidates[i]
		var inFile, execute, frame int
		for n, position := range positions {
			for _, p := range points[position] {
				if p.file != c.place.File || c.built {
					continue
				}
				inFile = sameFile
				if p.line < c.firstLine || p.line > c.lastLine {
					continue
				}
				if n == 0 && t.tool.Execute != nil {
					execute = holdsExecute
				} else {
					frame = holdsFrame
				}
			}
		}
		c.score += inFile + execute + frame
	}
	if src, line := s.firstOwn(positions, points); src != nil && !t.has(asFunction) {
		built := isBuilt(src)
		score := asStackFrame + s.rank(src.file, built) + t.affinity(src.file, built)
		t.candidates = append(t.candidates, candidate{place: src.wholeLine(line), weight: asStackFrame, score: score})
	}
	slices.SortFunc(t.candidates, better)
	// Thousands of definitions may have been offered, for each of hundreds of tools.
	t.candidates = slices.Clone(t.candidates[:min(len(t.candidates), maxCandidates)])
}

// firstOwn finds the first of the positions that is a known line of the repository.
func (s *search) firstOwn(positions []record.Position, points map[record.Position][]point) (*source, int) {
	for _, position := range positions {
		for _, p := range points[position] {
			if src := s.open(p.file); src != nil && p.line >= 1 && p.line <= len(src.starts) {
				return src, p.line
			}
		}
	}
	return nil, 0
}
