package inputs

import (
	"encoding/json"
	"strings"
)

// Argument is a place in an input at which the schema admits a text of the agent's own making.
type Argument struct {
	// Name is as "items[].sku", and Value is what the input has there, if anything.
	Name, Value string
	at          leaf
}

// Arguments returns those of an input, with the ones that it leaves out.
func (s *Spec) Arguments(input json.RawMessage) (arguments []Argument) {
	for _, l := range s.leaves(decode(input)) {
		n := l.shape("")
		_, special := l.modest()
		if text, isText := l.value.(string); (isText || !l.present && n.kind() == "string") && n.enum == nil && !special && !l.never {
			arguments = append(arguments, Argument{l.name(), text, l})
		}
	}
	return arguments
}

// Takes reports whether the schema admits a text as the argument.
func (a Argument) Takes(text string) bool { return a.at.accepts(text) }

// Put returns an input with a text for each of the arguments.
func Put(input json.RawMessage, text string, arguments ...Argument) Variant {
	root := decode(input)
	names := make([]string, len(arguments))
	for index, argument := range arguments {
		root, names[index] = put(root, argument.at.path, text), argument.Name
	}
	return Variant{Input: encode(root), Field: strings.Join(names, ", ")}
}
