package locate

import (
	"context"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// router knows the pages that the sources declare. It has a layout of its own, so that its answers never depend on
// which pages have been loaded.
type router struct {
	mu     sync.Mutex
	layout *layout
	// handlers are the routes of files that answer with data, and declared those in a client router's tables.
	handlers, declared [][]string
	read               bool
}

// HasRoute reports whether a route or a file in the sources says that a URL, or a path, is a page.
func (l *Locator) HasRoute(ctx context.Context, address string) bool {
	u, err := url.Parse(address)
	if err != nil || l.wait(ctx) != nil {
		return false
	}
	r := &l.router
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.layout == nil {
		r.layout = newLayout(l.config, l.repo, "", nil)
		r.handlers = r.layout.handlerRoutes()
	}
	wanted := segments(routePath(u))
	if hashRouted := len(wanted) > 0 && strings.HasPrefix(strings.TrimPrefix(u.Fragment, "!"), "/"); !hashRouted {
		if r.hasFile(u) {
			return true
		}
		wanted = r.belowBase(u, wanted)
	}
	// A router takes the route that spells most of the address: /logout's handler wins over the page of /[slug].
	handled := bestMatch(r.handlers, wanted)
	for _, file := range r.layout.pageRoutes() {
		if isSpecific(file.route) && matchRoute(file.route, wanted) > handled {
			return true
		}
	}
	if !r.read {
		r.declared, err = r.layout.declaredRoutes(ctx)
		r.read = err == nil
	}
	return bestMatch(r.declared, wanted) > handled
}

// hasFile reports whether an HTML file is named after the address.
func (r *router) hasFile(u *url.URL) bool {
	wanted := strings.Trim(u.Path, "/")
	names := []string{wanted, wanted + ".html", path.Join(wanted, "index.html")}
	if abs, ok := r.layout.config.FileOf(u.String()); ok {
		return hasExtension(abs, ".html", ".htm")
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return hasExtension(name, ".html", ".htm") && r.layout.pageNamed(name) != ""
	})
}

// belowBase takes off the path under which the folder is served, which no route spells.
func (r *router) belowBase(u *url.URL, wanted []string) []string {
	config := r.layout.config
	for n := range wanted {
		base := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix("/"+path.Join(wanted[:n]...), "/") + "/"}
		if abs, ok := config.FileOf(base.String()); ok && filepath.Dir(abs) == config.Root {
			return wanted[n:]
		}
	}
	return wanted
}

// isSpecific is false for a route that takes every address, since it says nothing of any one.
func isSpecific(route []string) bool { return len(route) == 0 || !isRest(route[0]) }

// bestMatch is the most that any of some routes spells of an address, or -1.
func bestMatch(routes [][]string, address []string) int {
	best := -1
	for _, route := range routes {
		best = max(best, matchRoute(route, address))
	}
	return best
}

// handlerRoutes lists the routes of Next's route.ts and SvelteKit's +server.ts.
func (l *layout) handlerRoutes() (routes [][]string) {
	for _, file := range l.repo.under(l.project) {
		if name := stem(file); (name == "route" || name == "+server") && hasExtension(file, ".js", ".ts") {
			if route, ok := routeOf(file[len(l.project):], name); ok {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

// declaredRoutes lists the routes in the tables and <Route> elements of the project's client routers.
func (l *layout) declaredRoutes(ctx context.Context) ([][]string, error) {
	var mu sync.Mutex
	var routes []declaredRoute
	wanted := func(file string) bool {
		language := languageOf(file)
		return (language == script || language == markup) && l.role(file) == ownCode
	}
	err := l.readAll(ctx, l.repo.under(l.project), wanted, func(file string, raw []byte) {
		if !holdsAny(raw, "path:", "path=", `path":`, "route(") {
			return
		}
		if src := l.source(file, raw); src != nil {
			found := parse(src).routes()
			mu.Lock()
			defer mu.Unlock()
			routes = append(routes, found...)
		}
	})
	return joinTables(routes), err
}
