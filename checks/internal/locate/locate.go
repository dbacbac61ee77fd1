// Package locate finds the line in the repository that defines a tool, a page, a frame or an error.
//
// Each thing sought is a target. A search reads the repository's files, nearest first, and keeps for each target
// the best few candidates, scored by how the line spells the name and by how near the file is to the site.
// What the browser saw (stacks, the place of execute, source maps) then settles between them.
//
// It also reads the sources the other way round, for the tools and the routes that they define.
package locate

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/org/webmcp-check/checks/record"
)

// Config says where the site's files are.
type Config struct {
	// Dir is the working directory.
	Dir string
	// Root is the absolute path of the served folder, or "" when the site is a URL.
	Root string
	// ConfigFile is the path of the config file, absolute or relative to Dir, or "".
	ConfigFile string
	// FileOf gives the absolute path of the file that is served at a URL. It may be nil.
	FileOf func(url string) (absPath string, ok bool)
	// Fetch gets one of the site's own scripts or source maps. It may be nil.
	Fetch func(ctx context.Context, url string) ([]byte, error)
}

// Locator places evidence in one repository. It is safe for concurrent use, and reads each file as if it never changed.
type Locator struct {
	config Config
	repo   *repository
	listed chan struct{}
	router router

	// mu guards what is kept between calls.
	mu       sync.Mutex
	layout   *layout
	scripts  *scripts
	outlines map[string]*outline
}

// Start begins listing the repository in the background. Cancelling ctx ends the listing.
func Start(ctx context.Context, config Config) *Locator {
	config.Dir = realPath(config.Dir)
	if config.Root != "" {
		config.Root = realPath(config.Root)
	}
	if config.ConfigFile != "" && !filepath.IsAbs(config.ConfigFile) {
		config.ConfigFile = filepath.Join(config.Dir, config.ConfigFile)
	}
	if config.FileOf == nil {
		config.FileOf = func(string) (string, bool) { return "", false }
	}
	l := &Locator{config: config, repo: findRepository(config.Dir, config.Root), listed: make(chan struct{})}
	l.scripts, l.outlines = newScripts(), map[string]*outline{}
	go func() {
		defer close(l.listed)
		l.repo.list(ctx)
	}()
	return l
}

// Label is the served folder relative to the repository's root: "." for the root itself, and "" for a URL.
func (l *Locator) Label() string {
	if l.config.Root == "" {
		return ""
	}
	folder, _ := l.repo.relative(l.config.Root)
	return cmp.Or(folder, ".")
}

// Place fills every Place of the site, and each tool's SourceHints, but leaves unreached tools alone. What cannot be
// found gets a fallback, so it fails only when ctx ends. A later call searches only for what is new.
func (l *Locator) Place(ctx context.Context, site *record.Site) error {
	if err := l.wait(ctx); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := newSearch(l.layoutOf(site), l.scripts, site).place(ctx)
	return err
}

// wait returns once the repository is listed.
func (l *Locator) wait(ctx context.Context) error {
	select {
	case <-l.listed:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// layoutOf keeps the last layout, with all that it has found, unless new scripts show that the site's home is elsewhere.
func (l *Locator) layoutOf(site *record.Site) *layout {
	var loaded []string
	if l.config.Root == "" {
		loaded = scriptsOf(site)
	}
	old := l.layout
	if old != nil && old.entry == site.URL && slices.Equal(old.voters, loaded) {
		return old
	}
	l.layout = newLayout(l.config, l.repo, site.URL, loaded)
	if old != nil && old.entry == site.URL && old.home == l.layout.home {
		l.layout.memory = old.memory
	}
	return l.layout
}

// scriptsOf lists the URLs of the scripts that any page loaded, sorted.
func scriptsOf(site *record.Site) (addresses []string) {
	for _, page := range site.Pages {
		addresses = append(addresses, page.Scripts...)
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}
