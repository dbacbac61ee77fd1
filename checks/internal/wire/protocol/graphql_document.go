package protocol

import (
	"cmp"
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
	fragments map[string]*ast.FragmentDefinition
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
	document := &graphQLDocument{candidates[0], map[string]*ast.FragmentDefinition{}, len(query)}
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
		if first := document.fragments[fragment.Name]; first != nil {
			first.SelectionSet = append(first.SelectionSet, fragment.SelectionSet...)
		} else {
			document.fragments[fragment.Name] = fragment
		}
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
	return d.level(d.operation.SelectionSet).fields
}

// graphQLLevel is a selection set with its fragments spread.
type graphQLLevel struct {
	fields []*ast.Field
	// typeName is the type that its first fragment is on, if it has one.
	typeName string
	// size is about the length of the text that was read for it.
	size int
}

func (d *graphQLDocument) level(selections ast.SelectionSet) (level graphQLLevel) {
	spread := map[string]bool{}
	for queue := slices.Clone(selections); len(queue) > 0; queue = queue[1:] {
		switch selection := queue[0].(type) {
		case *ast.Field:
			level.fields = append(level.fields, selection)
			level.size += len(selection.Alias) + len(selection.SelectionSet)
		case *ast.InlineFragment:
			queue = append(queue, selection.SelectionSet...)
			level.typeName = cmp.Or(level.typeName, selection.TypeCondition)
			level.size++
		case *ast.FragmentSpread:
			if fragment := d.fragments[selection.Name]; fragment != nil && !spread[selection.Name] {
				spread[selection.Name] = true
				queue = append(queue, fragment.SelectionSet...)
				level.typeName = cmp.Or(level.typeName, fragment.TypeCondition)
			}
			level.size += len(selection.Name)
		}
	}
	return level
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
