package rules

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// ruling is a finding with what the config makes of it.
type ruling struct {
	// finding has the level that its rule gave it.
	finding Finding
	// level is the one at which it is reported: empty when the rule is off, or for a note without --pedantic.
	level  Level
	ignore *options.Ignore
	// known is set when the baseline lists it.
	known bool
}

func (r *ruling) fails() bool { return r.level == Error && r.ignore == nil && !r.known }

// rule applies the config to a finding on the page at path: on one of its tools, or with no tool on the page itself.
func (b *bench) rule(f Finding, tool, path string) ruling {
	r := ruling{finding: f, level: cmp.Or(Level(b.opts.Rules[f.Rule]), f.Level)}
	if r.level == "off" || r.level == Note && !b.opts.Pedantic {
		r.level = ""
	}
	for i := range b.opts.Ignore {
		if ignore := &b.opts.Ignore[i]; ignore.Rule == f.Rule && b.covers(ignore, tool, path) {
			b.used[i] = true
			r.ignore = cmp.Or(r.ignore, ignore)
		}
	}
	r.known = b.knows(&r, tool, path)
	return r
}

func (s *scene) covers(ignore *options.Ignore, tool, path string) bool {
	return (ignore.Tool == "" || ignore.Tool == tool) && (ignore.Page == "" || s.pageMatches(ignore.Page, path))
}

// stale reports whether an ignore that matched nothing here cannot match in another shard either.
func (s *scene) stale(ignore *options.Ignore) bool {
	for i := range s.site.Tools {
		if tool := &s.site.Tools[i]; tool.OtherShard && s.covers(ignore, tool.Name, record.PathOf(tool.Page)) {
			return false
		}
	}
	for i := range s.site.Pages {
		if page := &s.site.Pages[i]; page.OtherShard && s.covers(ignore, "", page.Path) {
			return false
		}
	}
	return true
}

// pageMatches reports whether a pattern of the config names the page at path. The pattern may leave out
// the base, the query and the fragment, and need not spell the page's file as the link to it did.
func (s *scene) pageMatches(pattern, path string) bool {
	if !strings.HasPrefix(pattern, "*") {
		pattern = "/" + strings.TrimPrefix(pattern, "/")
	}
	document := record.Bare(path)
	spellings := []string{path, document}
	if decoded, err := url.PathUnescape(document); err == nil {
		spellings = append(spellings, decoded)
	}
	base := "/" + strings.Trim(s.opts.Base, "/")
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		inner, underBase := strings.CutPrefix(spelling, base+"/")
		return samePage(pattern, spelling) || underBase && samePage(pattern, "/"+inner)
	})
}

func samePage(pattern, path string) bool {
	return options.Match(pattern, path) || options.Match(cleanURL(pattern), cleanURL(path))
}

func cleanURL(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(path, "/index.html"), ".html"), "/")
}

// toolConfig is the lines of webmcp-check.yml that give the tool these settings.
func (c *toolCase) toolConfig(settings ...string) string {
	return "\ntools:\n  " + yamlString(c.name()) + ":\n    " + strings.Join(settings, "\n    ")
}

// yamlString writes inert text so that YAML reads it as a string.
func yamlString(text string) string {
	plain := text != "" && unicode.IsLetter(rune(text[0])) &&
		!slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("_.-", r) })
	if plain {
		return text
	}
	return strconv.Quote(text)
}
