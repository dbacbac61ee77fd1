// Package project recognises how a repository's site is installed, built and served, and writes its first workflow and config.
package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Project says how to get from a checkout to a site. A static site has the zero value.
type Project struct {
	// Framework is "Vite" or "Next.js", or empty for any other.
	Framework string
	// Manager is npm, pnpm, yarn or bun. Pinned is set when package.json names its version.
	Manager string
	Pinned  bool
	// Install and Build are shell commands.
	Install, Build string
	// Output is the folder that Build is expected to fill, and Base the path under which it must be served.
	// Output is empty for a site that needs its own server.
	Output, Base string
	// Bundled is set when its sources cannot be served as they are, going by its dependencies.
	Bundled bool
	// Serve is a shell command that serves URL.
	Serve, URL string
	// HasServer is set when it has a server of its own, without which its pages are not the whole site.
	HasServer bool
	// Parts are the folders of the packages that make up the site, when it is a workspace.
	Parts []string
	Store Store
}

// manifest is what matters of package.json.
type manifest struct {
	PackageManager  string            `json:"packageManager"`
	Workspaces      json.RawMessage   `json:"workspaces"`
	Scripts         map[string]string `json:"scripts"`
	Dependencies    map[string]string `json:"dependencies"`
	DevDependencies map[string]string `json:"devDependencies"`
	DevEngines      struct {
		PackageManager json.RawMessage `json:"packageManager"`
	} `json:"devEngines"`
}

func (m *manifest) uses(name string) bool { return m.Dependencies[name]+m.DevDependencies[name] != "" }

func readManifest(dir string) (manifest, error) {
	var m manifest
	data, err := os.ReadFile(filepath.Join(dir, "package.json"))
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

// Detect looks at the package.json, lock file and build config in dir, and at those of its workspace's packages.
func Detect(dir string) (Project, error) {
	var found Project
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	if err != nil {
		return found, fmt.Errorf("cannot read package.json: %w; correct the file", err)
	}
	found.findManager(dir)
	root := newPart(dir, ".", m, found)
	found = root.site
	parts := []part{root}
	if !root.isSite() {
		members := workspaceParts(dir, &m, found)
		if parts, err = found.join(root, members); err != nil {
			return found, err
		}
	}
	if found.Output == "" {
		found.Store = findStore(parts)
	}
	return found, nil
}

// recognise fills in how one package is built and served.
func (p *Project) recognise(dir string, m *manifest) {
	p.Bundled = m.uses("vite") || m.uses("nuxt")
	switch {
	case m.uses("next"):
		p.Framework, p.Build = "Next.js", m.command(p.Manager, "build", "next build")
		config := buildConfig(dir, "next")
		if base := option(config, "basePath"); option(config, "output") == "export" {
			p.Output, p.Base = cmp.Or(option(config, "distDir"), "out"), base
		} else {
			p.Serve, p.URL = m.command(p.Manager, "start", "next start"), address(m.Scripts["start"], "3000")+base
		}
	case m.uses("vite") && !slices.ContainsFunc([]string{"@sveltejs/kit", "@react-router/dev", "nuxt"}, m.uses):
		config := buildConfig(dir, "vite")
		p.Framework, p.Build = "Vite", m.command(p.Manager, "build", "vite build")
		p.Output = filepath.Join(option(config, "root"), cmp.Or(option(config, "outDir"), "dist"))
		if base := option(config, "base"); strings.HasPrefix(base, "/") && base != "/" {
			p.Base = base
		}
		p.Serve, p.URL = m.command(p.Manager, "dev", "vite"), address(m.Scripts["dev"], "5173")+p.Base
	default:
		p.guess(m)
	}
}

// command prefers the project's own script, which may do more than the framework's command.
func (m *manifest) command(manager, script, fallback string) string {
	if m.Scripts[script] != "" {
		return manager + " run " + script
	}
	return map[string]string{"npm": "npx ", "pnpm": "pnpm exec ", "yarn": "yarn run ", "bun": "bunx "}[manager] + fallback
}

// guess fills in what the scripts of another framework suggest. One that is built on Vite renders on a server.
func (p *Project) guess(m *manifest) {
	port := "3000"
	if m.uses("vite") && !m.uses("nuxt") {
		port = "5173"
	}
	if m.Scripts["build"] != "" && !p.Bundled {
		p.Build, p.Output = p.Manager+" run build", "dist"
		if m.uses("react-scripts") {
			p.Output = "build"
		}
	}
	for _, script := range []string{"start", "dev"} {
		if m.Scripts[script] != "" {
			p.Serve, p.URL = p.Manager+" run "+script, address(m.Scripts[script], port)
		}
	}
}

// upToRoot returns dir and its parents up to the root of its git repository, or only dir when it is in none.
func upToRoot(dir string) []string {
	folders := []string{filepath.Clean(dir)}
	for last := folders[0]; !exists(last, ".git"); folders = append(folders, last) {
		if absolute, err := filepath.Abs(last); err != nil || absolute == filepath.Dir(absolute) {
			return folders[:1]
		}
		last = filepath.Join(last, "..")
	}
	return folders
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// buildConfig returns the text of a framework's config file, or "".
func buildConfig(dir, framework string) string {
	for _, extension := range []string{"ts", "js", "mjs", "mts", "cjs"} {
		if text := readText(dir, framework+".config."+extension); text != "" {
			return text
		}
	}
	return ""
}

// readText returns "" for a file that cannot be read.
func readText(dir, name string) string {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	return string(data)
}

// option returns the value of a key that a config sets to a plain string, outside a // comment.
func option(config, key string) string {
	code := regexp.MustCompile(`(?m)(^|\s)//.*`).ReplaceAllString(config, "")
	if match := regexp.MustCompile(`\b` + key + `['"]?\s*:\s*['"]([\w./@-]+)['"]`).FindStringSubmatch(code); match != nil {
		return match[1]
	}
	return ""
}

// address returns the URL that a script serves, going by the port that it names.
func address(script, port string) string {
	if match := regexp.MustCompile(`(?:--port[ =]|-p |PORT=)(\d+)`).FindStringSubmatch(script); match != nil {
		port = match[1]
	}
	return "http://localhost:" + port
}
