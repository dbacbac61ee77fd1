package locate

import (
	"context"
	"slices"
)

// apps lists the folders whose code is the site's. It is empty for a URL that nothing ties to the repository.
func (v *survey) apps(ctx context.Context) (apps []string) {
	switch {
	case v.config.Root == "":
		apps = v.appsBehindURL(ctx)
	case v.project != v.home && v.isBuild():
		// A workspace may build each of its apps into one folder at its root.
		apps = []string{v.project}
		for _, file := range v.toolFiles(v.project) {
			apps = append(apps, v.appOf(file, v.project, true))
		}
	default:
		apps = v.servedApps()
	}
	slices.Sort(apps)
	return slices.Compact(apps)
}

// servedApps lists the apps of the loaded pages. Without a build, nothing outside the served folder can reach them.
func (v *survey) servedApps() (apps []string) {
	var pages []string
	for _, page := range v.site.Pages {
		if file, ok := v.servedPath(page.URL); ok && within(file, v.home) {
			pages = append(pages, file)
		}
	}
	if len(pages) == 0 {
		return []string{v.home}
	}
	topLoaded := slices.ContainsFunc(pages, func(file string) bool { return parentOf(file) == v.home })
	for _, file := range pages {
		apps = append(apps, v.appOf(file, v.home, topLoaded))
	}
	return apps
}

// servedPath is like servedFile, but also names a file that the repository ignores.
func (v *survey) servedPath(address string) (file string, ok bool) {
	if abs, ok := v.config.FileOf(address); ok {
		return v.repo.relative(abs)
	}
	return "", false
}

// isBuild reports whether the served folder was made from sources that may lie outside it.
func (v *survey) isBuild() bool {
	if slices.ContainsFunc(v.homeParts, isBuildFolder) || len(v.repo.under(v.home)) == 0 {
		return true
	}
	// A static site may load a minified library too, so its tools are asked first.
	if files := v.toolFiles(v.project); len(files) > 0 {
		return slices.ContainsFunc(files, func(file string) bool { return !within(file, v.home) })
	}
	return slices.ContainsFunc(scriptsOf(v.site), func(address string) bool {
		file, served := v.servedPath(address)
		if !served || v.role(file) == dependency {
			return false
		}
		src := v.open(file)
		return src == nil || isBuilt(src)
	})
}

func (v *survey) appsBehindURL(ctx context.Context) (apps []string) {
	for _, file := range v.anchors(ctx) {
		apps = append(apps, v.appOf(file, "", false))
	}
	// The tools may be those of a package that the pages' own app depends on.
	holders, tried := slices.Clone(apps), map[string]bool{}
	for file := range v.loaded {
		if app := v.packageOf(file); !tried[app] && len(holders) > 0 {
			tried[app] = true
			if slices.ContainsFunc(v.linked([]string{app}), func(folder string) bool { return slices.Contains(holders, folder) }) {
				apps = append(apps, app)
			}
		}
	}
	return apps
}

// toolFiles lists the files under a folder that define offered tools.
func (v *survey) toolFiles(folder string) (files []string) {
	for _, t := range v.offered {
		if inSources(t) && within(t.place.File, folder) {
			files = append(files, t.place.File)
		}
	}
	return files
}

// anchors lists files that are evidently those of a site known by its URL: where its tools are defined, or else one
// of its scripts.
func (v *survey) anchors(ctx context.Context) (files []string) {
	for _, t := range v.offered {
		// Any project may have a function called search.
		if inSources(t) && (t.chosen.weight >= certain || v.spellsDescription(t)) {
			files = append(files, t.place.File)
		}
	}
	if len(files) > 0 {
		return files
	}
	read := 0
	for _, address := range v.addresses() {
		for _, file := range slices.Concat(v.scriptFiles(address), []string{v.pages[address]}) {
			if src := v.open(file); src != nil && read < maxScripts && !isBuilt(src) {
				read++
				if loaded := v.downloads.mapped(ctx, v.layout, address); loaded.comesFrom(src) {
					return []string{file}
				}
			}
		}
	}
	return nil
}

// spellsDescription reports whether the file on which a tool landed has its description too.
func (v *survey) spellsDescription(t *target) bool {
	start, end := descriptionEnds(t.tool.Description)
	src := v.open(t.place.File)
	return src != nil && start != "" && containsAny(src.text, start, end)
}
