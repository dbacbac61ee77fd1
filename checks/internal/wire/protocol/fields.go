package protocol

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

const (
	maxFields = 40
	// maxText bounds a field's name and its value, in bytes.
	maxText = 200
)

// fieldsOf flattens decoded JSON level by level, so that a long list cannot crowd out the members beside it.
func fieldsOf(arguments any) (fields []record.Field) {
	if arguments == nil {
		return nil
	}
	queue, nested := childrenOf("", arguments)
	if !nested {
		queue = []member{{"0", arguments}}
	}
	for ; len(queue) > 0 && len(fields) < maxFields; queue = queue[1:] {
		next := queue[0]
		if children, _ := childrenOf(next.name+".", next.value); len(children) > 0 {
			queue = append(queue, children...)
			continue
		}
		fields = append(fields, record.Field{Name: next.name, Value: shorten(textOf(next.value))})
	}
	return fields
}

type member struct {
	name  string
	value any
}

// childrenOf returns no more than could become fields.
func childrenOf(prefix string, value any) (children []member, nested bool) {
	switch value := value.(type) {
	case map[string]any:
		names := slices.Sorted(maps.Keys(value))
		for _, name := range names[:min(len(names), maxFields)] {
			children = append(children, member{shorten(prefix + name), value[name]})
		}
	case []any:
		for i, element := range value[:min(len(value), maxFields)] {
			children = append(children, member{shorten(prefix + strconv.Itoa(i)), element})
		}
	default:
		return nil, false
	}
	return children, true
}

func textOf(leaf any) string {
	switch leaf.(type) {
	case nil:
		return "null"
	case map[string]any:
		return "{}"
	}
	return fmt.Sprint(leaf)
}

// shorten copies the text, so that a record does not keep a whole body alive.
func shorten(text string) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxText)], ""))
}

var bracketsToDots = strings.NewReplacer("[]", "", "[", ".", "]", "")

// fields names "address[street]" as JSON's members are named: "address.street".
func (p pairs) fields() (fields []record.Field) {
	for _, pair := range p[:min(len(p), maxFields)] {
		fields = append(fields, record.Field{Name: bracketsToDots.Replace(shorten(pair.Name)), Value: shorten(pair.Value)})
	}
	return fields
}

func joinFields(first, second []record.Field) []record.Field {
	fields := slices.Concat(first, second)
	return fields[:min(len(fields), maxFields)]
}

// soleArgument takes an object out of a list that has nothing else, so that emit("rename", {title}) sets "title".
func soleArgument(arguments []any) any {
	if len(arguments) == 1 && asObject(arguments[0]) != nil {
		return arguments[0]
	}
	return arguments
}
