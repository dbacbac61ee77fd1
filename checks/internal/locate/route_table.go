package locate

import (
	"slices"
	"strings"
)

// routes lists those that a file declares for a client router, with dynamic segments written as a file's would be.
func (x *syntax) routes() (routes [][]string) {
	// open are the paths of the <Route> elements around the current token.
	var open []string
	add := func(full string) {
		if route := routePattern(full); isSpecific(route) && !strings.HasSuffix(full, "*") {
			routes = append(routes, route)
		}
	}
	for i := range x.tokens {
		switch {
		case x.is(i, "{") && x.isRoute(i):
			add(x.pathOf(i))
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
				add(full)
			}
			// The lexer drops the end tags of markup, where routes are therefore taken as flat.
			if !strings.HasSuffix(x.text[:x.tag(i).end], "/>") && languageOf(x.file) == script {
				open = append(open, full)
			}
		}
	}
	return routes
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
	if strings.HasPrefix(child, "/") {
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
