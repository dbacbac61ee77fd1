package protocol

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/org/webmcp-check/checks/record"
)

// maxTokens bounds the parser's recursion.
const maxTokens = 50_000

// graphQLDocument is the part of a document that a request runs.
type graphQLDocument struct {
	operation *ast.OperationDefinition
	fragments map[string]ast.SelectionSet
	size      int
}

// parseDocument returns nil for text that holds no operation. Where the name does not choose one, a lax server might
// run any, so all the mutations count.
func parseDocument(query, name string) *graphQLDocument {
	parsed, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: query}, maxTokens)
	if err != nil || len(parsed.Operations) == 0 {
		return nil
	}
	candidates := parsed.Operations
	if name != "" && candidates.ForName(name) != nil {
		candidates = slices.DeleteFunc(candidates, func(other *ast.OperationDefinition) bool { return other.Name != name })
	}
	document := &graphQLDocument{operation: candidates[0], fragments: map[string]ast.SelectionSet{}, size: len(query)}
	for _, candidate := range candidates[1:] {
		switch {
		case candidate.Operation != ast.Mutation:
		case document.operation.Operation != ast.Mutation:
			document.operation = candidate
		default:
			document.operation.SelectionSet = append(document.operation.SelectionSet, candidate.SelectionSet...)
		}
	}
	for _, fragment := range parsed.Fragments {
		document.fragments[fragment.Name] = append(document.fragments[fragment.Name], fragment.SelectionSet...)
	}
	return document
}

func (d *graphQLDocument) kind() record.OperationKind {
	if d.operation.Operation == ast.Mutation {
		return record.Mutation
	}
	return record.Query
}

// name adds a mutation's root fields to its own name, which the client is free to choose: "M:deleteAccount".
func (d *graphQLDocument) name() string {
	own := shorten(d.operation.Name)
	if own != "" && d.kind() == record.Query {
		return own
	}
	var names []string
	for _, field := range d.rootFields() {
		if field.Name != "__typename" {
			names = append(names, field.Name)
		}
	}
	roots := joinNames(names)
	if own == "" || roots == "" || strings.EqualFold(own[:1], roots[:1]) && own[1:] == roots[1:] {
		return cmp.Or(own, roots)
	}
	return own + ":" + roots
}

func (d *graphQLDocument) rootFields() []*ast.Field {
	budget := d.size
	return d.collect(nil, d.operation.SelectionSet, map[string]bool{}, &budget)
}

// collect appends the fields of one level, through its fragments. Each selection costs one of the budget.
func (d *graphQLDocument) collect(
	fields []*ast.Field, selections ast.SelectionSet, spread map[string]bool, budget *int,
) []*ast.Field {
	for _, selection := range selections {
		if *budget--; *budget < 0 {
			break
		}
		switch selection := selection.(type) {
		case *ast.Field:
			fields = append(fields, selection)
		case *ast.InlineFragment:
			fields = d.collect(fields, selection.SelectionSet, spread, budget)
		case *ast.FragmentSpread:
			if !spread[selection.Name] {
				spread[selection.Name] = true
				fields = d.collect(fields, d.fragments[selection.Name], spread, budget)
			}
		}
	}
	return fields
}

// literalArguments are those written into the document, as in setRole(role: ADMIN).
func (d *graphQLDocument) literalArguments() []record.Field {
	arguments := map[string]any{}
	for _, field := range d.rootFields() {
		for _, argument := range field.Arguments {
			if argument.Value.Kind != ast.Variable {
				arguments[argument.Name] = literal(argument.Value)
			}
		}
	}
	return fieldsOf(arguments)
}

func literal(value *ast.Value) any {
	switch value.Kind {
	case ast.Variable:
		return "$" + value.Raw
	case ast.ListValue:
		var elements []any
		for _, child := range value.Children {
			elements = append(elements, literal(child.Value))
		}
		return elements
	case ast.ObjectValue:
		members := map[string]any{}
		for _, child := range value.Children {
			members[child.Name] = literal(child.Value)
		}
		return members
	}
	return value.Raw
}

// madeUpData has every field that was asked for, since a client's cache complains of a missing one.
func (d *graphQLDocument) madeUpData() map[string]any {
	// Fragments that spread each other would otherwise give an answer of exponential size, or an endless one.
	budget := d.size
	return d.fill(d.operation.SelectionSet, "Result", 0, &budget)
}

const maxAnswerDepth = 16

func (d *graphQLDocument) fill(selections ast.SelectionSet, typeName string, depth int, budget *int) map[string]any {
	data, below := map[string]any{}, map[string]ast.SelectionSet{}
	var nested []*ast.Field
	for _, field := range d.collect(nil, selections, map[string]bool{}, budget) {
		if *budget -= len(field.Alias) / 8; *budget < 0 {
			break
		}
		value, isFixed := conventionalValue(field, typeName, depth)
		data[field.Alias] = value
		if isFixed || depth == maxAnswerDepth {
			continue
		}
		if below[field.Alias] == nil {
			nested = append(nested, field)
		}
		*budget -= len(field.SelectionSet) / 8
		below[field.Alias] = append(below[field.Alias], field.SelectionSet...)
	}
	for _, field := range nested {
		data[field.Alias] = d.fill(below[field.Alias], shorten(field.Name), depth+1, budget)
	}
	return data
}

// conventionalValue guesses without a schema, by the conventions of Relay's connections and of mutation payloads. It
// leaves a field that has to be filled from its own selections.
func conventionalValue(field *ast.Field, typeName string, depth int) (value any, isFixed bool) {
	switch field.Name {
	case "errors", "userErrors", "edges", "nodes":
		return json.RawMessage("[]"), true
	case "error":
		return nil, true
	}
	switch {
	case len(field.SelectionSet) > 0:
		return nil, false
	case field.Name == "__typename":
		return typeName, true
	case field.Name == "id":
		return madeUpID, true
	case field.Name == "ok", field.Name == "success", depth == 0:
		return true, true
	}
	return nil, true
}
