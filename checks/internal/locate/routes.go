package locate

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// routeOf gives the URL segments of a file under a framework's folder of routes. In pages/ and routes/ a file is
// named after its route; where a folder is (Next's app/, SvelteKit), leaves are the names that its file may have.
func routeOf(file string, leaves ...string) (route []string, ok bool) {
	if !containsAny(file, "app/", "pages/", "routes/") || !hasExtension(file, ".js", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".astro") {
		return nil, false
	}
	parts := segments(strings.TrimSuffix(file, path.Ext(file)))
	name, folders := parts[len(parts)-1], parts[:len(parts)-1]
	top := slices.IndexFunc(folders, func(f string) bool { return f == "pages" || f == "routes" })
	switch {
	case slices.Contains(leaves, name):
		if top < 0 {
			top = slices.Index(folders, "app")
		}
		route = folders[top+1:]
	case strings.HasPrefix(name, "+") || name == "_app" || name == "_document":
		return nil, false
	default:
		// Remix and TanStack write a route's slashes as dots.
		if route = slices.Clone(folders[top+1:]); strings.Contains(name, "[") {
			route = append(route, name)
		} else {
			route = append(route, strings.Split(name, ".")...)
		}
	}
	return slices.DeleteFunc(route, func(s string) bool {
		return s == "index" || strings.HasPrefix(s, "(") || strings.HasPrefix(s, "_") || strings.HasPrefix(s, "@")
	}), top >= 0
}

// matchRoute counts the segments of an address that a route spells out, or gives -1 when it does not lead there.
func matchRoute(route, address []string) (spelt int) {
	for i, part := range route {
		switch {
		case strings.Contains(part, "[...") || part == "$":
			if i < len(address) || strings.HasPrefix(part, "[[") {
				return spelt
			}
			return -1
		case i >= len(address):
			return -1
		case strings.EqualFold(part, address[i]):
			spelt += 2
		case !strings.HasPrefix(part, "[") && !strings.HasPrefix(part, "$"):
			return -1
		}
	}
	if len(route) != len(address) {
		return -1
	}
	return spelt + 1
}

type routeFile struct {
	file  string
	route []string
}

// pageFile finds the source of the page at a URL, or gives "".
func (l *layout) pageFile(address string) string {
	file, known := l.pages[address]
	if !known {
		file = l.findPage(address)
		l.pages[address] = file
	}
	return file
}

func (l *layout) findPage(address string) string {
	served, u := l.servedFile(address), l.ownURL(address)
	if served != "" && !slices.ContainsFunc(segments(served), isBuildFolder) || u == nil {
		return served
	}
	wanted := strings.Trim(u.Path, "/")
	bare := strings.TrimSuffix(strings.TrimSuffix(wanted, ".html"), "/index")
	if bare == "index" {
		bare = ""
	}
	if route, ok := strings.CutPrefix(strings.TrimPrefix(u.Fragment, "!"), "/"); ok {
		route, _, _ = strings.Cut(route, "?")
		bare = strings.Trim(route, "/")
	}
	return cmp.Or(l.routeFile(segments(bare)), l.pageNamed(wanted), l.pageNamed(wanted+".html"),
		l.pageNamed(path.Join(wanted, "index.html")), served, l.shell(u))
}

// shell is the HTML file that a single-page application answers every path with.
func (l *layout) shell(u *url.URL) string {
	if path.Ext(u.Path) != "" {
		return ""
	}
	return l.pageNamed("index.html")
}

// pageNamed finds the nearest of the project's own markup files whose path ends in name, under a usual folder for them.
func (l *layout) pageNamed(name string) string {
	if languageOf(name) != markup {
		return ""
	}
	return l.nearest(slices.DeleteFunc(l.endingIn(name), func(file string) bool {
		base := baseOf(file, name)
		usual := slices.Contains([]string{"src", "public", "static", "templates", "views", "www", "web", "site", "pages"}, path.Base(base))
		return l.role(file) != ownCode || !within(file, l.project) || slices.ContainsFunc(segments(base), isBuildFolder) ||
			!usual && base != l.project && base != l.home && !l.repo.has(path.Join(base, "package.json"))
	}))
}

// routeFile finds the one file of the project whose route leads most exactly to an address.
func (l *layout) routeFile(address []string) string {
	if l.routes == nil {
		l.routes = []routeFile{}
		for _, file := range l.repo.files {
			if !within(file, l.project) {
				continue
			}
			// Plain scripts in routes/ are a server's handlers, and Angular keeps components in app/pages/.
			route, ok := routeOf(file[len(l.project):], "page", "+page")
			if ok && l.role(file) == ownCode && (!hasExtension(file, ".js", ".ts") || stem(file) == "page" ||
				strings.Contains(file, "pages/") && !strings.Contains(file, "app/pages/")) {
				l.routes = append(l.routes, routeFile{file, route})
			}
		}
	}
	best, found := 0, []string(nil)
	for _, r := range l.routes {
		if spelt := matchRoute(r.route, address); spelt > best {
			best, found = spelt, []string{r.file}
		} else if spelt == best {
			found = append(found, r.file)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// fallback is the place of whatever has no better one.
func (l *layout) fallback() record.Place {
	choices := []func() string{
		func() string { return l.repo.fileAt(l.config.ConfigFile) },
		func() string { return path.Join(l.project, "package.json") },
		func() string { return l.pageFile(l.site.URL) },
		func() string { return "package.json" },
		func() string { return "README.md" },
	}
	for _, choose := range choices {
		if src := l.open(choose()); src != nil {
			return src.wholeLine(1)
		}
	}
	// Failing those, any text file will do, the nearest to the site first.
	for _, folder := range []string{l.home, l.project, ""} {
		for _, file := range l.repo.files {
			if within(file, folder) && (languageOf(file) != unsearched || folder == "" && hasExtension(file, ".md", ".txt", ".mod", ".gitignore", "")) {
				if src := l.open(file); src != nil {
					return src.wholeLine(1)
				}
			}
		}
	}
	return newSource(noFile, noFile, nil).wholeLine(1)
}

// noFile stands in when the repository has no text file at all, since SARIF needs a relative path for every result.
const noFile = "webmcp-check.yml"
