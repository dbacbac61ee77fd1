package locate

import (
	"path"
	"slices"
	"strings"
)

// declaredRoute is one in a client router's table, with dynamic segments written as a file's would be.
type declaredRoute struct {
	route []string
	// A mount hands the rest of the address to another table, whose routes are relative.
	mount, relative bool
}

// routes lists those that a file declares for a client router.
func (x *syntax) routes() (routes []declaredRoute) {
	add := func(full string, mount bool) {
		bare := strings.TrimSuffix(full, "/*")
		if route := routePattern(bare); isSpecific(route) && !strings.HasSuffix(bare, "**") {
			routes = append(routes, declaredRoute{route, mount || bare != full, !strings.HasPrefix(full, "/")})
		}
	}
	// open are the paths of the <Route> elements around the current token.
	var open []string
	for i := range x.tokens {
		switch {
		case x.is(i, "{") && x.isRoute(i):
			add(x.pathOf(i), x.member(i, "loadChildren") >= 0)
		case x.isRouteCall(i):
			add("/"+x.pathOfCall(i), false)
		case x.is(i, "<") && x.is(i+1, "/") && x.is(i+2, "Route") && len(open) > 0:
			open = open[:len(open)-1]
		case x.is(i, "<") && x.is(i+1, "Route"):
			full, value := "", x.attribute(i, "path")
			if len(open) > 0 {
				full = open[len(open)-1]
			}
			if x.is(value, "{") {
				value++
			}
			if x.kind(value) == literal {
				full = joinPath(full, x.textOf(value))
				add(full, false)
			}
			// The lexer drops the end tags of markup, where routes are therefore taken as flat.
			if !strings.HasSuffix(x.text[:x.tag(i).end], "/>") && languageOf(x.file) == script {
				open = append(open, full)
			}
		}
	}
	return routes
}

// joinTables gives the whole routes of a project. Which table a mount loads is not followed: any relative one may be.
func joinTables(declared []declaredRoute) (routes [][]string) {
	const maxJoined = 100_000
	for _, d := range declared {
		// By itself, the :id of a mounted table would make a page of every address.
		if !d.relative || len(d.route) == 0 || !strings.HasPrefix(d.route[0], "[") {
			routes = append(routes, d.route)
		}
	}
	mounts := slices.DeleteFunc(slices.Clone(declared), func(d declaredRoute) bool { return !d.mount })
	if len(mounts)*len(declared) > maxJoined {
		return routes
	}
	for _, mount := range mounts {
		for _, d := range declared {
			if d.relative && len(mount.route) > 0 {
				routes = append(routes, slices.Concat(mount.route, d.route))
			}
		}
	}
	return routes
}

// isRouteCall reports whether a bracket holds the arguments of React Router's route('orders/:id', './order.tsx').
func (x *syntax) isRouteCall(open int) bool {
	return x.callee(open) == "route" && x.kind(open+1) == literal && x.kind(open+3) == literal &&
		hasExtension(x.textOf(open+3), ".tsx", ".jsx")
}

// pathOfCall joins the paths of the calls of route and prefix around a bracket, and its own.
func (x *syntax) pathOfCall(open int) (full string) {
	for ; open >= 0; open = x.parent(open) {
		if callee := x.callee(open); (callee == "route" || callee == "prefix") && x.kind(open+1) == literal {
			full = path.Join(x.textOf(open+1), full)
		}
	}
	return full
}

// isRoute reports whether an object has a literal path and something to show there. A server's route has a method or
// a handler instead, and a menu's entry a label.
func (x *syntax) isRoute(open int) bool {
	key := x.member(open, "path")
	if key < 0 || x.kind(x.valueOf(key)) != literal || x.member(open, "method", "handler") >= 0 {
		return false
	}
	return x.member(open, "component", "components", "Component", "element", "lazy", "loadComponent", "loadChildren",
		"children", "view", "render", "page", "getParentRoute") >= 0
}

// pathOf joins a route's path to those of the routes whose child it is.
func (x *syntax) pathOf(open int) string {
	own := ""
	if key := x.member(open, "path"); key >= 0 && x.kind(x.valueOf(key)) == literal {
		own = x.textOf(x.valueOf(key))
	}
	if list := x.parent(open); x.is(list, "[") && x.is(list-2, "children", "routes") && x.is(x.parent(list), "{") {
		return joinPath(x.pathOf(x.parent(list)), own)
	}
	return own
}

func joinPath(parent, child string) string {
	if strings.HasPrefix(child, "/") || parent == "" {
		return child
	}
	return strings.TrimSuffix(parent, "*") + "/" + child
}

// routePattern turns /orders/:id/:tab? into orders, [id], [[tab]].
func routePattern(text string) []string {
	route := slices.DeleteFunc(strings.Split(strings.Clone(text), "/"), func(part string) bool { return part == "" })
	for i, part := range route {
		switch {
		case strings.Contains(part, "*"), strings.HasPrefix(part, ":") && strings.HasSuffix(part, "+"):
			route[i] = "[...rest]"
		case strings.HasPrefix(part, ":") && strings.HasSuffix(part, "?"):
			route[i] = "[[optional]]"
		case strings.HasPrefix(part, ":"):
			route[i] = "[any]"
		}
	}
	return route
}
