package protocol

import (
	"cmp"

	"github.com/vektah/gqlparser/v2/ast"
)

const (
	maxDataDepth = 16
	// maxDataGrowth bounds made-up data by the size of its document. Fragments that spread each other would otherwise
	// give data of exponential size.
	maxDataGrowth = 8
)

// madeUpData has every field that was asked for, since a client's cache complains of a missing one.
func madeUpData(document *graphQLDocument) map[string]any {
	maker := dataMaker{document, document.size * maxDataGrowth}
	return maker.fill(document.operation.SelectionSet, "Result", 0)
}

type dataMaker struct {
	document *graphQLDocument
	budget   int
}

func (m *dataMaker) fill(selections ast.SelectionSet, guessedType string, depth int) map[string]any {
	if m.budget < 0 || depth > maxDataDepth {
		return nil
	}
	level := m.document.level(selections)
	m.budget -= level.size
	// A cache keeps a fragment's fields only for an object of the fragment's type.
	typeName := shorten(cmp.Or(level.typeName, guessedType))
	data, below := map[string]any{}, map[string]ast.SelectionSet{}
	var objects []*ast.Field
	for _, field := range level.fields {
		if value, isFixed := conventionalValue(field, typeName, depth); isFixed {
			data[field.Alias] = value
			continue
		}
		if below[field.Alias] == nil {
			objects = append(objects, field)
		}
		below[field.Alias] = append(below[field.Alias], field.SelectionSet...)
	}
	for _, field := range objects {
		data[field.Alias] = m.fill(below[field.Alias], field.Name, depth+1)
	}
	return data
}

// conventionalValue guesses without a schema, by the conventions of Relay's connections and of mutation payloads. It
// leaves a field that has to be filled from its own selections.
func conventionalValue(field *ast.Field, typeName string, depth int) (value any, isFixed bool) {
	switch field.Name {
	case "errors", "userErrors", "edges", "nodes":
		return []any{}, true
	case "error":
		return nil, true
	case "__typename":
		return typeName, true
	case "id":
		return madeUpID, true
	case "ok", "success":
		return true, true
	}
	if depth == 0 && len(field.SelectionSet) == 0 {
		return true, true
	}
	return nil, len(field.SelectionSet) == 0
}
