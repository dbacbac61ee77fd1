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
	// Serve is a shell command that serves URL from an installed checkout.
	Serve, URL string
}

// manifest is what matters of package.json.
type manifest struct {
	PackageManager  string            `json:"packageManager"`
	Scripts         map[string]string `json:"scripts"`
	Dependencies    map[string]string `json:"dependencies"`
	DevDependencies map[string]string `json:"devDependencies"`
}

func (m *manifest) uses(name string) bool { return m.Dependencies[name]+m.DevDependencies[name] != "" }

// Detect looks at the package.json, lock file and build config in dir.
func Detect(dir string) (Project, error) {
	var found Project
	data, err := os.ReadFile(filepath.Join(dir, "package.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	var m manifest
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		return found, fmt.Errorf("cannot read package.json: %w; correct the file", err)
	}
	found.findManager(dir, m.PackageManager)
	// run prefers the project's own script, which may do more than the framework's command.
	run := func(script, command string) string {
		if m.Scripts[script] != "" {
			return found.Manager + " run " + script
		}
		return map[string]string{"npm": "npx ", "pnpm": "pnpm exec ", "yarn": "yarn run ", "bun": "bunx "}[found.Manager] + command
	}
	switch {
	case m.uses("next"):
		found.Framework, found.Build = "Next.js", run("build", "next build")
		config := buildConfig(dir, "next")
		if found.Base = option(config, "basePath"); option(config, "output") == "export" {
			found.Output = cmp.Or(option(config, "distDir"), "out")
			break
		}
		found.Serve = found.Build + " && " + run("start", "next start")
		found.URL, found.Base = address(m.Scripts["start"], "3000")+found.Base, ""
	case m.uses("vite") && !m.uses("@sveltejs/kit") && !m.uses("@react-router/dev") && !m.uses("nuxt"):
		config := buildConfig(dir, "vite")
		found.Framework, found.Build, found.Output = "Vite", run("build", "vite build"), cmp.Or(option(config, "outDir"), "dist")
		if base := option(config, "base"); strings.HasPrefix(base, "/") && base != "/" {
			found.Base = base
		}
		found.Serve, found.URL = run("dev", "vite"), address(m.Scripts["dev"], "5173")+found.Base
	default:
		found.guess(&m)
	}
	return found, nil
}

// guess fills in what the scripts of an unknown framework suggest.
func (p *Project) guess(m *manifest) {
	port := "3000"
	if m.uses("vite") && !m.uses("nuxt") {
		port = "5173"
	}
	if m.Scripts["build"] != "" && !m.uses("vite") && !m.uses("nuxt") {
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

func (p *Project) findManager(dir, declared string) {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	name, _, pinned := strings.Cut(declared, "@")
	is := func(manager string, locks ...string) bool {
		return name == manager || (name == "" && slices.ContainsFunc(locks, has))
	}
	switch p.Pinned = pinned; {
	case is("pnpm", "pnpm-lock.yaml"):
		p.Manager, p.Install = "pnpm", "pnpm install"
	case is("yarn", "yarn.lock"):
		p.Manager, p.Install = "yarn", "yarn install"
	case is("bun", "bun.lock", "bun.lockb"):
		p.Manager, p.Install = "bun", "bun install"
	case has("package-lock.json"):
		p.Manager, p.Install = "npm", "npm ci"
	default:
		p.Manager, p.Install = "npm", "npm install"
	}
}

// buildConfig returns the text of a framework's config file, or "".
func buildConfig(dir, framework string) string {
	for _, extension := range []string{"ts", "js", "mjs", "mts", "cjs"} {
		if data, err := os.ReadFile(filepath.Join(dir, framework+".config."+extension)); err == nil {
			return string(data)
		}
	}
	return ""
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
