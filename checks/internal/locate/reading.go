package locate

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"
)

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
	worth := func(file string, text []byte) bool { return defining[file] || mayDefine(text) }
	if err := v.outline(ctx, files, unread, worth); err != nil {
		return nil, err
	}
	k := v.kinOf(files)
	var callees []string
	for m, ok := range k.makers {
		if ok && m.argument != inObject && !mayDefine([]byte(m.callee)) {
			callees = append(callees, m.callee)
		}
	}
	if len(callees) == 0 {
		return k, nil
	}
	return k, v.outline(ctx, files, func(file string) bool { return v.outlines[file] == nil }, func(_ string, text []byte) bool {
		return holdsAny(text, callees...)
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
