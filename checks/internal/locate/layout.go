package locate

import (
	"bytes"
	"net"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// layout relates the site to the repository: which files it loaded, and which lie near it.
type layout struct {
	config Config
	repo   *repository
	// entry is the site's URL, and voters the scripts from which its home was told.
	entry  string
	voters []string
	// home is the served folder or the nearest known thing, and project the package that holds it.
	home, project string
	homeParts     []string
	// votes counts, for each folder, the scripts whose URL leads from it to a file.
	votes   map[string]int
	scripts map[string][]string
	pages   map[string]string
	routes  []routeFile
	*memory
}

// memory is what stays true for as long as the site's home is the same.
type memory struct {
	// opened are the files read outside the search, kept up to maxOpened bytes.
	opened     map[string]*source
	openedSize int
	sought     map[targetKey]result
}

const maxOpened = 16 << 20

func newLayout(config Config, repo *repository, entry string, scripts []string) *layout {
	l := &layout{
		config: config, repo: repo, entry: entry, voters: scripts, votes: map[string]int{},
		scripts: map[string][]string{}, pages: map[string]string{},
		memory: &memory{opened: map[string]*source{}, sought: map[targetKey]result{}},
	}
	if config.Root != "" {
		l.home, _ = repo.relative(config.Root)
	} else {
		l.home, _ = repo.relative(config.Dir)
		l.homeParts = segments(l.home)
		l.vote()
	}
	l.homeParts = segments(l.home)
	parts := l.homeParts
	if i := slices.IndexFunc(parts, isBuildFolder); i >= 0 {
		parts = parts[:i]
	}
	l.project = path.Join(parts...)
	for n := len(parts); n >= 0; n-- {
		if folder := path.Join(parts[:n]...); repo.has(path.Join(folder, "package.json")) {
			l.project = folder
			break
		}
	}
	return l
}

// vote finds the home of a site known only by its URL: the one folder from which most of its scripts' paths lead to files.
func (l *layout) vote() {
	seen := map[string]bool{}
	for _, address := range l.voters {
		if name := l.sourcePath(address); !seen[name] && name != "" {
			seen[name] = true
			for _, file := range l.endingIn(name) {
				l.votes[baseOf(file, name)] += 2
			}
		}
	}
	home, most := l.home, 0
	for folder := range l.votes {
		// A copy among the tests or examples wins only by explaining more scripts.
		if l.role(path.Join(folder, "x")) == ownCode {
			l.votes[folder]++
		}
		if votes := l.votes[folder]; votes > most && within(folder+"/", l.home) {
			home, most = folder, votes
		} else if votes == most {
			home = l.home
		}
	}
	l.home = home
}

func baseOf(file, name string) string { return strings.TrimSuffix(strings.TrimSuffix(file, name), "/") }

// open reads one of the repository's files, or gives nil.
func (l *layout) open(file string) *source {
	if src, ok := l.opened[file]; ok || !l.repo.has(file) {
		return src
	}
	raw, ok := readFile(l.repo.absolute(file), maxFileSize, new(bytes.Buffer))
	if !ok {
		return nil
	}
	src := l.source(file, raw)
	if l.openedSize += len(raw); l.openedSize <= maxOpened {
		l.opened[file] = src
	}
	return src
}

// source gives nil for a file reached through a symbolic link, as git lists one whose folder was replaced by a link.
func (l *layout) source(file string, raw []byte) *source {
	abs := l.repo.absolute(file)
	if realPath(abs) != abs {
		return nil
	}
	if rel, err := filepath.Rel(l.config.Dir, abs); err == nil && !strings.HasPrefix(filepath.ToSlash(rel), "../../../") {
		abs = rel
	}
	return newSource(file, abs, raw)
}

// shared counts the leading folders that a file has in common with the site's home.
func (l *layout) shared(parts []string) (n int) {
	for n < len(l.homeParts) && n < len(parts)-1 && parts[n] == l.homeParts[n] {
		n++
	}
	return n
}

func (l *layout) role(file string) role {
	parts := segments(file)
	return roleOf(parts[l.shared(parts):len(parts)-1], parts[len(parts)-1])
}

// nearness weighs a file by its way from the site's home.
func (l *layout) nearness(file string) int {
	const furthest = 4
	parts := segments(file)
	shared := l.shared(parts)
	weight := perFolderAway * min(len(l.homeParts)-shared, furthest)
	// Some monorepos build apps/shop into dist/apps/shop.
	for _, folder := range l.homeParts[shared:] {
		if !isBuildFolder(folder) && slices.Contains(parts[shared:], folder) {
			weight++
		}
	}
	return weight
}

// nearest picks a file by its nearness, and then by the shortest path.
func (l *layout) nearest(files []string) (best string) {
	for _, file := range files {
		if best == "" || l.nearness(file) > l.nearness(best) || l.nearness(file) == l.nearness(best) && len(file) < len(best) {
			best = file
		}
	}
	return best
}

// endingIn lists the files, dependencies aside, whose path ends in name.
func (l *layout) endingIn(name string) (files []string) {
	for _, file := range l.repo.named(path.Base(name)) {
		if (file == name || strings.HasSuffix(file, "/"+name)) && l.role(file) != dependency {
			files = append(files, file)
		}
	}
	return files
}

// servedFile names the repository's file that the checker itself served at a URL, or gives "".
func (l *layout) servedFile(address string) string {
	if abs, ok := l.config.FileOf(address); ok {
		return l.repo.fileAt(abs)
	}
	return ""
}

// ownURL parses an address, and gives nil for another site's. A development server may use a second port.
func (l *layout) ownURL(address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	entry, err := url.Parse(l.entry)
	if host := u.Hostname(); host == "localhost" || net.ParseIP(host).IsLoopback() || err == nil && host == entry.Hostname() {
		return u
	}
	return nil
}

// sourcePath is the path that a script's URL, or a source's name in a map, says its file has. A dependency has none.
func (l *layout) sourcePath(address string) string {
	scheme, name, found := strings.Cut(address, "://")
	switch {
	case !found:
		name = address
	case scheme == "http" || scheme == "https":
		u := l.ownURL(address)
		if u == nil {
			return ""
		}
		name = u.Path
	default:
		// Such as webpack://shop/./src/a.ts, webpack-internal:///(app-pages-browser)/./app/a.tsx or turbopack:///[project]/a.ts.
		name, _, _ = strings.Cut(name, "?")
		if unescaped, err := url.PathUnescape(name); err == nil {
			name = unescaped
		}
		for _, mark := range []string{"/./", "[project]/"} {
			if _, rest, ok := strings.Cut(name, mark); ok {
				name = rest
			}
		}
	}
	if containsAny(name, "node_modules/", "_next/static/", "/@vite/", "/@id/") {
		return ""
	}
	return strings.TrimPrefix(path.Clean("/"+strings.TrimPrefix(name, "/@fs/")), "/")
}

// scriptFiles lists the files that a script may have come from: one, unless copies cannot be told apart.
func (l *layout) scriptFiles(address string) []string {
	files, known := l.scripts[address]
	if !known {
		files = l.findScript(address)
		l.scripts[address] = files
	}
	return files
}

func (l *layout) findScript(address string) []string {
	if file := l.servedFile(address); file != "" {
		return []string{file}
	}
	name := l.sourcePath(address)
	if file := l.repo.fileAt("/" + name); file != "" {
		return []string{file}
	}
	// A server may mount the files under a prefix, and a map may name them from another machine's root.
	for ; name != ""; _, name, _ = strings.Cut(name, "/") {
		standing := func(file string) int { return 100*l.votes[baseOf(file, name)] + l.nearness(file) }
		files := slices.DeleteFunc(l.endingIn(name), func(file string) bool {
			return l.role(file) != ownCode || !strings.Contains(name, "/") && !within(file, l.project)
		})
		if len(files) > 0 {
			best := standing(slices.MaxFunc(files, func(a, b string) int { return standing(a) - standing(b) }))
			return slices.DeleteFunc(files, func(file string) bool { return standing(file) < best })
		}
	}
	return nil
}
