package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
)

// vercelConfig is what matters of vercel.json.
type vercelConfig struct {
	OutputDirectory string
	CleanURLs       bool
	TrailingSlash   *bool
	Headers         []vercelHeaders
}

type vercelHeaders struct {
	Source       string
	Headers      []struct{ Key, Value string }
	Has, Missing []json.RawMessage
}

func parseVercel(text string) (hostConfig, error) {
	var config vercelConfig
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = errorAt(text, syntax.Offset, fmt.Errorf("this is not valid JSON (%w); correct it", syntax))
		} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = errorAt(text, wrong.Offset, fmt.Errorf("this %s is not what Vercel expects here; correct it", wrong.Value))
		}
		return hostConfig{}, err
	}
	file := headerFile{paths: config.paths, replaces: true}
	for i, entry := range config.Headers {
		rule, err := entry.rule()
		if err != nil {
			return hostConfig{}, fmt.Errorf("entry %d of headers: %w", i+1, err)
		}
		file.rules = append(file.rules, rule)
	}
	return hostConfig{publish: config.OutputDirectory, headers: file}, nil
}

func (entry vercelHeaders) rule() (headerRule, error) {
	match, err := compileSource(entry.Source)
	if err != nil {
		return headerRule{}, err
	}
	rule := headerRule{pattern: entry.Source}
	// A header that depends on a cookie, a query or a host does not reach every visitor.
	if len(entry.Has)+len(entry.Missing) == 0 {
		rule.match = match
	}
	for _, header := range entry.Headers {
		f, err := newField(header.Key, header.Value)
		if err != nil {
			return rule, err
		}
		rule.fields = append(rule.fields, f)
	}
	return rule, nil
}

// paths follows the redirects of cleanUrls and trailingSlash, which come before the headers.
func (c *vercelConfig) paths(r request) []string {
	var paths []string
	for _, asked := range requestedPath(r) {
		if c.CleanURLs && path.Base(asked) == "index.html" {
			continue
		}
		if c.CleanURLs {
			asked = strings.TrimSuffix(asked, ".html")
		}
		if c.TrailingSlash != nil {
			asked = strings.TrimSuffix(asked, "/")
			if *c.TrailingSlash && asked != "" && path.Ext(asked) == "" {
				asked += "/"
			}
		}
		paths = append(paths, asked)
	}
	return paths
}
