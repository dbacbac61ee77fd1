package locate

import (
	"context"
	"maps"
	"slices"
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
		// In a bundle, every library keeps company with WebMCP, so that says nothing.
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
	// A list of tools in JSON counts when an offered tool comes from it.
	for _, file := range v.toolFiles(v.project) {
		if languageOf(file) == manifest {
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
	if err != nil || !slices.ContainsFunc(found, func(s sighting) bool { return !own[s.file] }) {
		return found, err
	}
	// A linked package that holds none of the offered tools counts only for what the pages loaded of it.
	shipped := map[string]bool{}
	for _, s := range v.inScripts(ctx) {
		shipped[s.name] = true
	}
	return slices.DeleteFunc(found, func(s sighting) bool { return !own[s.file] && !shipped[s.name] }), ctx.Err()
}
