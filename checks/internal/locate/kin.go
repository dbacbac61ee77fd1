package locate

import "slices"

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
			if !slices.ContainsFunc(byName[l.name], func(t *target) bool { return v.defines(file, l, t) }) {
				continue
			}
			k.files[file] = true
			k.makers[l.maker] = l.maker.callee != "" && (l.maker.argument == inObject || !isMinified(l.maker.callee))
			k.tables[table{file, l.table}], k.shapes[l.shape] = l.table != 0, l.shape != ""
		}
	}
	return k
}

// defines reports whether a lead is the definition of an offered tool of its name, which also stands in logs, in calls
// of the tool and in the list of a help panel.
func (v *survey) defines(file string, l lead, t *target) bool {
	switch {
	case l.confidence == byShape:
		return true
	case l.maker.argument == asKeys:
		// An app's own useShopTools({ addItem, cart }) takes what its tools need, and defines them itself.
		return t.chosen.weight <= asHandedOver+descriptionNear
	case l.confidence == byKin && !l.describes(t.tool):
		return false
	}
	src := v.open(file)
	return src == nil || t.place.File == file && t.place.Line == src.lineAt(l.at.start)
}

// isMinified reports whether a name may mean something else in every module of a bundle.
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
