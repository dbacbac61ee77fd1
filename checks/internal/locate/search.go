package locate

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/coregx/ahocorasick"

	"github.com/org/webmcp-check/checks/record"
)

// search is the state of one call of Place.
type search struct {
	*layout
	site      *record.Site
	downloads *scripts
	// loaded are the files that any page loaded.
	loaded map[string]bool

	// mu guards definitions and every target's candidates while files are read.
	mu          sync.Mutex
	definitions []definition
}

func newSearch(l *layout, downloads *scripts, site *record.Site) *search {
	return &search{layout: l, site: site, downloads: downloads, loaded: map[string]bool{}}
}

// result is what was found for a target.
type result struct {
	candidates []candidate
	// loaded is how many files the site had loaded by then.
	loaded int
}

// place fills the site's places, and gives the targets.
func (s *search) place(ctx context.Context) ([]*target, error) {
	targets := s.targets(s.fallback())
	var fresh []*target
	for _, t := range targets {
		// A file that another page has loaded since can unseat only a doubtful candidate.
		before, known := s.sought[t.key()]
		if t.candidates = before.candidates; !known || before.loaded != len(s.loaded) && !t.plain() {
			t.candidates, fresh = nil, append(fresh, t)
		}
	}
	if err := s.run(ctx, fresh); err != nil {
		return nil, err
	}
	s.weigh(ctx, fresh)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, t := range fresh {
		s.sought[t.key()] = result{t.candidates, len(s.loaded)}
	}
	settle(targets)
	return targets, nil
}

// run reads what the pages loaded, then the site's package, then the rest. A target drops out once its best
// candidate scores what no later file is likely to.
func (s *search) run(ctx context.Context, targets []*target) error {
	stems := map[string]bool{}
	for file := range s.loaded {
		stems[stem(file)] = true
	}
	// A loaded tools.js may be compiled from a tools.ts.
	first := func(file string) bool {
		return s.loaded[file] || isCompiled(file) && stems[stem(file)] && within(file, s.project)
	}
	stages := []struct {
		takes  func(file string) bool
		enough int
	}{
		{first, certain + loadedByItsPage},
		{func(file string) bool { return !first(file) && within(file, s.project) }, certain},
		{func(file string) bool { return !first(file) && !within(file, s.project) }, 0},
	}
	open := slices.Clone(targets)
	for n, stage := range stages {
		if len(open) == 0 {
			break
		}
		files := slices.DeleteFunc(slices.Clone(s.repo.files), func(file string) bool { return !stage.takes(file) })
		if err := s.scan(ctx, files, open); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(t *target) bool {
			if t.failure != nil {
				// Many pages have some error, which is not worth reading other packages for.
				return n > 0 && !t.aboutAPI() || slices.ContainsFunc(t.failure.Stack, s.isServedSource)
			}
			return len(t.candidates) > 0 && t.candidates[0].score >= stage.enough
		})
	}
	return nil
}

// isServedSource reports whether a position is in a file of the repository that no build made.
func (s *search) isServedSource(at record.Position) bool {
	src := s.open(s.servedFile(at.URL))
	return src != nil && !isBuilt(src)
}

// searched reports whether a finding may land in a file. What a page loaded is the site's own wherever it lies,
// and a site known only by its URL may well be one of the examples.
func (s *search) searched(file string) bool {
	if languageOf(file) == unsearched {
		return false
	}
	role := s.role(file)
	return role == ownCode || s.loaded[file] && role != dependency || role == sample && s.config.Root == ""
}

// sieve finds every needle of a set of targets in one pass over a file.
type sieve struct {
	automaton *ahocorasick.Automaton
	// seekers are those of each pattern. A marker has none.
	seekers [][]seeker
	frames  []*target
	// derived are the tools by the name that a file's path would give them.
	derived map[string][]*target
}

type seeker struct {
	target *target
	kind   needleKind
}

// markers show that a file may define a tool, or embed a frame, without spelling out its name or address.
var markers = [...]string{"modelContext", "registerTool", "defineTool", "inputSchema", "execute:", "toolname", "WebMCP", "WebMcp", "iframe"}

const frameMarker = len(markers) - 1

func newSieve(targets []*target) (*sieve, error) {
	v := &sieve{seekers: make([][]seeker, len(markers)), derived: map[string][]*target{}}
	patterns, index := slices.Clone(markers[:]), map[string]int{}
	for i, marker := range markers {
		index[marker] = i
	}
	for _, t := range targets {
		for kind, needle := range t.needles() {
			if needle == "" {
				continue
			}
			if _, known := index[needle]; !known {
				index[needle] = len(patterns)
				patterns, v.seekers = append(patterns, needle), append(v.seekers, nil)
			}
			v.seekers[index[needle]] = append(v.seekers[index[needle]], seeker{t, needleKind(kind)})
		}
		if t.frame != nil {
			v.frames = append(v.frames, t)
		} else if t.defined() {
			_, route := splitMethod(t.tool.Name)
			for _, name := range slices.Compact([]string{route, squash(t.tool.Name)}) {
				v.derived[name] = append(v.derived[name], t)
			}
		}
	}
	delete(v.derived, "")
	var err error
	if v.automaton, err = ahocorasick.NewBuilder().AddStrings(patterns).Build(); err != nil {
		return nil, fmt.Errorf("preparing the search of the repository: %w", err)
	}
	return v, nil
}

// scan offers the targets what some files hold for them.
func (s *search) scan(ctx context.Context, files []string, targets []*target) error {
	if len(files) == 0 {
		return nil
	}
	v, err := newSieve(targets)
	if err != nil {
		return err
	}
	return s.readAll(ctx, files, s.searched, func(file string, raw []byte) { s.examine(file, raw, v) })
}

// hits are the occurrences of one target's needles in one file.
type hits [needleKinds][]span

// maxHits bounds those of one needle.
const maxHits = 500

// pieceSize is how much of a text is searched at once, as its matches may take many times its size.
const pieceSize = 64 << 10

func (v *sieve) matches(text []byte) iter.Seq[ahocorasick.Match] {
	return func(yield func(ahocorasick.Match) bool) {
		for at := 0; at < len(text); at += pieceSize {
			for _, match := range v.automaton.FindAllOverlapping(text[at:min(len(text), at+pieceSize+maxNeedle)]) {
				match.Start, match.End = match.Start+at, match.End+at
				if match.Start < at+pieceSize && !yield(match) {
					return
				}
			}
		}
	}
}

// sift finds the needles in a text, and whether it has a marker of tools.
func (v *sieve) sift(text []byte) (found map[*target]*hits, marked bool) {
	note := func(t *target) *hits {
		if found == nil {
			found = map[*target]*hits{}
		}
		if found[t] == nil {
			found[t] = new(hits)
		}
		return found[t]
	}
	framed := false
	for match := range v.matches(text) {
		framed = framed || match.PatternID == frameMarker
		marked = marked || match.PatternID < frameMarker
		inWord := match.Start > 0 && isWordByte(text[match.Start-1]) || match.End < len(text) && isWordByte(text[match.End])
		for _, seeker := range v.seekers[match.PatternID] {
			if inWord && seeker.kind <= identifierNeedle {
				continue
			}
			if h := note(seeker.target); len(h[seeker.kind]) < maxHits {
				h[seeker.kind] = append(h[seeker.kind], span{match.Start, match.End})
			}
		}
	}
	if framed {
		for _, t := range v.frames {
			note(t)
		}
	}
	return found, marked
}
