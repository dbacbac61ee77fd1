package locate

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// survey is the state of one call of Definitions.
type survey struct {
	*search
	// offered are the tools that the pages offered, placed.
	offered []*target
	// outlines are by file, or by the URL of a loaded script. A file that shows no sign of tools has nil.
	outlines map[string]*outline
}

// maxRead is how many of a site's scripts and documents are read for want of its sources.
const maxRead = 100

// sightings finds every definition in the site's own code.
func (v *survey) sightings(ctx context.Context) ([]sighting, error) {
	apps := v.apps(ctx)
	if len(apps) == 0 {
		return v.withoutProject(ctx)
	}
	found, err := v.inApps(ctx, apps)
	if err == nil && len(found) == 0 && v.config.Root != "" && v.isBuild() && !slices.ContainsFunc(v.offered, inSources) {
		return v.inScripts(ctx), ctx.Err()
	}
	return found, err
}

// inSources reports whether a tool landed on a line that is its own, and that a person wrote.
func inSources(t *target) bool { return t.chosen.weight >= asExport && !t.chosen.built }

// isBuild reports whether the served folder was made from sources that may lie outside it.
func (v *survey) isBuild() bool {
	if slices.ContainsFunc(v.homeParts, isBuildFolder) || len(v.repo.under(v.home)) == 0 {
		return true
	}
	return slices.ContainsFunc(scriptsOf(v.site), func(address string) bool {
		if _, served := v.config.FileOf(address); !served || strings.Contains(address, "/node_modules/") {
			return false
		}
		src := v.open(v.servedFile(address))
		return src == nil || v.role(src.file) != dependency && isBuilt(src)
	}) || slices.ContainsFunc(v.offered, func(t *target) bool { return inSources(t) && !within(t.place.File, v.home) })
}

// apps lists the folders whose code is the site's. It is empty for a URL that nothing ties to the repository.
func (v *survey) apps(ctx context.Context) (apps []string) {
	var anchors []string
	top, topLoaded := v.project, false
	switch {
	case v.config.Root == "":
		top, anchors = "", v.anchors(ctx)
	case v.config.FileOf == nil || v.isBuild():
		if anchors = v.toolFiles(top); len(anchors) == 0 {
			return []string{top}
		}
	default:
		// Without a build, nothing outside the served folder can reach a page.
		top = v.home
		for _, page := range v.site.Pages {
			if file := v.servedFile(page.URL); file != "" && within(file, top) {
				anchors, topLoaded = append(anchors, file), topLoaded || parentOf(file) == top
			}
		}
		if len(anchors) == 0 {
			return []string{top}
		}
	}
	// Inside one package, a folder with an index.html is only a part of the app.
	topLoaded = topLoaded || top != v.home && v.config.Root != ""
	for _, file := range anchors {
		apps = append(apps, v.appOf(file, top, topLoaded))
	}
	slices.Sort(apps)
	return slices.Compact(apps)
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
		// Any project may have a function or a tool called search.
		if inSources(t) && v.spellsDescription(t) {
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

// addresses lists the URLs of the site's scripts, and then of its pages.
func (v *survey) addresses() []string {
	addresses := scriptsOf(v.site)
	for _, page := range v.site.Pages {
		addresses = append(addresses, page.URL)
	}
	return slices.DeleteFunc(addresses, func(address string) bool {
		return v.ownURL(address) == nil || containsAny(address, "/node_modules/", "/vendor/", "/@vite/")
	})
}

// withoutProject reads the scripts of a site known by its URL. Should the repository have the same definitions,
// it is the site's project after all.
func (v *survey) withoutProject(ctx context.Context) ([]sighting, error) {
	served := v.inScripts(ctx)
	if len(served) == 0 {
		return nil, ctx.Err()
	}
	other := &survey{search: newSearch(v.layout, v.downloads, toolsOnly(v.site)), outlines: v.outlines}
	other.site.Tools = nil
	for _, s := range served {
		other.site.Tools = append(other.site.Tools, v.toolOf(s))
	}
	var err error
	if other.offered, err = other.place(ctx); err != nil {
		return nil, err
	}
	if apps := other.apps(ctx); len(apps) > 0 {
		return v.inApps(ctx, apps)
	}
	return served, ctx.Err()
}

// inScripts finds the definitions in what the pages loaded.
func (v *survey) inScripts(ctx context.Context) (found []sighting) {
	addresses := v.addresses()
	for _, address := range addresses[:min(len(addresses), maxRead)] {
		o, known := v.outlines[address]
		if !known {
			if loaded := v.downloads.get(ctx, v.layout, address); mayDefine(loaded.raw) {
				src := *loaded.source
				if src.file = "script.js"; loaded.isDocument() {
					src.file = "page.html"
				}
				o = newOutline(&src)
			}
			if ctx.Err() == nil {
				v.outlines[address] = o
			}
		}
		if o == nil {
			continue
		}
		// In a bundle, a name of two letters means something else in every module, and every library keeps company with WebMCP.
		k := v.kinOf([]string{address})
		for _, l := range o.leads {
			if l.name != "" && k.admits(address, l, false) {
				found = append(found, sighting{lead: l, file: v.servedFile(address), address: address})
			}
		}
	}
	return found
}

// inApps finds the definitions in some apps, in what their pages load, and in the linked packages that hold their tools.
func (v *survey) inApps(ctx context.Context, apps []string) ([]sighting, error) {
	own := map[string]bool{}
	for file := range v.loaded {
		if language := languageOf(file); (language == script || language == markup) && v.role(file) != dependency {
			own[file] = true
		}
	}
	for _, app := range apps {
		for _, file := range v.filesOf(app) {
			own[file] = true
		}
	}
	all := maps.Clone(own)
	for _, folder := range v.linked(apps) {
		holdsTools := len(v.toolFiles(folder)) > 0
		for _, file := range v.filesOf(folder) {
			all[file], own[file] = true, own[file] || holdsTools
		}
	}
	found, err := v.inFiles(ctx, slices.Sorted(maps.Keys(all)))
	return slices.DeleteFunc(found, func(s sighting) bool { return !own[s.file] && !v.isShipped(ctx, s) }), err
}

// isShipped reports whether a script that a page loaded has the definition.
func (v *survey) isShipped(ctx context.Context, s sighting) bool {
	return slices.ContainsFunc(v.inScripts(ctx), func(other sighting) bool { return other.name == s.name })
}
