package site

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// netlifyConfig is what matters of netlify.toml.
type netlifyConfig struct {
	Build   struct{ Publish string }
	Headers []struct {
		For    string
		Values map[string]netlifyValue
	}
}

// netlifyValue is a header's value: a list, or text that may go on in the next line after a comma.
type netlifyValue string

func (v *netlifyValue) UnmarshalTOML(data any) error {
	items, isList := data.([]any)
	if !isList {
		items = []any{data}
	}
	var texts []string
	for _, item := range items {
		text, ok := item.(string)
		if !ok {
			return errors.New("a header's value is not text in quotes")
		}
		texts = append(texts, text)
	}
	*v = netlifyValue(regexp.MustCompile(`\s*\n\s*`).ReplaceAllString(strings.Join(texts, ", "), " "))
	return nil
}

func parseNetlify(text string) (hostConfig, error) {
	var config netlifyConfig
	if _, err := toml.Decode(text, &config); err != nil {
		if fault, ok := errors.AsType[toml.ParseError](err); ok {
			err = &lineError{fault.Position.Line, fmt.Errorf("this is not what Netlify reads (%s); correct it", fault.Message)}
		}
		return hostConfig{}, err
	}
	var rules []headerRule
	for i, block := range config.Headers {
		rule, err := netlifyRule(strings.TrimSpace(block.For), block.Values)
		if err != nil {
			return hostConfig{}, fmt.Errorf("[[headers]] number %d: %w", i+1, err)
		}
		rules = append(rules, rule)
	}
	return hostConfig{publish: config.Build.Publish, headers: asNetlify(rules)}, nil
}

func netlifyRule(pattern string, values map[string]netlifyValue) (headerRule, error) {
	if pattern == "" {
		return headerRule{}, errors.New(`it names no path; add a line such as for = "/*"`)
	}
	if !isURL(pattern) {
		pattern = "/" + strings.TrimPrefix(pattern, "/")
	}
	rule, err := parsePathLine(pattern)
	if err != nil {
		return rule, err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		f, err := newField(name, string(values[name]))
		if err != nil {
			return rule, err
		}
		rule.fields = append(rule.fields, f)
	}
	return rule, nil
}

// asNetlify applies rules as Netlify does, to which a path is the same in any case and with or without a final slash.
func asNetlify(rules []headerRule) headerFile {
	for i, rule := range rules {
		if lower, err := parsePathLine(strings.ToLower(rule.pattern)); err == nil {
			rules[i].match = lower.match
		}
	}
	return headerFile{rules: rules, replaces: true, paths: func(r request) (paths []string) {
		for _, asked := range requestedPath(r) {
			bare := strings.TrimSuffix(strings.ToLower(asked), "/")
			paths = append(paths, bare, strings.TrimPrefix(bare+"/", "/"))
		}
		return paths
	}}
}
