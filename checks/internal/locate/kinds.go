package locate

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// language says how a file is split into tokens.
type language uint8

const (
	unsearched language = iota
	script
	markup
	// manifest is data that may list tools, and server is a program that may send them to the page.
	manifest
	server
)

func languageOf(file string) language {
	switch strings.ToLower(path.Ext(file)) {
	case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".gjs", ".gts":
		return script
	case ".html", ".htm", ".xhtml", ".vue", ".svelte", ".astro", ".marko", ".riot", ".ejs", ".erb", ".hbs", ".handlebars",
		".mustache", ".njk", ".liquid", ".twig", ".jinja", ".jinja2", ".j2", ".tmpl", ".tpl", ".gohtml", ".templ", ".php",
		".phtml", ".cshtml", ".razor", ".aspx", ".jsp", ".ftl", ".heex", ".eex":
		return markup
	case ".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml":
		return manifest
	case ".py", ".rb", ".go", ".rs", ".java", ".kt", ".cs", ".ex", ".dart", ".pug", ".haml", ".slim":
		return server
	}
	return unsearched
}

// hashComments reports whether # starts a comment in the file.
func hashComments(file string) bool {
	return hasExtension(file, ".yaml", ".yml", ".toml", ".py", ".rb", ".ex", ".php", ".phtml")
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// isCompiled reports whether browsers get the script only through a compiler.
func isCompiled(file string) bool { return hasExtension(file, ".ts", ".mts", ".tsx", ".jsx") }

// stem is a file's name less its folder and extensions.
func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// role is what a file is for. A higher one is further from being the site's source.
type role uint8

const (
	ownCode role = iota
	// sample is in a folder of documents or examples.
	sample
	test
	dependency
)

// roleOf judges a file by its name and by those of its folders that it does not share with the site.
func roleOf(folders []string, name string) role {
	found, inApp := ownCode, false
	for _, folder := range folders {
		switch strings.ToLower(folder) {
		case "node_modules", "bower_components", "jspm_packages", "web_modules", "site-packages", ".yarn", ".pnpm", ".venv":
			return dependency
		case "vendor", "vendors", "third_party", "third-party":
			// Among an application's routes and components, a vendor is a seller.
			if !inApp {
				return dependency
			}
		case "test", "tests", "__tests__", "__mocks__", "__fixtures__", "spec", "specs", "e2e", "cypress", "playwright",
			"fixtures", "testdata", "evals", "coverage", ".storybook", ".github":
			found = test
		case "docs", "doc", "documentation", "examples", "example", "samples", "snippets":
			if !inApp {
				found = max(found, sample)
			}
		case "src", "app", "pages", "routes", "components":
			inApp = true
		}
	}
	name = strings.ToLower(name)
	for _, mark := range []string{".test.", ".spec.", "-spec.", "_spec.", "_test.", "-test.", ".cy.", ".e2e.", ".stories.", ".d.ts"} {
		if strings.Contains(name, mark) {
			return test
		}
	}
	switch {
	case strings.HasPrefix(name, "test_"), strings.HasPrefix(name, "test-"), stem(name) == "test", stem(name) == "tests":
		return test
	case strings.Contains(name, "-lock."), strings.HasPrefix(name, "webmcp-check."), name == "exemplos.json":
		return dependency
	}
	return found
}

func isBuildFolder(name string) bool {
	switch name {
	case "dist", "build", "out", "_site", "_next", ".next", ".nuxt", ".output", ".svelte-kit", "generated", "__generated__":
		return true
	}
	return false
}

var builtName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[.-]min|bundle|\.chunk|\.gen|\.generated|[.-][0-9a-f]{8,}|assets/[^/]+-[\w-]{0,7}[A-Z0-9][\w-]{0,7})\.[cm]?[jt]s$`)
})

// bundleStart matches esbuild's opening, whose comment names the first file.
var bundleStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(\(\) => \{\n  // \S+\.\w+\n`) })

// isBuilt reports whether a tool made the file out of others.
func isBuilt(src *source) bool {
	if slices.ContainsFunc(segments(path.Dir(src.file)), isBuildFolder) {
		return true
	}
	if languageOf(src.file) != script {
		return false
	}
	const minifiedLine, header = 400, 300
	head := src.text[:min(header, len(src.text))]
	return len(src.text)/len(src.starts) > minifiedLine || builtName().MatchString(src.file) || bundleStart().MatchString(head) ||
		containsAny(head, "@generated", "DO NOT EDIT", "(() => {\n  var __") ||
		containsAny(src.text, "\n//# sourceMappingURL=", "__webpack_require__", "var __defProp =")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
