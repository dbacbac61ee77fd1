package locate

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// maxScripts is how many scripts one search follows positions into.
const maxScripts = 32

// Source gives the repository's line for a position in a script or document that a page loaded: one that was served
// as it is, or that has a source map. It reports false unless the line is sure.
func (l *Locator) Source(ctx context.Context, site *record.Site, at record.Position) (record.Place, bool) {
	if l.wait(ctx) != nil {
		return record.Place{}, false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	layout := l.layoutOf(site)
	src, line := layout.sureLine(l.scripts.mapped(ctx, layout, at.URL), at)
	if src == nil || line < 1 || line > len(src.starts) || layout.role(src.file) == dependency {
		return record.Place{}, false
	}
	return src.wholeLine(line), true
}

// sureLine follows a position to a file whose text bears it out.
func (l *layout) sureLine(loaded *loadedScript, at record.Position) (*source, int) {
	if loaded.sourceMap != nil {
		name, line, ok := loaded.exactOriginal(at)
		files := l.scriptFiles(name)
		if !ok {
			return nil, 0
		}
		if content := loaded.content(name); content != nil {
			return l.holding(files, content, line)
		}
		if len(files) != 1 {
			return nil, 0
		}
		return l.open(files[0]), line
	}
	if served := l.servedFile(at.URL); served != "" {
		return l.open(served), at.Line
	}
	return l.holding(slices.Concat(l.scriptFiles(at.URL), []string{l.pageFile(at.URL)}), loaded.source, at.Line)
}

// holding finds a line of a text in the one of some files that the text was made from.
func (l *layout) holding(files []string, text *source, line int) (found *source, number int) {
	// A shorter line, such as "return;", may be another one than the file's only such.
	const telling = 12
	wanted := strings.TrimSpace(text.line(line))
	for _, file := range files {
		src, at := l.open(file), 0
		switch {
		case src == nil || src == found || text.text == "":
		case src.text == text.text:
			at = line
		case len(wanted) >= telling && strings.Count(src.text, wanted) == 1 && strings.Count(text.text, wanted) == 1 &&
			madeFrom(text, src):
			at = src.lineAt(strings.Index(src.text, wanted))
		}
		if at > 0 && found != nil {
			return nil, 0
		} else if at > 0 {
			found, number = src, at
		}
	}
	return found, number
}

// madeFrom reports whether a loaded text holds most of a file's lines, as it does after a server has rewritten imports,
// filled in a template or added a script of its own. Two projects' files of the same name do not.
func madeFrom(loaded, src *source) bool {
	const telling, sampled = 8, 50
	lines, kept := 0, 0
	for number := 1; number <= len(src.starts); number += 1 + len(src.starts)/sampled {
		if line := strings.TrimSpace(src.line(number)); len(line) >= telling {
			if lines++; strings.Contains(loaded.text, line) {
				kept++
			}
		}
	}
	return 2*kept > lines
}

// point is a line of a file in the repository. The line is 0 when only the file is known.
type point struct {
	file string
	line int
}

// resolve turns the browser's positions into points.
func (s *search) resolve(ctx context.Context, positions []record.Position) map[record.Position][]point {
	byScript := map[string][]record.Position{}
	for _, position := range positions {
		byScript[position.URL] = append(byScript[position.URL], position)
	}
	points := map[record.Position][]point{}
	read := 0
	for _, address := range slices.Sorted(maps.Keys(byScript)) {
		served := s.servedFile(address)
		loaded := noScript()
		if served != "" || read < maxScripts && !strings.Contains(address, "/node_modules/") {
			loaded = s.downloads.mapped(ctx, s.layout, address)
		}
		if served == "" && loaded.text != "" {
			read++
		}
		files := s.scriptFiles(address)
		if page := s.pages[address]; len(files) == 0 && page != "" {
			files = []string{page}
		}
		for _, position := range byScript[address] {
			if _, done := points[position]; done {
				continue
			}
			var found []point
			if name, line, ok := loaded.original(position); ok {
				for _, file := range s.scriptFiles(name) {
					found = append(found, point{file, line})
				}
			} else if served != "" {
				found = []point{{served, position.Line}}
			} else {
				for _, file := range files {
					found = append(found, point{file, s.sameLine(file, loaded.source, position.Line)})
				}
			}
			points[position] = slices.DeleteFunc(found, func(p point) bool { return s.role(p.file) == dependency })
		}
	}
	return points
}

// sameLine finds a loaded script's line in the file that it was made from, which a server may have shifted or rewritten.
func (s *search) sameLine(file string, loaded *source, line int) int {
	src, text := s.open(file), strings.TrimSpace(loaded.line(line))
	switch {
	case src == nil:
		return 0
	case loaded.text == "" && hasExtension(file, ".js", ".mjs", ".html"), text != "" && text == strings.TrimSpace(src.line(line)):
		return line
	case text != "" && strings.Count(src.text, text) == 1:
		return src.lineAt(strings.Index(src.text, text))
	}
	return 0
}
