package inputs

import (
	"cmp"
	"hash/fnv"
	"maps"
	"slices"
	"sync"

	"github.com/org/webmcp-check/checks/internal/lang"
)

// PageSource is the source under which a page's own state is added to a Pool.
const PageSource = "page"

const (
	// maxBatches is how many outputs of one source are kept, the newest first.
	maxBatches = 32
	// A lookup reads at most maxScanned outputs for each key, whatever the size of the pool.
	maxScanned = 48
)

// Pool holds the values that tools and pages have shown, for use as arguments. It is safe for concurrent use,
// and the order in which different sources are added does not matter.
type Pool struct {
	canaries []string
	// generation counts the clonings that led to this pool.
	generation int

	mu sync.RWMutex
	// Clones share the slices of both maps, so these are replaced and never changed.
	bySource, byKey map[string][]*batch
}

// NewPool returns an empty pool that takes no value holding one of the canaries.
func NewPool(canaries []string) *Pool {
	p := &Pool{bySource: map[string][]*batch{}, byKey: map[string][]*batch{}}
	for _, canary := range canaries {
		if canary != "" {
			p.canaries = append(p.canaries, lang.Fold(canary))
		}
	}
	return p
}

// Clone returns an independent copy. What is then added to the copy ranks above equal matches that it inherited,
// as the output of a call that was just made should.
func (p *Pool) Clone() *Pool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return &Pool{canaries: p.canaries, generation: p.generation + 1, bySource: maps.Clone(p.bySource), byKey: maps.Clone(p.byKey)}
}

// Add takes the values of one output. Source is the name of the tool that gave it, or PageSource.
func (p *Pool) Add(source, output string) {
	added := harvest(source, output, p.canaries)
	if len(added.entries) == 0 {
		return
	}
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(output)) // A hash never fails to write.
	added.sum, added.generation = sum.Sum64(), p.generation

	p.mu.Lock()
	defer p.mu.Unlock()
	known := p.bySource[source]
	if slices.ContainsFunc(known, func(b *batch) bool { return b.sum == added.sum }) {
		return
	}
	if len(known) == maxBatches {
		oldest := known[maxBatches-1]
		for key := range oldest.entries {
			p.byKey[key] = slices.DeleteFunc(slices.Clone(p.byKey[key]), func(b *batch) bool { return b == oldest })
		}
	}
	p.bySource[source] = append([]*batch{added}, first(known, maxBatches-1)...)
	for key := range added.entries {
		// Each source's first output comes before any source's second, so that none crowds out the others.
		for _, b := range known {
			if b.entries[key] != nil {
				added.turn[key] = max(added.turn[key], b.turn[key]+1)
			}
		}
		at, _ := slices.BinarySearchFunc(p.byKey[key], added, func(a, b *batch) int {
			return cmp.Or(cmp.Compare(b.generation, a.generation), cmp.Compare(a.turn[key], b.turn[key]),
				cmp.Compare(a.source, b.source))
		})
		p.byKey[key] = slices.Insert(slices.Clip(p.byKey[key]), at, added)
	}
}

// under returns a bounded number of the entries that are indexed under any of the keys, each once.
func (p *Pool) under(keys []string) []*entry {
	if p == nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	var entries []*entry
	seen := map[*entry]bool{}
	for _, key := range keys {
		for _, b := range first(p.byKey[key], maxScanned) {
			for _, e := range b.entries[key] {
				if !seen[e] {
					seen[e], entries = true, append(entries, e)
				}
			}
		}
	}
	return entries
}
