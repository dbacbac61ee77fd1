package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Limits on a config once its aliases are followed.
const (
	maxNodes = 200_000
	maxDepth = 64
)

// node is a value of the config that knows where it stands, so that every error can name its line.
type node struct {
	*yaml.Node
	file string
	// path is the keys that lead to it, as "tools.cancel_order.effect".
	path string
}

// parseYAML returns the one document of a file, with aliases replaced by what they stand for.
func parseYAML(data []byte, file string) (node, error) {
	root := node{Node: &yaml.Node{Kind: yaml.MappingNode}, file: file}
	if at := bytes.Index(append([]byte("\n"), data...), []byte("\n<<<<<<< ")); at >= 0 {
		return root, fmt.Errorf("%s:%d: a merge conflict starts here; resolve it", file, bytes.Count(data[:at], []byte("\n"))+1)
	}
	// Lines copied from a web page bring no-break spaces, which YAML would take for part of a key or value.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			budget := maxNodes
			return root, root.followAliases(&budget, 0)
		}
		if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
			return root, fmt.Errorf("%s:%d: not valid YAML: %s; indent with spaces, and put quotes around a value that starts with * [ { @ or holds \": \"",
				file, max(syntax.Mark.Line, 1), syntax.Message)
		}
		if err != nil {
			return root, fmt.Errorf("%s: not valid YAML: %w", file, err)
		}
		next := root.child(document.Content[0], "")
		switch {
		case next.isNull():
		case len(root.Content) > 0:
			return root, next.errorf("a second document starts here; remove the --- above it")
		default:
			root = next
		}
	}
}

func (n node) followAliases(budget *int, depth int) error {
	if *budget -= len(n.Content) + len(n.Value)/100; *budget < 0 || depth > maxDepth {
		return n.errorf("the config passes the limit of %d values or %d levels; look for an alias that repeats itself", maxNodes, maxDepth)
	}
	for i, inner := range n.Content {
		if inner.Kind == yaml.AliasNode {
			n.Content[i] = inner.Alias
		}
		if err := n.child(n.Content[i], "").followAliases(budget, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (n node) child(inner *yaml.Node, key string) node {
	return node{Node: inner, file: n.file, path: strings.Trim(n.path+"."+key, ".")}
}

func (n node) errorf(format string, args ...any) error {
	where := fmt.Sprintf("%s:%d: ", n.file, n.Line)
	if n.path != "" {
		where += n.path + ": "
	}
	return fmt.Errorf("%s%w", where, fmt.Errorf(format, args...))
}

// wrap gives an error about the node's value its place.
func (n node) wrap(err error) error {
	if err == nil {
		return nil
	}
	return n.errorf("%w", err)
}

func (n node) isNull() bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// text returns a scalar as it was typed, so that off, no and 007 stay what they look like.
func (n node) text() (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", n.errorf("expected one value; put quotes around text that starts with [ or {")
	case n.isNull() || strings.TrimSpace(n.Value) == "":
		return "", n.errorf("the value is missing; put quotes around text that starts with #")
	}
	return strings.TrimSpace(n.Value), nil
}

// items returns the elements of a list. A lone value stands for a list of one.
func (n node) items() []node {
	if n.isNull() {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		return []node{n}
	}
	items := make([]node, len(n.Content))
	for i, inner := range n.Content {
		items[i] = n.child(inner, "")
	}
	return items
}

// pairs visits the entries of a mapping in order.
func (n node) pairs(visit func(key, value node) error) error {
	if n.isNull() {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		return n.errorf("expected `key: value` entries, with a space after each colon")
	}
	lines := map[string]int{}
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.child(n.Content[i], "")
		if key.Kind != yaml.ScalarNode || key.ShortTag() == "!!merge" {
			return key.errorf("expected a plain key; write the entries out")
		}
		if line, seen := lines[key.Value]; seen {
			return key.errorf("%q is already set on line %d; keep one of the two", key.Value, line)
		}
		lines[key.Value] = key.Line
		if err := visit(key, n.child(n.Content[i+1], key.Value)); err != nil {
			return err
		}
	}
	return nil
}

// readers say how to read each key that a mapping may have.
type readers map[string]func(node) error

// fields reads a mapping whose keys are known.
func (n node) fields(known readers) error {
	return n.pairs(func(key, value node) error {
		if read := known[key.Value]; read != nil {
			return read(value)
		}
		return key.errorf("unknown key %q; %s", key.Value, Suggest(key.Value, slices.Sorted(maps.Keys(known))))
	})
}

// into reads a scalar, through parse if there is one.
func into[T ~string](field *T, parse func(string) (string, error)) func(node) error {
	return func(n node) error {
		value, err := n.text()
		if err == nil && parse != nil {
			value, err = parse(value)
			err = n.wrap(err)
		}
		*field = T(value)
		return err
	}
}

// each reads every element of a list.
func each(read func(node) error) func(node) error {
	return func(n node) error {
		for _, element := range n.items() {
			if err := read(element); err != nil {
				return err
			}
		}
		return nil
	}
}

// intoList reads a list of scalars, each as into does.
func intoList(field *[]string, parse func(string) (string, error)) func(node) error {
	return each(func(n node) error {
		*field = append(*field, "")
		return into(&(*field)[len(*field)-1], parse)(n)
	})
}

func oneOf(choices ...string) func(string) (string, error) {
	return func(value string) (string, error) { return choose(value, choices) }
}

// toJSON converts the node. What JSON would not write as a number, such as a date or 007, stays the text that was typed.
func (n node) toJSON() (json.RawMessage, error) {
	switch tag := n.ShortTag(); {
	case n.Kind == yaml.MappingNode:
		members := map[string]json.RawMessage{}
		err := n.pairs(func(key, value node) (err error) {
			members[key.Value], err = value.toJSON()
			return err
		})
		if err != nil {
			return nil, err
		}
		return marshal(members)
	case n.Kind == yaml.SequenceNode:
		elements := make([]json.RawMessage, len(n.Content))
		for i, element := range n.items() {
			var err error
			if elements[i], err = element.toJSON(); err != nil {
				return nil, err
			}
		}
		return marshal(elements)
	case tag == "!!null":
		return marshal(nil)
	case (tag == "!!bool" || tag == "!!int" || tag == "!!float") && json.Valid([]byte(strings.ToLower(n.Value))):
		return json.RawMessage(strings.ToLower(n.Value)), nil
	}
	return marshal(n.Value)
}

// marshal leaves <, > and & as they are, since reports quote the arguments.
func marshal(value any) (json.RawMessage, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
