package project

import (
	"cmp"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var templates embed.FS

// Plan is what sets a repository up.
type Plan struct {
	Files []File
	// Try is a shell command that runs the same check on the user's machine.
	Try string
	// Baseline is the command that writes the baseline, once Try has been run.
	Baseline string
}

// File is a file to create.
type File struct{ Path, Text string }

// scaffold is what the templates are filled from.
type scaffold struct {
	Project
	// Site and Start are the config's. An empty Site is left to be found after the build.
	Site, Start string
	// Folder leads from the repository's root to the project, and Config to its config. Both are empty at the root.
	Folder, Config string
	Branches       []string
	NodeFile       string
}

// Scaffold plans the workflow and the config, under the given name, for the project in dir.
// found is the folder in which an index.html was found, if any was.
func Scaffold(dir, config, found string) (Plan, error) {
	p, err := Detect(dir)
	if err != nil {
		return Plan{}, err
	}
	s := scaffold{Project: p}
	var enter string
	if top, whole, ok := enclosingApp(dir); ok {
		dir, enter, p, s.Project = top, "cd "+top, whole, whole
	}
	switch found = cmp.Or(found, staticFolder(dir)); {
	case p.Framework != "" && p.Output != "":
		s.Site = p.Output
	case p.Framework == "" && p.Output != "":
	case p.Framework == "" && found != "" && p.Build == "" && !p.Bundled && !p.HasServer:
		s.Project, s.Site = Project{}, found
	case p.Serve != "":
		s.Site, s.Start, s.Base = p.URL, p.Serve, ""
	default:
		return Plan{}, errors.New("no site here: found neither an index.html nor a package.json with a build, start or dev script; run init in the site's folder")
	}

	folders := upToRoot(dir)
	root := folders[len(folders)-1]
	s.Branches = defaultBranches(root)
	if len(folders) > 1 {
		top, _ := filepath.Abs(root)
		here, _ := filepath.Abs(dir)
		s.Folder, _ = filepath.Rel(top, here)
		s.Config = filepath.Join(s.Folder, config)
		if s.Site == "" {
			// The action would look for the site at the repository's root.
			s.Site = p.Output
		}
	}
	// What the action starts runs on the container's Node, for which native modules must have been installed.
	if i := slices.IndexFunc(nodeFiles(), func(name string) bool { return exists(root, name) }); i >= 0 && s.Start == "" {
		s.NodeFile = nodeFiles()[i]
	}

	workflow := ".github/workflows/webmcp-check.yml"
	if other := ".github/workflows/webmcp-check.yaml"; exists(root, other) {
		workflow = other
	}
	steps := []string{enter, s.Install}
	// A seed may erase what a developer has, so it is offered only where there is plainly nothing.
	if s.Store.File != "" && !exists(dir, s.Store.File) {
		steps = append(steps, s.Store.Prepare...)
	}
	plan := Plan{Try: chain(append(steps, s.Build, p.ownCommand())...), Baseline: p.ownCommand() + " baseline"}
	for _, file := range []File{{filepath.Join(root, workflow), "workflow.tmpl"}, {filepath.Join(dir, config), "config.tmpl"}} {
		text, err := s.fill(file.Text)
		if err != nil {
			return Plan{}, err
		}
		plan.Files = append(plan.Files, File{file.Path, text})
	}
	return plan, nil
}

// chain joins the shell commands that are not empty.
func chain(commands ...string) string {
	return strings.Join(slices.DeleteFunc(commands, func(command string) bool { return command == "" }), " && ")
}

// StartInWorkspace is Start as the action's input, which runs at the repository's root.
func (s *scaffold) StartInWorkspace() string { return inFolder(s.Folder, s.Start) }

func nodeFiles() []string { return []string{".nvmrc", ".node-version"} }

func (s *scaffold) fill(name string) (string, error) {
	view, err := template.New(name).Funcs(template.FuncMap{"yaml": yamlText}).ParseFS(templates, name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = view.Execute(&text, s)
	return text.String(), err
}

// yamlText quotes a value unless YAML plainly reads it as itself.
func yamlText(value string) string {
	if regexp.MustCompile(`^[A-Za-z./]([\w./ -]|:[/\d])*$`).MatchString(value) {
		return value
	}
	return strconv.Quote(value)
}

// staticFolder returns a folder where static sites are often kept, though a run does not look there by itself.
func staticFolder(dir string) string {
	for _, folder := range []string{"docs", "site", "www", "src"} {
		if exists(dir, folder+"/index.html") {
			return folder
		}
	}
	return ""
}

// defaultBranches returns the branch that the clone knows as its remote's default, else the usual ones.
func defaultBranches(root string) []string {
	head, _ := os.ReadFile(filepath.Join(root, ".git/refs/remotes/origin/HEAD"))
	if branch, ok := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/remotes/origin/"); ok {
		return []string{branch}
	}
	return []string{"main", "master"}
}
