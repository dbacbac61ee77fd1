package locate

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"
	"sync"
)

// kin is how a site writes its tools, as its offered tools and its factories show.
type kin struct {
	makers map[maker]bool
	tables map[table]bool
	shapes map[string]bool
	// files are those that define an offered tool.
	files map[string]bool
}

// table is a list or object in a file.
type table struct {
	file   string
	offset int
}

// kinOf learns from the outlines of some files.
func (v *survey) kinOf(files []string) *kin {
	k := &kin{makers: map[maker]bool{}, tables: map[table]bool{}, shapes: map[string]bool{}, files: map[string]bool{}}
	byName := map[string][]*target{}
	for _, t := range v.offered {
		byName[t.tool.Name] = append(byName[t.tool.Name], t)
	}
	for _, file := range files {
		o := v.outlines[file]
		if o == nil || o.onServer {
			continue
		}
		for _, factory := range o.factories {
			k.makers[factory] = !isMinified(factory.callee)
		}
		for _, l := range o.leads {
			// A name alone also stands in logs, labels and calls of the tool.
			if !slices.ContainsFunc(byName[l.name], func(t *target) bool {
				return l.describes(t.tool) && t.place.File != "" || l.confidence > byKin || l.maker.argument == asKeys
			}) {
				continue
			}
			k.files[file] = true
			if v.isCopy(file, l, byName[l.name]) {
				continue
			}
			k.makers[l.maker] = l.maker.callee != "" && (l.maker.argument == inObject || !isMinified(l.maker.callee))
			k.tables[table{file, l.table}], k.shapes[l.shape] = l.table != 0, l.shape != ""
		}
	}
	return k
}

// isCopy reports whether a lead only repeats a tool that is defined elsewhere, as a list of tools in a help panel does.
func (v *survey) isCopy(file string, l lead, offered []*target) bool {
	if l.confidence == byShape || l.maker.argument == asKeys {
		return false
	}
	src := v.open(file)
	return src != nil && !slices.ContainsFunc(offered, func(t *target) bool {
		return t.place.File == file && t.place.Line == src.lineAt(l.at.start)
	})
}

func isMinified(identifier string) bool { return len(identifier) <= 2 }

// admits reports whether a lead in a file is a tool.
func (k *kin) admits(file string, l lead, inCompany bool) bool {
	switch {
	case l.confidence == byShape, k.tables[table{file, l.table}], k.shapes[l.shape]:
		return true
	case k.makers[l.maker]:
		// A general method, such as push, also takes objects that are no tools.
		return l.maker.argument != inObject || l.confidence > byKin || registers(l.maker.callee)
	}
	// Beside tools that are written another way, { name, description, handler } is more likely a command of a menu.
	return l.confidence == byCompany && inCompany && (l.schema || len(k.files) == 0 || definesTool(l.maker.callee))
}

// inFiles finds the definitions in some of the repository's files.
func (v *survey) inFiles(ctx context.Context, files []string) (found []sighting, err error) {
	k, err := v.learn(ctx, files)
	if err != nil {
		return nil, err
	}
	// A file without a sign of its own is on the side of those that import it.
	inCompany, onServer := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		if o := v.outlines[file]; o != nil && (o.usesAPI || o.onServer) && !o.built {
			side := inCompany
			if o.onServer {
				side = onServer
			}
			v.spread(file, side, 2)
		}
	}
	for _, file := range files {
		o := v.outlines[file]
		if o == nil || o.built || v.hasCompiledTwin(file) {
			continue
		}
		serverOnly := o.onServer || onServer[file] && !inCompany[file] && !k.files[file] && !v.loaded[file]
		for _, l := range o.leads {
			if serverOnly && !l.form || !k.admits(file, l, inCompany[file]) {
				continue
			}
			if l.name == "" {
				l.name = v.importedConstant(file, l.reference)
			}
			if l.name != "" {
				found = append(found, sighting{lead: l, file: file})
			}
		}
	}
	return found, nil
}

// learn outlines the files that show a sign of tools, and then those that call a function that is known to make one.
func (v *survey) learn(ctx context.Context, files []string) (*kin, error) {
	defining := map[string]bool{}
	for _, t := range v.offered {
		defining[t.place.File] = true
	}
	unread := func(file string) bool {
		o, known := v.outlines[file]
		return !known || o == nil && defining[file]
	}
	if err := v.outline(ctx, files, unread, func(file string, text []byte) bool { return defining[file] || mayDefine(text) }); err != nil {
		return nil, err
	}
	k := v.kinOf(files)
	var callees [][]byte
	for m, ok := range k.makers {
		if ok && m.argument != inObject && !mayDefine([]byte(m.callee)) {
			callees = append(callees, []byte(m.callee))
		}
	}
	if len(callees) == 0 {
		return k, nil
	}
	return k, v.outline(ctx, files, func(file string) bool { return v.outlines[file] == nil }, func(_ string, text []byte) bool {
		return slices.ContainsFunc(callees, func(callee []byte) bool { return bytes.Contains(text, callee) })
	})
}

// outline reads the wanted files, and outlines those whose text is worth it.
func (v *survey) outline(ctx context.Context, files []string, wanted func(string) bool, worth func(string, []byte) bool) error {
	var mu sync.Mutex
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !wanted(file) })
	return v.readAll(ctx, files, func(string) bool { return true }, func(file string, raw []byte) {
		var o *outline
		if worth(file, decode(raw)) {
			if src := v.source(file, raw); src != nil && isBuilt(src) {
				o = &outline{built: true}
			} else if src != nil {
				o = newOutline(src)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		v.outlines[file] = o
	})
}

// spread marks a file and what it imports, to some depth.
func (v *survey) spread(file string, marked map[string]bool, depth int) {
	marked[file] = true
	if depth == 0 {
		return
	}
	o := v.outlines[file]
	// An index that only passes on its neighbours' exports shows no sign of tools.
	if o == nil && stem(file) == "index" {
		if src := v.open(file); src != nil {
			o = newOutline(src)
			v.outlines[file] = o
		}
	}
	if o == nil {
		return
	}
	for _, module := range o.imports {
		if next := v.resolveImport(file, module); next != "" && stem(next) == "index" {
			v.spread(next, marked, depth-1)
		} else if next != "" {
			marked[next] = true
		}
	}
}

// hasCompiledTwin reports whether a script was compiled from a TypeScript file beside it.
func (v *survey) hasCompiledTwin(file string) bool {
	return hasExtension(file, ".js") && v.repo.has(strings.TrimSuffix(file, path.Ext(file))+".ts")
}

// importedConstant looks a reference up in the modules that a file imports.
func (v *survey) importedConstant(file string, reference []string) string {
	src := v.open(file)
	if src == nil {
		return ""
	}
	x := parse(src)
	for i := range x.tokens {
		module, ok := x.imported(i)
		if !ok || !x.is(i-2, "}") || x.member(x.parent(i-2), reference[0]) < 0 {
			continue
		}
		if other := v.open(v.resolveImport(file, module)); other != nil {
			return parse(other).constant(reference)
		}
	}
	return ""
}
