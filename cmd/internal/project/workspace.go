package project

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// workspacePatterns reads npm's and Bun's list, Yarn's object with a list, and pnpm's file.
func workspacePatterns(dir string, m *manifest) []string {
	var listed struct{ Packages []string }
	if json.Unmarshal(m.Workspaces, &listed.Packages) != nil && json.Unmarshal(m.Workspaces, &listed) != nil {
		// A file that cannot be read lists nothing, and pnpm will say why.
		_ = yaml.Unmarshal([]byte(readText(dir, "pnpm-workspace.yaml")), &listed)
	}
	return listed.Packages
}

// workspaceParts returns the packages of the workspace whose root is dir.
func workspaceParts(dir string, m *manifest, project Project) []part {
	var folders []string
	for _, pattern := range workspacePatterns(dir, m) {
		pattern, excluded := strings.CutPrefix(pattern, "!")
		matches, _ := filepath.Glob(filepath.Join(dir, pattern))
		folders = slices.DeleteFunc(folders, func(folder string) bool { return slices.Contains(matches, folder) })
		if !excluded {
			folders = append(folders, matches...)
		}
	}
	var parts []part
	for _, path := range folders {
		folder, _ := filepath.Rel(dir, path)
		if member, err := readManifest(path); err == nil && folder != "." {
			parts = append(parts, newPart(path, folder, member, project))
		}
	}
	return parts
}

// join makes one site of a workspace's pages and its server. It returns the packages that may hold its data.
func (p *Project) join(root part, members []part) ([]part, error) {
	var pages, servers, others []part
	for _, member := range members {
		switch {
		case member.isSite():
			pages = append(pages, member)
		case member.isServer():
			servers = append(servers, member)
		default:
			others = append(others, member)
		}
	}
	if len(pages) > 1 {
		return nil, fmt.Errorf("this workspace has several sites (%s); run init in the folder of one",
			strings.Join(foldersOf(pages), ", "))
	}
	used := slices.Concat(servers, pages)
	if len(used) == 0 {
		return []part{root}, nil
	}

	var builds []string
	for _, member := range used {
		builds = append(builds, inFolder(member.folder, member.site.Build))
	}
	if len(servers) > 0 || root.isServer() {
		p.Framework, p.Output, p.Base, p.HasServer = "", "", "", true
		p.Serve, p.URL = serveTogether(root, servers, pages)
	} else {
		*p = pages[0].site
		p.Serve = inFolder(pages[0].folder, p.Serve)
		if p.Output != "" {
			p.Output = filepath.Join(pages[0].folder, p.Output)
		}
	}
	// The root's script also builds the packages that these depend on.
	p.Build, p.Parts = cmp.Or(root.run("build"), chain(builds...)), foldersOf(used)
	return slices.Concat([]part{root}, used, others), nil
}

// serveTogether prefers the root's scripts, and else starts each package by itself.
func serveTogether(root part, servers, pages []part) (command, url string) {
	server := root
	if len(servers) > 0 {
		server = servers[0]
	}
	var commands []string
	for _, each := range servers {
		if script := each.serverScript(); script != "" {
			commands = append(commands, inFolder(each.folder, each.run(script)))
		}
	}
	script := "start"
	url = address(root.Scripts[script]+" "+server.Scripts[server.serverScript()],
		cmp.Or(server.port(server.serverScript()), root.port(script), "3000"))
	if len(pages) > 0 && (pages[0].site.Output == "" || !server.servesFiles()) {
		commands, url = append(commands, inFolder(pages[0].folder, pages[0].site.Serve)), pages[0].site.URL
		if pages[0].site.Output != "" {
			script = "dev"
		}
	}
	if command = strings.Join(commands, " & "); len(commands) > 1 {
		// Without the braces, a cd in front would hold for the first command only.
		command = "{ " + command + "; }"
	}
	return cmp.Or(root.run(script), command), url
}

func foldersOf(parts []part) []string {
	var names []string
	for _, p := range parts {
		names = append(names, p.folder)
	}
	return names
}

// enclosingApp finds the workspace above dir in which dir's package is one part of a site with a server.
func enclosingApp(dir string) (root string, whole Project, found bool) {
	here, _ := filepath.Abs(dir)
	for _, root := range upToRoot(dir)[1:] {
		top, _ := filepath.Abs(root)
		folder, _ := filepath.Rel(top, here)
		if whole, err := Detect(root); err == nil && whole.HasServer && slices.Contains(whole.Parts, folder) {
			return root, whole, true
		}
	}
	return "", Project{}, false
}
