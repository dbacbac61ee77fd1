package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// Unbuilt returns, when the folder holds a project's sources and not its build, sentences that say so and give the
// build step or the start lines to add; and for a build made for another base, that base. Otherwise it is empty.
func (s *Site) Unbuilt() string {
	if s.folder == nil {
		return ""
	}
	page, _ := s.FileOf(s.URL.String())
	if base := s.builtFor(page); base != "" {
		return fmt.Sprintf("The entry page loads its scripts from %s, but the folder is served at %s. Give --base %[1]s", base, s.Base)
	}
	return s.folder.unbuilt(page)
}

// builtFor returns the base under which a script that the page cannot load would be found, if there is one.
func (s *Site) builtFor(page string) string {
	source, _ := os.ReadFile(page) // Without a page there are no scripts.
	document, err := html.Parse(bytes.NewReader(source))
	if err != nil {
		return ""
	}
	for node := range document.Descendants() {
		src := attribute(node, "src")
		if _, served := s.FileOf(src); served || node.Data != "script" || !plainPath().MatchString(src) {
			continue
		}
		for end := 1; end <= len(src); end++ {
			if src[end-1] != '/' {
				continue
			}
			if _, served := s.FileOf(s.Base + src[end:]); served {
				return src[:end]
			}
		}
	}
	return ""
}

// plainPath matches a path from the root that is safe to repeat in a message.
var plainPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:/[\w.~@-]{1,100}){1,8}$`) })

// unbuilt judges the folder and the entry page, whose path may be empty.
func (f *folder) unbuilt(page string) string {
	root := f.disk.path
	source, _ := os.ReadFile(page) // Without a page, the folder alone decides.
	sign := needsBuild(source, func(src string) string {
		if strings.HasPrefix(src, "/") {
			return filepath.Join(root, path.Clean(src))
		}
		return filepath.Join(filepath.Dir(page), src)
	})

	p := readProject(root, f.dir)
	if p == nil && (sign != "" || slices.Contains([]string{"public", "static", "src", "app"}, filepath.Base(root))) {
		// Hugo, Gatsby and plain servers publish public/ as it is; only some frameworks take it as an input.
		if p = readProject(filepath.Dir(root), f.dir); p != nil && sign == "" && p.framework().name == "" {
			p = nil
		}
	}
	switch {
	case sign != "" && p == nil:
		return fmt.Sprintf("The entry page is not built: %s. Build the project and check the folder that the build writes, "+
			"or give --start and the URL of its development server.", sign)
	case sign != "":
		return fmt.Sprintf("The entry page is not built: %s. %s", sign, p.remedy())
	case p != nil && (p.Scripts.Build != "" || p.framework().name != ""):
		return "This looks like a project's sources, not its build. " + p.remedy()
	}
	return ""
}

// needsBuild says what in a page a browser cannot run as it stands. FileOf gives the path of a script's src.
func needsBuild(page []byte, fileOf func(src string) string) string {
	if bytes.Contains(page, []byte("%PUBLIC_URL%")) || bytes.Contains(page, []byte("%sveltekit.")) {
		return "it is a template"
	}
	document, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return ""
	}
	mapped := false
	for node := range document.Descendants() {
		if node.Type != html.ElementNode || node.Data != "script" {
			continue
		}
		kind := strings.ToLower(attribute(node, "type"))
		mapped = mapped || strings.HasPrefix(kind, "importmap")
		src, _, _ := strings.Cut(attribute(node, "src"), "?")
		if kind != "" && kind != "module" || strings.Contains(src, "//") {
			continue
		}
		if extension := path.Ext(src); slices.Contains([]string{".ts", ".mts", ".tsx", ".jsx", ".vue", ".svelte"}, extension) {
			return "it loads a " + extension + " file"
		}
		if kind != "module" || mapped {
			continue
		}
		var code string
		if src != "" {
			dir, name := filepath.Split(fileOf(src))
			code, _ = readText(os.DirFS(dir), name) // A script that is missing or huge is no sign of sources.
		} else if node.FirstChild != nil {
			code = node.FirstChild.Data
		}
		if bundlerImport().MatchString(code) {
			return "it has an import that only a bundler resolves"
		}
	}
	return ""
}

// bundlerImport finds an import of a package by name, or of a file that is not JavaScript.
var bundlerImport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\s*import\s*(?:[\w$*{},\s]+from\s*)?["'](?:[@\w][^"':\n]*|[^"'\n]+\.(?:tsx?|jsx|vue|svelte))["']`)
})

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// readProject returns the Node project in dir, or nil. Messages name paths from workDir.
func readProject(dir, workDir string) *project {
	text, err := readText(os.DirFS(dir), "package.json")
	p := &project{dir: dir, workDir: workDir}
	if err != nil || json.Unmarshal([]byte(text), p) != nil {
		return nil
	}
	return p
}
