package site

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// folder is what a Site knows of the folder that it serves.
type folder struct {
	disk    *disk
	handler *handler
	// dir is the absolute working directory, from which messages name paths.
	dir string
	// only is the entry page's name when the site was given as one HTML file.
	only string
}

func openFolder(opts *options.Options, address string, live bool) (_ *Site, err error) {
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, fmt.Errorf("finding the working directory: %w", err)
	}
	f := &folder{dir: realPath(dir)}
	root := within(dir, opts.Site)
	switch info, err := os.Stat(root); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing(opts.Site, realPath(filepath.Dir(root)), f.dir)
	case err != nil:
		return nil, fmt.Errorf("cannot read the site: %w", err)
	case !info.IsDir() && (!isHTML(root) || withheld(info.Name())):
		return nil, fmt.Errorf("%s is not a page that can be served: name a folder, an .html file or a URL", opts.Site)
	case !info.IsDir():
		root, f.only = filepath.Split(realPath(root))
	}

	if f.disk, err = openDisk(realPath(root), within(dir, opts.ConfigFile), within(dir, opts.StorageStateFile)); err != nil {
		return nil, fmt.Errorf("cannot read the site: %w", err)
	}
	defer func() {
		if err != nil {
			_ = f.disk.root.Close()
		}
	}()
	host, _, _ := net.SplitHostPort(address)
	config := Config{
		Base: opts.Base, Name: relative(f.dir, f.disk.path), Project: projectFolders(f.disk.path, f.dir), Host: host, Live: live,
	}
	if f.handler, err = newHandler(f.disk, config); err != nil {
		return nil, err
	}
	entry, err := f.entry(opts.Pages)
	if err != nil {
		return nil, err
	}
	s, err := listen(f.handler, address)
	if err != nil {
		return nil, err
	}
	s.URL, s.Root, s.folder = s.URL.ResolveReference(entry), f.disk.path, f
	return s, nil
}

// missing explains a site that is not on disk. Parent is the folder that should hold it.
func missing(site, parent, dir string) error {
	address, _, _ := strings.Cut(site, "/")
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.Atoi(port); err == nil || address == "localhost" {
		return fmt.Errorf("there is no folder %s: for a running server, write http://%[1]s", site)
	}
	for _, at := range []string{parent, dir} {
		if p := readProject(at, dir); p != nil && p.Scripts.Build != "" {
			return fmt.Errorf("there is no folder %s. If the build makes it, build first: %s", site, p.buildCommand())
		}
	}
	return fmt.Errorf("there is no folder %s: name the folder that holds the site's index.html, an HTML file or a URL", site)
}

// entry returns the first page to load, as a reference from the base.
func (f *folder) entry(pages []string) (*url.URL, error) {
	if f.only != "" {
		return &url.URL{Path: f.handler.base + f.only}, nil
	}
	if _, ok := f.handler.file(""); ok {
		return &url.URL{}, nil
	}
	if len(pages) > 0 {
		page, err := url.Parse(f.handler.base + strings.TrimLeft(strings.TrimPrefix(pages[0], f.handler.base), "/"))
		if err != nil {
			return nil, fmt.Errorf("a page is not a valid path: %w", err)
		}
		return page, nil
	}
	names := f.htmlFiles()
	// HTML that lies deeper in a project is its templates, or a build that should be named itself.
	if len(names) == 0 || strings.Contains(names[0], "/") {
		if remedy := f.unbuilt(""); remedy != "" {
			return nil, fmt.Errorf("there is no index.html in %s. %s", f.disk.path, remedy)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("there is no HTML file in %s: name the folder that holds the site's index.html, or a URL", f.disk.path)
	}
	return &url.URL{Path: f.handler.base + names[0]}, nil
}

// HTMLFiles returns the escaped URL paths of the folder's HTML files, shallow ones first and then by name.
// It is nil for a URL and for a site that was given as one HTML file.
func (s *Site) HTMLFiles() []string {
	if s.folder == nil || s.folder.only != "" {
		return nil
	}
	names := s.folder.htmlFiles()
	for i, name := range names {
		names[i] = (&url.URL{Path: s.Base + name}).EscapedPath()
	}
	return names
}

// notPages names folders whose HTML belongs to dependencies or reports. A page in one is still found by a link to it.
var notPages = []string{
	"node_modules", "bower_components", "jspm_packages", "site-packages",
	"coverage", "htmlcov", "lcov-report", "playwright-report", "blob-report", "test-results", "test-reports",
	"allure-report", "mochawesome-report", "storybook-static", "__tests__", "__fixtures__", "__snapshots__",
}

func (f *folder) htmlFiles() []string {
	var names []string
	// A folder that cannot be read cannot be served either, so its error is passed over.
	_ = fs.WalkDir(f.disk.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			if base := strings.ToLower(entry.Name()); base[0] == '.' || slices.Contains(notPages, base) {
				return fs.SkipDir
			}
		case isHTML(name) && f.handler.regular(name):
			names = append(names, name)
		}
		return nil
	})
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
	return names
}

// FileOf returns the absolute path of the file that a URL, or a URL's path, is served from.
// A URL that only the single-page fallback answers has none.
func (s *Site) FileOf(u string) (string, bool) {
	parsed, err := s.URL.Parse(u)
	if err != nil || s.folder == nil || parsed.Scheme != s.URL.Scheme || parsed.Host != s.URL.Host {
		return "", false
	}
	rest, ok := s.folder.handler.belowBase(parsed.Path)
	if !ok {
		return "", false
	}
	name, ok := s.folder.handler.file(rest)
	if !ok {
		return "", false
	}
	return realPath(filepath.Join(s.Root, name)), true
}

func isHTML(name string) bool {
	return contentType(path.Ext(name)) == "text/html"
}

// within returns name as seen from dir.
func within(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// realPath follows the symbolic links of a path that exists.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// relative shortens a path that lies in dir.
func relative(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return name
}
