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
	if !containsAny(file, "app/", "pages/", "routes/") ||
		!hasExtension(file, ".js", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".astro", ".md", ".mdx") {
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
		// Remix also takes a folder with such a name, and a route.tsx in it.
		if name == "route" && len(route) == 2 {
			route = strings.Split(route[0], ".")
		}
		for i := range route {
			route[i] = strings.TrimSuffix(route[i], "_")
		}
	}
	return slices.DeleteFunc(route, func(s string) bool {
		return s == "index" || strings.HasPrefix(s, "(") || strings.HasPrefix(s, "_") || strings.HasPrefix(s, "@")
	}), top >= 0
}

// matchRoute counts the segments of an address that a route spells out, or gives -1 when it does not lead there.
func matchRoute(route, address []string) int {
	if len(route) == 0 {
		if len(address) > 0 {
			return -1
		}
		return 1
	}
	part, optional := route[0], strings.HasPrefix(route[0], "[[")
	switch {
	case isRest(part) && (optional || len(address) > 0):
		return 0
	case len(address) == 0 && !optional:
		return -1
	case optional && len(address) < len(route):
		return matchRoute(route[1:], address)
	}
	spelt := matchRoute(route[1:], address[1:])
	switch {
	case spelt < 0, strings.HasPrefix(part, "["), strings.HasPrefix(part, "$"):
		return spelt
	case strings.EqualFold(part, address[0]):
		return spelt + 2
	}
	return -1
}

// isRest reports whether a route's segment takes all that is left of an address.
func isRest(part string) bool { return strings.Contains(part, "[...") || part == "$" }

// routePath is what a router sees of an address: its path or, for a hash router, its fragment.
func routePath(u *url.URL) string {
	if route, ok := strings.CutPrefix(strings.TrimPrefix(u.Fragment, "!"), "/"); ok {
		route, _, _ = strings.Cut(route, "?")
		return strings.Trim(route, "/")
	}
	bare := strings.TrimSuffix(strings.TrimSuffix(strings.Trim(u.Path, "/"), ".html"), "/index")
	if bare == "index" {
		return ""
	}
	return bare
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
	return cmp.Or(l.routeFile(segments(routePath(u))), l.pageNamed(wanted), l.pageNamed(wanted+".html"),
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
		usual := isPublicFolder(path.Base(base))
		return l.role(file) != ownCode || !within(file, l.project) || slices.ContainsFunc(segments(base), isBuildFolder) ||
			!usual && base != l.project && base != l.home && !l.repo.has(path.Join(base, "package.json"))
	}))
}

// pageRoutes lists the project's files that a file-based router makes pages of.
func (l *layout) pageRoutes() []routeFile {
	if l.routes == nil {
		l.routes = []routeFile{}
		for _, file := range l.repo.under(l.project) {
			route, ok := routeOf(file[len(l.project):], "page", "+page")
			if ok && l.role(file) == ownCode && l.isPageFile(file, route) {
				l.routes = append(l.routes, routeFile{file, route})
			}
		}
	}
	return l.routes
}

// isPageFile tells a page from the other files in a folder of routes.
func (l *layout) isPageFile(file string, route []string) bool {
	switch name := stem(file); {
	case name == "page" || name == "+page":
		return true
	case len(route) > 0 && route[0] == "api":
		return false
	case hasExtension(file, ".js", ".ts"):
		// Plain scripts in routes/ are a server's handlers, Angular keeps components in app/pages/, and in Astro
		// a script among the pages is an endpoint.
		if !strings.Contains(file, "pages/") || strings.Contains(file, "app/pages/") {
			return false
		}
	case hasExtension(file, ".svelte"):
		return !strings.Contains(file, "routes/")
	case !strings.Contains(file, "routes/") || !hasExtension(file, ".jsx", ".tsx"):
		return true
	}
	// Remix's resource routes have a loader and nothing to show.
	src := l.open(file)
	return src != nil && !isHandler(src.text)
}

func isHandler(text string) bool {
	return !strings.Contains(text, "export default") && !strings.Contains(text, "component:") &&
		containsAny(text, " loader", " action", " GET", " POST", "module.exports")
}

// routeFile finds the one file of the project whose route leads most exactly to an address.
func (l *layout) routeFile(address []string) string {
	best, found := 0, []string(nil)
	for _, r := range l.pageRoutes() {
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
		func() string { return l.pageFile(l.entry) },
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
