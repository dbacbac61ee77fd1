package locate

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// Definition is a tool as the sources have it.
type Definition struct {
	// Tool has a Name and a Place. It has a Description, SourceHints and a Form where the source spells them out.
	Tool record.Tool
	// Pages are the URLs of the site's pages that are known to load its file.
	Pages []string
}

// Definitions lists the tools that the site's own code defines and that are not among site.Tools, by name.
// It leaves the site as it is, and fails only when ctx ends.
func (l *Locator) Definitions(ctx context.Context, site *record.Site) ([]Definition, error) {
	if err := l.wait(ctx); err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	// Where the offered tools are defined shows which app is the site, and how it writes a tool.
	v := &survey{search: newSearch(l.layoutOf(site), l.scripts, toolsOnly(site)), outlines: l.outlines}
	targets, err := v.place(ctx)
	if err != nil {
		return nil, err
	}
	v.offered = slices.DeleteFunc(targets, func(t *target) bool { return !t.defined() })
	sightings, err := v.sightings(ctx)
	if err != nil {
		return nil, err
	}
	return v.missing(sightings), nil
}

// toolsOnly is a copy of a site that may be placed without changing the original.
func toolsOnly(site *record.Site) *record.Site {
	bare := &record.Site{URL: site.URL, Tools: slices.Clone(site.Tools)}
	for _, page := range site.Pages {
		bare.Pages = append(bare.Pages, record.Page{URL: page.URL, Scripts: page.Scripts})
	}
	return bare
}

// sighting is a lead in a file of the repository or, when file is "", in what the site serves at address.
type sighting struct {
	lead
	file, address string
}

// missing makes a definition of each sighting that is not of a known tool.
func (v *survey) missing(sightings []sighting) []Definition {
	known, spelt := map[string]bool{}, map[string]bool{}
	for _, tool := range v.site.Tools {
		known[tool.Name] = true
	}
	for _, s := range sightings {
		spelt[s.name] = true
	}
	byName := map[string]*Definition{}
	for _, s := range sightings {
		isRenamed := func(t *target) bool { return !spelt[t.tool.Name] && s.renamedTo(t.tool) }
		if known[s.name] || slices.ContainsFunc(v.offered, isRenamed) {
			continue
		}
		pages, d := v.pagesLoading(s), byName[s.name]
		// Of several definitions, one that a page loads is the likeliest to be meant.
		if d == nil || len(d.Pages) == 0 && len(pages) > 0 {
			d = &Definition{Tool: v.toolOf(s)}
			byName[s.name] = d
		}
		for _, page := range pages {
			if !slices.Contains(d.Pages, page) {
				d.Pages = append(d.Pages, page)
			}
		}
	}
	var definitions []Definition
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		definitions = append(definitions, *byName[name])
	}
	return definitions
}

// renamedTo reports whether a wrapper may have made a tool of the lead, with a namespace or in another case.
func (l lead) renamedTo(tool *record.Tool) bool {
	if !strings.Contains(squash(tool.Name), squash(l.name)) {
		return false
	}
	if l.description != "" {
		return l.describes(tool)
	}
	words := func(name string) string { return " " + strings.ToLower(strings.Join(nameWords(name), " ")) + " " }
	return squash(tool.Name) == squash(l.name) || strings.Contains(words(tool.Name), words(l.name))
}

// describes reports whether the lead has the tool's description, to which a wrapper may have added.
func (l lead) describes(tool *record.Tool) bool {
	return l.description != "" && strings.Contains(squash(tool.Description), squash(l.description))
}

func (v *survey) toolOf(s sighting) record.Tool {
	tool := record.Tool{Name: s.name, Description: s.description, SourceHints: slices.Clone(s.hints)}
	if s.form {
		tool.Form = &record.Form{}
	}
	if src := v.open(s.file); src != nil && s.at.end <= len(src.text) {
		tool.Place = src.place(s.at)
	} else {
		tool.Place = v.fallback()
	}
	return tool
}

func (v *survey) pagesLoading(s sighting) (pages []string) {
	for _, page := range v.site.Pages {
		if page.URL == s.address || slices.Contains(page.Scripts, s.address) || v.load(page.URL, page.Scripts)[s.file] {
			pages = append(pages, page.URL)
		}
	}
	return pages
}
