package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

const (
	// BaselineName is the baseline's usual name.
	BaselineName = "webmcp-check.baseline.yml"
	// baselineVersion rises with any change of the format, since a reader refuses a key that it does not know.
	baselineVersion = 1

	baselineHead = `# yaml-language-server: $schema=https://raw.githubusercontent.com/org/webmcp-check/v1/docs/webmcp-check.baseline.schema.json
# Written by "webmcp-check baseline". To merge a change of this file is to accept what it says.
`
)

// BaselineUse is what a command does with a baseline.
type BaselineUse int

// The uses of a baseline. A command that writes one reads it first, and may name one that does not exist yet.
const (
	IgnoresBaseline BaselineUse = iota
	ReadsBaseline
	WritesBaseline
)

// errNewer is the one fault of a baseline that writing it anew must not mend.
var errNewer = errors.New("update webmcp-check")

// readBaseline reads the baseline that was named, else the one beside the config or in the working directory.
func (l *loader) readBaseline() error {
	if l.given.Baseline == IgnoresBaseline {
		return nil
	}
	named := l.BaselineFile != ""
	if !named {
		l.BaselineFile = filepath.Join(filepath.Dir(l.Options.ConfigFile), BaselineName)
	}
	data, err := readText(l.Path(l.BaselineFile), l.BaselineFile)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && named && l.given.Baseline == ReadsBaseline:
		return fmt.Errorf("%w; correct %s, or write it with `webmcp-check baseline --baseline %s`", err, l.given.label("baseline"), l.BaselineFile)
	case absent:
		return nil
	case err != nil:
		return err
	}
	l.Options.Baseline, err = parseBaseline(data, l.BaselineFile)
	if err != nil && !errors.Is(err, errNewer) {
		return fmt.Errorf("%w\nMend the baseline, or delete it and run `webmcp-check baseline`", err)
	}
	return err
}

// DecodeBaseline reads a baseline that is in no file, such as another commit's. Its errors call it name.
func DecodeBaseline(r io.Reader, name string) (*options.Baseline, error) {
	data, err := decodeText(r, name)
	if err != nil {
		return nil, err
	}
	return parseBaseline(data, name)
}

// WriteBaseline writes a baseline in its file's format, sorted.
func WriteBaseline(w io.Writer, baseline *options.Baseline) error {
	data, err := yaml.Dump(struct {
		Version          int `yaml:"version"`
		options.Baseline `yaml:",inline"`
	}{baselineVersion, *baseline}, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	if err == nil {
		_, err = io.WriteString(w, baselineHead+string(data))
	}
	return err
}

func parseBaseline(data []byte, name string) (*options.Baseline, error) {
	root, err := parseYAML(data, name)
	if err != nil {
		return nil, err
	}
	root.Line = max(root.Line, 1)
	// The version comes first wherever it stands: a newer file's other keys are not its fault.
	if err := cmp.Or(root.pairs(checkVersion), root.needs("version", "tools")); err != nil {
		return nil, err
	}
	baseline := &options.Baseline{Tools: map[string]options.BaselineTool{}, Pages: map[string]options.BaselinePage{}}
	readTool := func(name, n node) (err error) {
		// An entry's own line is that of its first key.
		n.Line = name.Line
		baseline.Tools[name.Value], err = readBaselineTool(n)
		return err
	}
	readPage := func(path, n node) error {
		var page options.BaselinePage
		err := n.fields(readers{"findings": intoKnown(&page.Findings)})
		baseline.Pages[path.Value] = page
		return err
	}
	err = root.fields(readers{
		"version": func(node) error { return nil },
		"tools":   func(n node) error { return n.pairs(readTool) },
		"pages":   func(n node) error { return n.pairs(readPage) },
	})
	if err != nil {
		return nil, err
	}
	return baseline, nil
}

func checkVersion(key, n node) error {
	if key.Value != "version" {
		return nil
	}
	switch version, err := strconv.Atoi(n.Value); {
	case err != nil || version < 1:
		return n.errorf("expected %d, not %q", baselineVersion, n.Value)
	case version > baselineVersion:
		return n.errorf("this baseline has version %d, and this program reads version %d; %w", version, baselineVersion, errNewer)
	}
	return nil
}

// needs refuses a mapping that lacks one of some keys.
func (n node) needs(keys ...string) error {
	err := n.pairs(func(key, _ node) error {
		keys = slices.DeleteFunc(keys, func(name string) bool { return name == key.Value })
		return nil
	})
	if err == nil && len(keys) > 0 {
		return n.errorf("the key %q is missing", keys[0])
	}
	return err
}

func readBaselineTool(n node) (tool options.BaselineTool, err error) {
	var verdicts []string
	for _, verdict := range rules.Verdicts() {
		verdicts = append(verdicts, string(verdict))
	}
	err = n.fields(readers{
		"hints": intoList(&tool.Hints, oneOf(rules.BaselineHints()...)),
		"asks": func(n node) error {
			text, err := n.text()
			if err != nil {
				return err
			}
			tool.Asks, err = parseSwitch(text)
			return n.wrap(err)
		},
		"weight":   into(&tool.Weight, oneOf(rules.BaselineWeights()...)),
		"writes":   intoList(&tool.Writes, nil),
		"verdict":  into(&tool.Verdict, oneOf(verdicts...)),
		"findings": intoKnown(&tool.Findings),
	})
	// A safeguard that is left out would not be missed.
	return tool, cmp.Or(err, n.needs("hints", "asks", "weight", "verdict"))
}

func intoKnown(known *options.Known) func(node) error {
	return func(n node) error {
		*known = options.Known{}
		return n.pairs(func(key, value node) error {
			var rule, level string
			err := cmp.Or(into(&rule, ParseRule)(key), into(&level, oneOf(string(rules.Error), string(rules.Warning)))(value))
			(*known)[rule] = level
			return err
		})
	}
}
