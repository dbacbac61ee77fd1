// Package locate finds the line in the repository that defines a tool, a page, a frame or an error.
//
// Each thing sought is a target. A search reads the repository's files, nearest first, and keeps for each target
// the best few candidates, scored by how the line spells the name and by how near the file is to the site.
// What the browser saw (stacks, the place of execute, source maps) then settles between them.
package locate

import (
	"cmp"
	"context"
	"path/filepath"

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

// Locator places evidence in one repository.
type Locator struct {
	config Config
	repo   *repository
	listed chan struct{}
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
	l := &Locator{config: config, repo: findRepository(config.Dir, config.Root), listed: make(chan struct{})}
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

// Place fills every Place of the site, and each tool's SourceHints. What cannot be found gets a fallback,
// so it fails only when ctx ends.
func (l *Locator) Place(ctx context.Context, site *record.Site) error {
	select {
	case <-l.listed:
	case <-ctx.Done():
		return ctx.Err()
	}
	s := newSearch(l.config, l.repo, site)
	fallback := s.fallback()
	for i := range site.Pages {
		page := &site.Pages[i]
		page.Place = fallback
		if src := s.open(s.pageFile(page.URL)); src != nil {
			page.Place = src.wholeLine(1)
		}
	}
	targets := s.targets(fallback)
	if err := s.run(ctx, targets); err != nil {
		return err
	}
	s.settle(ctx, targets)
	return ctx.Err()
}
