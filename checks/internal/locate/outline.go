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
	return holdsAny(text, "Tool", "MCP", "Mcp", "modelContext", "inputSchema", "toolname", "mcp") ||
		holdsAny(text, "description") && holdsAny(text, "execute", "handler", "run")
}

func holdsAny(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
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
	switch module {
	case "fs", "fs/promises", "http", "child_process", "express", "fastmcp", "mcp-handler", "agents/mcp":
		return true
	}
	fromSDK := strings.HasPrefix(module, "@modelcontextprotocol/")
	return strings.HasPrefix(module, "node:") || fromSDK && strings.Contains(module, "/server")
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
