package locate

import (
	"bytes"
	"context"
	"encoding/base64"
	"math"
	"net/url"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// maxScriptSize is that of the largest script or source map that is read, and maxKept of all the scripts kept.
	maxScriptSize = 8 << 20
	maxKept       = 32 << 20
)

// loadedScript is a script or document as the browser got it. Its text is empty when it could not be read.
type loadedScript struct {
	*source
	sourceMap *sourcemap.Consumer
	// followed is set once its map has been looked for.
	followed bool
	contents map[string]*source
}

func noScript() *loadedScript { return &loadedScript{source: newSource("", "", nil)} }

// scripts keeps loaded scripts by URL, so that the site is asked for each once.
type scripts struct {
	byURL map[string]*loadedScript
	size  int
}

func newScripts() *scripts { return &scripts{byURL: map[string]*loadedScript{}} }

func (c *scripts) get(ctx context.Context, l *layout, address string) *loadedScript {
	if loaded, ok := c.byURL[address]; ok {
		return loaded
	}
	loaded := &loadedScript{source: newSource("", "", l.download(ctx, address))}
	if c.size += len(loaded.raw); c.size > maxKept {
		clear(c.byURL)
		c.size = len(loaded.raw)
	}
	if ctx.Err() == nil {
		c.byURL[address] = loaded
	}
	return loaded
}

// mapped is get, with the script's source map.
func (c *scripts) mapped(ctx context.Context, l *layout, address string) *loadedScript {
	loaded := c.get(ctx, l, address)
	// A document's mark belongs to one of its inline scripts, whose lines are not the document's.
	if !loaded.followed && !loaded.isDocument() {
		loaded.sourceMap = l.sourceMap(ctx, address, loaded.raw)
		loaded.followed = ctx.Err() == nil
	}
	return loaded
}

func (s *loadedScript) isDocument() bool { return strings.HasPrefix(strings.TrimSpace(s.text), "<") }

// download gets a script or a map of the site's own, or gives nil.
func (l *layout) download(ctx context.Context, address string) []byte {
	if abs, ok := l.config.FileOf(address); ok {
		raw, _ := readFile(realPath(abs), maxScriptSize, new(bytes.Buffer))
		return raw
	}
	if u := l.ownURL(address); l.config.Fetch != nil && u != nil && strings.HasPrefix(u.Scheme, "http") {
		if raw, err := l.config.Fetch(ctx, address); err == nil && len(raw) <= maxScriptSize {
			return raw
		}
	}
	return nil
}

// sourceMap gets the map that a script names, or that a build left beside it. It gives nil when there is none.
func (l *layout) sourceMap(ctx context.Context, address string, script []byte) *sourcemap.Consumer {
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
			raw = l.download(ctx, base.String())
		}
	} else if _, ok := l.config.FileOf(address + ".map"); ok {
		raw = l.download(ctx, address+".map")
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

// mapping is a point in a source that a map names.
type mapping struct {
	name         string
	line, column int
}

// lookUp takes a column from 0. The library panics on a mapping to a source that the map does not list.
func (s *loadedScript) lookUp(line, column int) (m mapping, ok bool) {
	if s.sourceMap == nil {
		return m, false
	}
	defer func() { _ = recover() }()
	m.name, _, m.line, m.column, ok = s.sourceMap.Source(line, column)
	return m, ok
}

// original gives the source of the last mapping at or before a position.
func (s *loadedScript) original(at record.Position) (name string, line int, ok bool) {
	m, ok := s.lookUp(at.Line, at.Column-1)
	return m.name, m.line, ok
}

// exactOriginal is original, but takes no mapping from an earlier line. Indentation has none, so it is skipped.
func (s *loadedScript) exactOriginal(at record.Position) (name string, line int, ok bool) {
	text := s.line(at.Line)
	m, ok := s.lookUp(at.Line, max(at.Column-1, len(text)-len(strings.TrimLeft(text, " \t"))))
	earlier, _ := s.lookUp(at.Line-1, math.MaxInt32)
	return m.name, m.line, ok && m.name != "" && m != earlier
}

// content is the text that the map itself holds for a source, or nil.
func (s *loadedScript) content(name string) *source {
	if _, known := s.contents[name]; !known {
		if s.contents == nil {
			s.contents = map[string]*source{}
		}
		s.contents[name] = nil
		if text := s.sourceMap.SourceContent(name); text != "" {
			s.contents[name] = newSource("", "", []byte(text))
		}
	}
	return s.contents[name]
}

// comesFrom reports whether a file is the script's source: it is served nearly as it is, or the script's map holds it.
func (s *loadedScript) comesFrom(src *source) bool {
	if madeFrom(s.source, src) {
		return true
	}
	for line := range len(s.starts) {
		if m, ok := s.lookUp(line+1, 0); ok {
			content := s.content(m.name)
			return content != nil && content.text == src.text
		}
	}
	return false
}
