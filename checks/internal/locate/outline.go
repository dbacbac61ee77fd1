package locate

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// outline is what one file says of tools. It holds none of the file's text.
type outline struct {
	leads []lead
	// factories are its functions that name a tool after one of their parameters.
	factories []maker
	imports   []string
	// usesAPI is set when its code uses WebMCP or a library for it, and onServer when it cannot run in a browser.
	usesAPI, onServer, built bool
}

// mayDefine is a quick test, which most files fail.
func mayDefine(text []byte) bool {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
	}
	return has("Tool", "MCP", "Mcp", "modelContext", "inputSchema", "toolname", "mcp") ||
		has("description") && has("execute", "handler", "run")
}

func newOutline(src *source) *outline {
	x := parse(src)
	o := &outline{leads: x.leads(), factories: x.factories()}
	touchesAPI := false
	for i := range x.tokens {
		if module, ok := x.imported(i); ok {
			o.imports = append(o.imports, strings.Clone(module))
			o.usesAPI = o.usesAPI || containsAny(strings.ToLower(module), "webmcp", "web-mcp", "@mcp-b/")
			o.onServer = o.onServer || isServerModule(module)
		}
		touchesAPI = touchesAPI || x.is(i, "modelContext")
		o.onServer = o.onServer || x.is(i, "McpServer") && x.is(i-1, "new", ":") || x.is(i, "ListToolsRequestSchema")
	}
	o.usesAPI, o.onServer = o.usesAPI || touchesAPI, o.onServer && !touchesAPI
	for i := range o.leads {
		if l := &o.leads[i]; l.reference != nil {
			if l.name = x.constant(l.reference); l.name != "" {
				l.reference = nil
			}
		}
	}
	return o
}

// imported reads a token as the module in an import, an export or a call of require.
func (x *syntax) imported(i int) (module string, ok bool) {
	ok = x.kind(i) == literal && (x.is(i-1, "from", "import") || x.is(i-1, "(") && x.is(i-2, "import", "require"))
	return x.textOf(i), ok
}

// isServerModule reports whether a module is Node's own, or one for serving MCP.
func isServerModule(module string) bool {
	return strings.HasPrefix(module, "node:") || strings.HasPrefix(module, "@modelcontextprotocol/") && strings.Contains(module, "/server") ||
		slices.Contains([]string{"fs", "fs/promises", "http", "child_process", "express", "fastmcp", "mcp-handler", "agents/mcp"}, module)
}

// constant gives the tool's name that a variable, or a member of an object or enum, is set to once and for all.
func (x *syntax) constant(reference []string) (name string) {
	declared := -1
	for i := range x.tokens {
		if x.kind(i) != word || x.textOf(i) != reference[0] {
			continue
		}
		isParameter := x.is(i-1, "(", ",") && x.parameters(x.parent(i)) || x.is(i+1, "=") && x.is(i+2, ">")
		if isDeclared := x.is(i-1, "const", "enum"); isParameter || isDeclared && declared >= 0 {
			return ""
		} else if isDeclared {
			declared = i
		}
	}
	if declared < 0 {
		return ""
	}
	value := x.valueOf(declared)
	if x.is(declared-1, "enum") {
		value = declared + 1
	}
	for _, member := range reference[1:] {
		if x.is(value+2, "freeze") {
			value += 4
		}
		key := x.member(value, member)
		if key < 0 {
			return ""
		}
		value = x.valueOf(key)
	}
	if x.kind(value) != literal || x.is(value+1, "+", ".") || !toolName().MatchString(x.textOf(value)) {
		return ""
	}
	return strings.Clone(x.textOf(value))
}

// parameters reports whether a bracket holds those of a function.
func (x *syntax) parameters(open int) bool {
	if !x.is(open, "(") || x.is(open-1, "if", "for", "while", "switch", "catch") {
		return false
	}
	return x.isFunction(open) || x.is(x.last(open)+1, "{")
}

// factories finds functions such as (name, text) => register({ name, description: text, execute }).
func (x *syntax) factories() (found []maker) {
	for open := range x.tokens {
		if !x.parameters(open) {
			continue
		}
		name := open - 1
		for x.is(name, "async", "function", "=", ":") {
			name--
		}
		if x.kind(name) != word {
			continue
		}
		parameters := x.members(open)
		first, last := x.bodyOf(open)
		for i := first; i <= last && i < first+reach; i++ {
			t := x.traits(i)
			if t.name < 0 || t.confidence() != byShape || x.valueOf(t.name) != x.entryEnd(t.name) {
				continue
			}
			if n := slices.IndexFunc(parameters, func(p int) bool { return x.is(x.valueOf(t.name), x.textOf(p)) }); n >= 0 {
				found = append(found, maker{strings.Clone(x.textOf(name)), n})
			}
		}
	}
	return found
}

// bodyOf gives the first and last token of the function whose parameters a bracket holds.
func (x *syntax) bodyOf(open int) (first, last int) {
	const longestType = 16
	first = x.last(open) + 1
	for n := 0; n < longestType && (!x.is(first, "{") || x.is(first-1, ":", "<")); n++ {
		if x.is(first, "=") && x.is(first+1, ">") {
			first += 2
			break
		}
		first = x.last(first) + 1
	}
	if x.is(first, "{") {
		return first, x.last(first)
	}
	return first, x.entryEnd(first)
}

// resolveImport names the repository's file that a relative import, or one through the usual alias, leads to.
func (l *layout) resolveImport(from, module string) string {
	var bases []string
	switch alias, rest, _ := strings.Cut(module, "/"); alias {
	case ".", "..":
		bases = []string{path.Join(path.Dir(from), module)}
	case "@", "~", "$lib", "":
		root := l.packageOf(from)
		bases = []string{path.Join(root, "src", rest), path.Join(root, rest), path.Join(root, "app", rest),
			path.Join(root, "src/lib", rest), path.Join(l.home, rest)}
	}
	for _, base := range bases {
		// TypeScript imports tools.ts as tools.js.
		for _, stem := range []string{base, strings.TrimSuffix(base, ".js"), base + "/index"} {
			for _, extension := range []string{"", ".ts", ".tsx", ".js", ".jsx", ".mjs"} {
				if l.repo.has(stem + extension) {
					return stem + extension
				}
			}
		}
	}
	return ""
}
