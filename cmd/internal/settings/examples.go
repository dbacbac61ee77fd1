package settings

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
)

// examplesName is the course's file of arguments, which stands in the site's folder.
const examplesName = "exemplos.json"

// readExamples applies the course's conventions: the arguments in exemplos.json, and strictness by default.
func (l *loader) readExamples() error {
	folder := l.siteFolder()
	name := filepath.Join(folder, examplesName)
	present := folder != "" && isFile(l.Path(name))
	if l.sources["strict"] == unset {
		l.Options.Strict = present || l.sources["site"] == fromVariable
	}
	if !present {
		return nil
	}
	data, err := readText(l.Path(name), name)
	if err != nil {
		return err
	}
	examples, err := parseExamples(data, name)
	if err != nil {
		return err
	}
	for tool, input := range examples {
		if entry := l.Options.Tools[tool]; entry.Input == nil {
			entry.Input = input
			l.setTool(tool, entry)
		}
	}
	return nil
}

func (l *loader) setTool(name string, tool options.Tool) {
	if l.Options.Tools == nil {
		l.Options.Tools = map[string]options.Tool{}
	}
	l.Options.Tools[name] = tool
}

// parseExamples returns each tool's arguments. Keys that start with an underscore are comments.
func parseExamples(data []byte, name string) (map[string]json.RawMessage, error) {
	var examples map[string]json.RawMessage
	if len(bytes.TrimSpace(data)) == 0 {
		return examples, nil
	}
	if err := decodeJSON(data, name, `{"tool": {arguments}}`, &examples); err != nil {
		return nil, err
	}
	for _, tool := range slices.Sorted(maps.Keys(examples)) {
		if strings.HasPrefix(tool, "_") {
			delete(examples, tool)
			continue
		}
		var input bytes.Buffer
		if err := json.Compact(&input, examples[tool]); err != nil || input.Bytes()[0] != '{' {
			return nil, fmt.Errorf(`%s: the arguments of %q must be an object, as {"id": "a-1"}; the key of a comment starts with _`, name, tool)
		}
		examples[tool] = input.Bytes()
	}
	return examples, nil
}
