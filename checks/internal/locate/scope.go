package locate

import (
	"encoding/json"
	"path"
	"slices"
)

// isPackage reports whether a folder has a manifest of its own.
func (l *layout) isPackage(folder string) bool {
	return slices.ContainsFunc([]string{"package.json", "project.json", "deno.json", "go.mod", "pyproject.toml"},
		func(name string) bool { return l.repo.has(path.Join(folder, name)) })
}

// isApp reports whether a folder stands by itself: a package, or a static site with its own README.
func (l *layout) isApp(folder string) bool {
	return l.isPackage(folder) || l.repo.has(path.Join(folder, "index.html")) && l.repo.has(path.Join(folder, "README.md"))
}

// parentOf is the folder of a file or folder, which is "" at the top.
func parentOf(name string) string {
	if folder := path.Dir(name); folder != "." {
		return folder
	}
	return ""
}

// packageOf is the folder of the package that holds a file.
func (l *layout) packageOf(file string) string {
	folder := parentOf(file)
	for folder != "" && !l.isPackage(folder) {
		folder = parentOf(folder)
	}
	return folder
}

// appOf is the folder of the app that holds a file. Where no app is marked below top, and top has no page that was
// loaded, it is the outermost folder with an index.html, as demos/shop is among demos.
func (l *layout) appOf(file, top string, topLoaded bool) string {
	app := top
	for folder := parentOf(file); folder != top && within(folder, top) && folder != ""; folder = parentOf(folder) {
		switch name := path.Base(folder); {
		case l.isApp(folder):
			return folder
		case !topLoaded && l.repo.has(path.Join(folder, "index.html")) && !isPublicFolder(name) && !isBuildFolder(name):
			app = folder
		}
	}
	return app
}

// isPublicFolder reports whether a folder's name is a usual one for the pages of the project around it.
func isPublicFolder(name string) bool {
	return slices.Contains([]string{"src", "public", "static", "templates", "views", "www", "web", "site", "pages"}, name)
}

// filesOf lists the own code of an app, less the apps inside it.
func (l *layout) filesOf(app string) (files []string) {
	foreign := map[string]bool{app: false}
	var isForeign func(folder string) bool
	isForeign = func(folder string) bool {
		found, known := foreign[folder]
		if !known {
			found = isForeign(parentOf(folder)) || l.isApp(folder) && !within(l.home+"/", folder)
			foreign[folder] = found
		}
		return found
	}
	depth := len(segments(app))
	for _, file := range l.repo.under(app) {
		if language := languageOf(file); language != script && language != markup || isForeign(parentOf(file)) {
			continue
		}
		parts := segments(file)
		if roleOf(parts[max(depth, l.shared(parts)):len(parts)-1], parts[len(parts)-1]) == ownCode {
			files = append(files, file)
		}
	}
	return files
}

type packageManifest struct {
	Name                          string
	Dependencies, DevDependencies map[string]string
}

func (l *layout) manifest(folder string) (m packageManifest) {
	if src := l.open(path.Join(folder, "package.json")); src != nil {
		// A broken manifest links nothing.
		_ = json.Unmarshal([]byte(src.text), &m)
	}
	return m
}

// linked lists the repository's packages that some apps depend on, directly or through one another.
func (l *layout) linked(apps []string) []string {
	byName := map[string]string{}
	for _, file := range l.repo.named("package.json") {
		if l.role(file) == ownCode {
			byName[l.manifest(parentOf(file)).Name] = parentOf(file)
		}
	}
	all := slices.Clone(apps)
	for i := 0; i < len(all); i++ {
		m := l.manifest(all[i])
		for _, dependencies := range []map[string]string{m.Dependencies, m.DevDependencies} {
			for name := range dependencies {
				if folder, ok := byName[name]; ok && !slices.Contains(all, folder) {
					all = append(all, folder)
				}
			}
		}
	}
	return slices.Sorted(slices.Values(all[len(apps):]))
}
