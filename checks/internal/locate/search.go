package locate

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coregx/ahocorasick"
	"golang.org/x/sync/semaphore"

	"github.com/org/webmcp-check/checks/record"
)

// search is the state of one call of Place.
type search struct {
	*layout
	// loaded are the files that any page loaded.
	loaded map[string]bool

	// mu guards definitions and every target's candidates while files are read.
	mu          sync.Mutex
	definitions []definition
}

func newSearch(config Config, repo *repository, site *record.Site) *search {
	return &search{layout: newLayout(config, repo, site), loaded: map[string]bool{}}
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
	for _, stage := range stages {
		if len(open) == 0 {
			break
		}
		files := slices.DeleteFunc(slices.Clone(s.repo.files), func(file string) bool { return !stage.takes(file) })
		if err := s.scan(ctx, files, open); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(t *target) bool {
			if t.failure != nil {
				return slices.ContainsFunc(t.failure.Stack, func(p record.Position) bool { return s.servedFile(p.URL) != "" })
			}
			return len(t.candidates) > 0 && t.candidates[0].score >= stage.enough
		})
	}
	return nil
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

// scan reads files in parallel.
func (s *search) scan(ctx context.Context, files []string, targets []*target) error {
	const maxWorkers = 4
	if len(files) == 0 {
		return nil
	}
	v, err := newSieve(targets)
	if err != nil {
		return err
	}
	// Tokens take many times a file's size, so large files are examined one at a time.
	memory := semaphore.NewWeighted(maxFileSize / 4)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(files)) {
		workers.Go(func() {
			var buffer bytes.Buffer
			for i := next.Add(1) - 1; i < int64(len(files)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				file := files[i]
				if !s.searched(file) {
					continue
				}
				raw, ok := s.opened[file]
				if !ok {
					raw, ok = readFile(s.repo.absolute(file), maxFileSize, &buffer)
				}
				if size := int64(min(len(raw), maxFileSize/4)); ok && memory.Acquire(ctx, size) == nil {
					s.examine(file, raw, v)
					memory.Release(size)
				}
			}
		})
	}
	workers.Wait()
	return ctx.Err()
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
