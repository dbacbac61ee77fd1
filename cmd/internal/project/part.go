package project

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// part is one package of a project.
type part struct {
	manifest
	// dir is where it is, and folder leads there from the project's folder.
	dir, folder string
	// site is how it would be built and served by itself.
	site Project
}

// newPart takes the package manager from the project.
func newPart(dir, folder string, m manifest, project Project) part {
	p := part{manifest: m, dir: dir, folder: folder}
	p.site = Project{Manager: project.Manager, Pinned: project.Pinned, Install: project.Install}
	p.site.recognise(dir, &m)
	if script := p.serverScript(); p.isServer() && script != "" && p.site.Framework != "Next.js" {
		if p.site.Framework == "" {
			p.site.Build = p.run("build")
		}
		// Where the server does not send the pages, the dev script is what starts both.
		if p.site.Framework == "" || p.servesFiles() {
			p.site.Serve, p.site.URL = p.run(script), p.serverAddress(script)
		}
		p.site.HasServer, p.site.Output, p.site.Base = true, "", ""
	}
	return p
}

func (p *part) usesAny(names ...string) bool { return slices.ContainsFunc(names, p.uses) }

// isSite reports whether the package has pages. A workspace's root often has Vite only for its tests.
func (p *part) isSite() bool {
	return p.usesAny("next", "nuxt", "astro", "react-scripts", "@sveltejs/kit", "@react-router/dev", "@angular/core") &&
		p.script("dev", "start") != "" ||
		p.uses("vite") && exists(p.dir, filepath.Join(option(buildConfig(p.dir, "vite"), "root"), "index.html"))
}

// isServer goes by dependencies alone: a server among devDependencies is a mock or a preview.
func (p *part) isServer() bool {
	servers := []string{"express", "fastify", "koa", "hono", "elysia", "@nestjs/core", "@hapi/hapi", "@adonisjs/core"}
	return slices.ContainsFunc(servers, func(name string) bool { return p.Dependencies[name] != "" })
}

// script returns the first of the names that is a script, or "".
func (p *part) script(names ...string) string {
	for _, name := range names {
		if p.Scripts[name] != "" {
			return name
		}
	}
	return ""
}

func (p *part) serverScript() string { return p.script("start", "dev") }

// run returns the command that runs a script in the package's folder, or "" when there is no such script.
func (p *part) run(script string) string {
	if p.Scripts[script] == "" {
		return ""
	}
	return p.site.Manager + " run " + script
}

// inFolder returns a command that runs in the folder, and leaves the shell where it was.
func inFolder(folder, command string) string {
	if command == "" || folder == "" || folder == "." {
		return command
	}
	if !regexp.MustCompile(`^[\w./@-]+$`).MatchString(folder) {
		folder = "'" + strings.ReplaceAll(folder, "'", `'\''`) + "'"
	}
	return "(cd " + folder + " && " + command + ")"
}

// source returns the code that a script runs, followed by that of the files where such code usually is.
func (p *part) source(script string, usual ...string) string {
	files := regexp.MustCompile(`[\w./-]+\.[cm]?[jt]s\b`).FindAllString(p.Scripts[script], -1)
	for _, name := range usual {
		for _, folder := range []string{".", "src", "lib", "server", "src/lib"} {
			files = append(files, folder+"/"+name+".js", folder+"/"+name+".ts", folder+"/"+name+".mjs")
		}
	}
	var code strings.Builder
	for _, file := range files {
		code.WriteString(readText(p.dir, file))
	}
	return code.String()
}

func (p *part) serverSource(script string) string {
	return p.source(script, "server", "index", "main", "app")
}

func (p *part) servesFiles() bool {
	return regexp.MustCompile(`(?i)express\.static|[/-]static['"]|serveStatic|sendFile|\bsirv\b`).
		MatchString(p.serverSource(p.serverScript()))
}

// port returns the port that a script's server listens on by default, as in `listen(process.env.PORT ?? 4000)`, or "".
func (p *part) port(script string) string {
	pattern := regexp.MustCompile(`(?:\bPORT\b[^\n;]{0,12}?(?:\?\?|\|\|)\s*['"]?|` +
		`listen\(\s*|\b(?:port|PORT)\s*[:=]\s*)(\d{4,5})\b`)
	if match := pattern.FindStringSubmatch(p.serverSource(script)); match != nil {
		return match[1]
	}
	return ""
}

func (p *part) serverAddress(script string) string {
	return address(p.Scripts[script], cmp.Or(p.port(script), "3000"))
}
