package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// project is a package.json, as far as it says how to build and start a site.
type project struct {
	Scripts         struct{ Build, Dev, Start string }
	Dependencies    map[string]string
	DevDependencies map[string]string
	PackageManager  string
	DevEngines      struct{ PackageManager json.RawMessage }

	dir, workDir string
}

// framework holds a framework's defaults. One without an output folder needs its own server.
type framework struct {
	name, output string
	port         int
}

// frameworks is in order of precedence: most of them depend on Vite too.
var frameworks = []framework{
	{"next", "", 3000},
	{"nuxt", "", 3000},
	{"@sveltejs/kit", "", 5173},
	{"@react-router/dev", "", 5173},
	{"@remix-run/dev", "", 5173},
	{"astro", "dist", 4321},
	{"@angular/core", "dist/PROJECT/browser", 4200},
	{"react-scripts", "build", 3000},
	{"@vue/cli-service", "dist", 8080},
	{"parcel", "dist", 1234},
	{"vite", "dist", 5173},
}

func (p *project) framework() framework {
	for _, f := range frameworks {
		if p.Dependencies[f.name] != "" || p.DevDependencies[f.name] != "" {
			return f
		}
	}
	return framework{}
}

// manager returns the package manager, which a workspace names at its top.
func (p *project) manager() string {
	lockfiles := [][2]string{
		{"pnpm-lock.yaml", "pnpm"}, {"yarn.lock", "yarn"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"}, {"package-lock.json", "npm"},
		{"pnpm-workspace.yaml", "pnpm"}, {"bunfig.toml", "bun"},
	}
	var engine struct{ Name string }
	_ = json.Unmarshal(p.DevEngines.PackageManager, &engine) // A list of managers leaves the choice to the lock file.
	for _, lock := range lockfiles {
		if strings.HasPrefix(p.PackageManager, lock[1]+"@") || engine.Name == lock[1] {
			return lock[1]
		}
	}
	for dir := p.dir; ; dir = filepath.Dir(dir) {
		for _, lock := range lockfiles {
			if exists(dir, lock[0]) {
				return lock[1]
			}
		}
		if exists(dir, ".git") || dir == filepath.Dir(dir) {
			return "npm"
		}
	}
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// command installs the dependencies and runs a script, from the working directory.
func (p *project) command(script string) string {
	command := fmt.Sprintf("%s install && %[1]s run %s", p.manager(), script)
	if dir := relative(p.workDir, p.dir); dir != "." {
		if strings.Contains(dir, " ") {
			dir = strconv.Quote(dir)
		}
		command = "cd " + dir + " && " + command
	}
	return command
}

func (p *project) buildCommand() string { return p.command("build") }

// remedy gives the build step, the start lines, or both.
func (p *project) remedy() string {
	f := p.framework()
	var ways []string
	if p.Scripts.Build != "" && (f.name == "" || f.output != "") {
		output := "the folder that it writes"
		if f.output != "" {
			output = relative(p.workDir, filepath.Join(p.dir, f.output))
		}
		ways = append(ways, fmt.Sprintf("build it (%s) and check %s", p.buildCommand(), output))
	}
	name, script := "dev", p.Scripts.Dev
	if script == "" {
		name, script = "start", p.Scripts.Start
	}
	if script != "" {
		port := strconv.Itoa(cmp.Or(f.port, 3000))
		if match := regexp.MustCompile(`(?:--port[ =]|-p |\bPORT=)(\d+)`).FindStringSubmatch(script); match != nil {
			port = match[1]
		}
		ways = append(ways, fmt.Sprintf("add these lines to webmcp-check.yml, or to the action's inputs:\n"+
			"  start: %s\n  site: http://localhost:%s/", p.command(name), port))
	}
	if len(ways) == 0 {
		return "Check the folder that its build writes, or give --start and the URL of its server."
	}
	return "To check it, " + strings.Join(ways, ", or ")
}
