package project

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// engine is an entry of devEngines in package.json.
type engine struct{ Name, Version string }

// declaredManager returns the package manager that package.json names, and whether corepack can get its version.
func (m *manifest) declaredManager() (name string, pinned bool) {
	if m.PackageManager != "" {
		name, _, pinned = strings.Cut(m.PackageManager, "@")
		return name, pinned
	}
	var one engine
	if json.Unmarshal(m.DevEngines.PackageManager, &one) == nil {
		return one.Name, one.Version != ""
	}
	var several []engine
	if json.Unmarshal(m.DevEngines.PackageManager, &several) == nil && len(several) > 0 {
		return several[0].Name, false
	}
	return "", false
}

// managerFiles are the files that tell a package manager. Lock files come first, and the rest is there before an install.
var managerFiles = []struct{ name, manager string }{
	{"pnpm-lock.yaml", "pnpm"}, {"yarn.lock", "yarn"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"}, {"package-lock.json", "npm"},
	{"pnpm-workspace.yaml", "pnpm"}, {"bunfig.toml", "bun"}, {".yarnrc.yml", "yarn"},
}

// findManager goes by the nearest package.json or file that names one: a monorepo keeps both at its root.
func (p *Project) findManager(dir string) {
	p.Manager, p.Install = "npm", "npm install"
	for _, folder := range upToRoot(dir) {
		m, _ := readManifest(folder)
		name, pinned := m.declaredManager()
		for _, file := range managerFiles {
			if name == "" && exists(folder, file.name) {
				name = file.manager
			}
		}
		if slices.Contains([]string{"pnpm", "yarn", "bun"}, name) {
			p.Manager, p.Install, p.Pinned = name, name+" install", pinned
			return
		}
		if name == "npm" {
			break
		}
	}
	if exists(dir, "package-lock.json") {
		p.Install = "npm ci"
	}
}

// ownCommand returns how the user runs this program. From the npm package it is not on the PATH, and npx refuses to run
// in a project whose devEngines name another manager.
func (p *Project) ownCommand() string {
	program, _ := os.Executable()
	switch {
	case !strings.Contains(program, "/node_modules/"):
		return "webmcp-check"
	case p.Manager == "pnpm":
		return "pnpm dlx webmcp-check"
	case p.Manager == "bun":
		return "bunx webmcp-check"
	}
	return "npx webmcp-check"
}
