package locate

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// target is one thing to be placed: a tool, a frame or an uncaught error.
type target struct {
	tool    *record.Tool
	frame   *record.Frame
	failure *record.PageError
	// withoutAPI is set for a failure that happens only in a browser without WebMCP.
	withoutAPI bool
	// place receives the result, and holds the fallback until then.
	place *record.Place
	// page is where it was seen, and loaded are the files that this page loaded.
	page       string
	loaded     map[string]bool
	candidates []candidate
	// chosen is the candidate that it landed on, if any.
	chosen candidate
}

// targetKey is all that a search knows of a target.
type targetKey struct {
	name, text, address, positions string
	form, withoutAPI, allowsTools  bool
	// page is where it was seen, and loaded how many files that had loaded.
	page   string
	loaded int
}

func (t *target) key() targetKey {
	key := targetKey{positions: fmt.Sprint(t.positions()), withoutAPI: t.withoutAPI, page: t.page, loaded: len(t.loaded)}
	switch {
	case t.tool != nil:
		key.name, key.text, key.address, key.form = t.tool.Name, t.tool.Description, t.tool.ForeignScript, t.tool.Form != nil
	case t.frame != nil:
		key.address, key.allowsTools = t.frame.Origin+" "+t.frame.Src, t.frame.AllowsTools
	default:
		key.text = t.failure.Message
	}
	return key
}

// targets lists what is to be sought, each already at its fallback.
func (s *search) targets(fallback record.Place) (targets []*target) {
	loadedBy, placeOf := map[string]map[string]bool{}, map[string]record.Place{}
	for i := range s.site.Pages {
		page := &s.site.Pages[i]
		page.Place = fallback
		if src := s.open(s.pageFile(page.URL)); src != nil {
			page.Place = src.wholeLine(1)
		}
		loaded := s.load(page.URL, page.Scripts)
		loadedBy[page.URL], placeOf[page.URL] = loaded, page.Place
		for j := range page.Frames {
			frame := &page.Frames[j]
			frame.Place = page.Place
			targets = append(targets, &target{frame: frame, place: &frame.Place, page: page.URL, loaded: loaded})
		}
		if failure := page.ErrorWithoutAPI; failure != nil {
			failure.Place = page.Place
			targets = append(targets, &target{failure: failure, withoutAPI: true, place: &failure.Place})
		}
		for j := range page.Errors {
			failure := &page.Errors[j]
			failure.Place = page.Place
			targets = append(targets, &target{failure: failure, place: &failure.Place})
		}
	}
	for i := range s.site.Tools {
		tool := &s.site.Tools[i]
		if tool.Uncalled == record.Unreached {
			continue
		}
		tool.Place, tool.SourceHints = fallback, nil
		if place, ok := placeOf[tool.Page]; ok && (tool.Form != nil || tool.ForeignScript != "") {
			tool.Place = place
		}
		if loadedBy[tool.Page] == nil {
			loadedBy[tool.Page] = s.load(tool.Page, nil)
		}
		t := &target{tool: tool, place: &tool.Place, page: tool.Page, loaded: loadedBy[tool.Page]}
		// A frame's document is in no page's list of scripts.
		for _, position := range t.positions() {
			for _, file := range s.scriptFiles(position.URL) {
				s.loaded[file] = true
			}
		}
		targets = append(targets, t)
	}
	return targets
}

// load records the files of a page and its scripts.
func (s *search) load(page string, scripts []string) map[string]bool {
	loaded := map[string]bool{}
	if file := s.pageFile(page); file != "" {
		loaded[file], s.loaded[file] = true, true
	}
	for _, address := range scripts {
		for _, file := range s.scriptFiles(address) {
			loaded[file], s.loaded[file] = true, true
		}
	}
	return loaded
}

// positions are where the browser saw the target: execute first, then the stack from the inside out.
func (t *target) positions() []record.Position {
	switch {
	case t.failure != nil:
		return t.failure.Stack
	case t.tool == nil:
		return nil
	case t.tool.Execute != nil:
		return append([]record.Position{*t.tool.Execute}, t.tool.Stack...)
	}
	return t.tool.Stack
}

// defined reports whether the target is a tool that the repository may define.
func (t *target) defined() bool { return t.tool != nil && t.tool.ForeignScript == "" }

// maxNeedle is the length of the longest string that is searched for.
const maxNeedle = 256

// needleKind says what a string that is searched for stands for.
type needleKind uint8

const (
	nameNeedle needleKind = iota
	identifierNeedle
	descriptionStart
	descriptionEnd
	addressNeedle
	hostNeedle
	needleKinds
)

// needles are the strings that may stand in the target's definition. Some are empty.
func (t *target) needles() (needles [needleKinds]string) {
	switch {
	case t.frame != nil:
		needles[addressNeedle], needles[hostNeedle] = plainAddress(t.frame.Src), hostOf(t.frame.Origin)
	case t.failure != nil:
		needles[descriptionStart], _ = descriptionEnds(thrownText(t.failure.Message))
	case t.defined():
		if name := t.tool.Name; len(name) <= maxNeedle {
			needles[nameNeedle] = name
			if identifier := camelCase(name); identifier != name {
				needles[identifierNeedle] = identifier
			}
		}
		needles[descriptionStart], needles[descriptionEnd] = descriptionEnds(t.tool.Description)
	case t.tool != nil:
		needles[addressNeedle], needles[hostNeedle] = plainAddress(t.tool.ForeignScript), hostOf(t.tool.ForeignScript)
	}
	return needles
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return ""
}

// plainAddress is the part of an address that its source is sure to spell alike: no scheme, and nothing from an & on.
func plainAddress(address string) string {
	address, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(address, "https:"), "http:"), "&")
	return address[:runeStart(address, min(len(address), maxNeedle))]
}

// descriptionEnds gives the first and last stretch of a description that no source has to escape.
// They are short, as a long description is often joined from several strings.
func descriptionEnds(description string) (start, end string) {
	const shortest, longest = 10, 32
	for run := range strings.FieldsFuncSeq(description, func(r rune) bool { return r < ' ' || strings.ContainsRune("\"'`\\&<>", r) }) {
		if run = strings.TrimSpace(run); len(run) >= shortest {
			if start == "" {
				start = run[:runeStart(run, min(len(run), longest))]
			}
			end = run[runeStart(run, max(0, len(run)-longest)):]
		}
	}
	return start, end
}
