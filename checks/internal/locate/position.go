package locate

import (
	"bytes"
	"context"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// maxScriptSize is that of the largest script or source map that is read, and maxScripts how many are.
	maxScriptSize = 8 << 20
	maxScripts    = 32
)

// point is a line of a file in the repository. The line is 0 when only the file is known.
type point struct {
	file string
	line int
}

// resolve turns the browser's positions into points. It holds one script and its map at a time.
func (s *search) resolve(ctx context.Context, positions []record.Position) map[record.Position][]point {
	byScript := map[string][]record.Position{}
	for _, position := range positions {
		byScript[position.URL] = append(byScript[position.URL], position)
	}
	points := map[record.Position][]point{}
	read := 0
	for _, address := range slices.Sorted(maps.Keys(byScript)) {
		served := s.servedFile(address)
		raw, known := s.opened[served]
		if !known && read < maxScripts && !strings.Contains(address, "/node_modules/") {
			raw = s.download(ctx, address)
			read++
		}
		sourceMap, loaded := s.sourceMap(ctx, address, raw), newSource("", "", raw)
		files := s.scriptFiles(address)
		if page := s.pages[address]; len(files) == 0 && page != "" {
			files = []string{page}
		}
		for _, position := range byScript[address] {
			if _, done := points[position]; done {
				continue
			}
			var found []point
			if name, line, ok := original(sourceMap, position); ok {
				for _, file := range s.scriptFiles(name) {
					found = append(found, point{file, line})
				}
			} else if served != "" {
				found = []point{{served, position.Line}}
			} else {
				for _, file := range files {
					found = append(found, point{file, s.sameLine(file, loaded, position.Line)})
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

// download gets a script or a map of the site's own, or gives nil.
func (s *search) download(ctx context.Context, address string) []byte {
	if s.config.FileOf != nil {
		if abs, ok := s.config.FileOf(address); ok {
			raw, _ := readFile(realPath(abs), maxScriptSize, new(bytes.Buffer))
			return raw
		}
	}
	if u := s.ownURL(address); s.config.Fetch != nil && u != nil && strings.HasPrefix(u.Scheme, "http") {
		if raw, err := s.config.Fetch(ctx, address); err == nil && len(raw) <= maxScriptSize {
			return raw
		}
	}
	return nil
}

// sourceMap gets the map that a script names, or that a build left beside it. It gives nil when there is none.
func (s *search) sourceMap(ctx context.Context, address string, script []byte) *sourcemap.Consumer {
	const mark = "//# sourceMappingURL="
	base, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var raw []byte
	if at := bytes.LastIndex(script, []byte(mark)); at >= 0 {
		reference := string(script[at+len(mark):])
		reference = strings.TrimSpace(reference[:lineEnd(reference, 0)])
		if _, data, inline := strings.Cut(reference, ";base64,"); inline {
			raw, _ = base64.StdEncoding.DecodeString(data)
		} else if base, err = base.Parse(reference); err == nil {
			raw = s.download(ctx, base.String())
		}
	} else if s.config.FileOf != nil {
		if _, ok := s.config.FileOf(address + ".map"); ok {
			raw = s.download(ctx, address+".map")
		}
	}
	if raw == nil {
		return nil
	}
	return parseMap(base.String(), raw)
}

// parseMap gives nil for a broken map. The library panics on some, such as a section without a map.
func parseMap(address string, raw []byte) *sourcemap.Consumer {
	defer func() { _ = recover() }()
	consumer, _ := sourcemap.Parse(address, raw)
	return consumer
}

// original looks a position up. The library panics on a mapping to a source that the map does not list.
func original(consumer *sourcemap.Consumer, position record.Position) (name string, line int, ok bool) {
	if consumer == nil {
		return "", 0, false
	}
	defer func() { _ = recover() }()
	name, _, line, _, ok = consumer.Source(position.Line, position.Column-1)
	return name, line, ok
}
