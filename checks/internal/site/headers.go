package site

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"
)

// headerFiles is what a site's files say of its headers, in the order in which they apply.
type headerFiles []headerFile

// headerFile holds one file's rules, and how its host applies them.
type headerFile struct {
	rules []headerRule
	// paths returns the paths below the base with which the host compares the rules.
	paths func(request) []string
	// replaces is set when a later rule's value takes the place of an earlier one's, and is not added to it.
	replaces bool
}

// request is a path below the base, and the file that answers it. The single-page fallback has no file.
type request struct{ path, file string }

// headerRule gives headers to the paths that match a pattern.
type headerRule struct {
	// pattern is as the file writes it.
	pattern string
	// match is nil in a rule that never applies here.
	match  matcher
	fields []field
}

// matcher reports whether a path matches a pattern, and what each placeholder then stands for.
type matcher func(path string) (placeholders map[string]string, ok bool)

// field adds a header or, with detach, takes back what earlier fields gave it.
type field struct {
	name, value string
	detach      bool
}

// wildcard finds a splat or a :placeholder.
var wildcard = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*|:[A-Za-z]\w*`) })

// compilePattern reads a path with splats and placeholders.
func compilePattern(pattern string) (matcher, error) {
	literal := func(text string) string {
		if plain, err := url.PathUnescape(text); err == nil {
			text = plain
		}
		return regexp.QuoteMeta(text)
	}
	var source strings.Builder
	done := 0
	for _, at := range wildcard().FindAllStringIndex(pattern, -1) {
		group := "(?P<splat>.*)"
		if pattern[at[0]] == ':' {
			group = "(?P<" + pattern[at[0]+1:at[1]] + ">[^/]+)"
		}
		source.WriteString(literal(pattern[done:at[0]]) + group)
		done = at[1]
	}
	compiled, err := regexp.Compile("^" + source.String() + literal(pattern[done:]) + "$")
	if err != nil {
		return nil, fmt.Errorf("%.60q is not a path in UTF-8; write it as in /login.html or /checkout/*", pattern)
	}
	return func(path string) (map[string]string, bool) {
		groups := compiled.FindStringSubmatch(path)
		placeholders := map[string]string{}
		for i, text := range slices.Backward(groups) {
			placeholders[compiled.SubexpNames()[i]] = text
		}
		return placeholders, groups != nil
	}, nil
}

func newField(name, value string) (field, error) {
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !httpguts.ValidHeaderFieldName(name) {
		return field{}, fmt.Errorf("%.60q is not a header's name; write it as in Permissions-Policy, without spaces or quotes", name)
	}
	if !httpguts.ValidHeaderFieldValue(value) {
		return field{}, fmt.Errorf("the value of %.60s holds a line break or a control character; remove it", name)
	}
	return field{name: http.CanonicalHeaderKey(name), value: value}, nil
}

// headersFor applies, in order, each rule that matches the request's path, written with or without the base.
func (files headerFiles) headersFor(base string, asked request) http.Header {
	header := http.Header{}
	for _, file := range files {
		var candidates []string
		for _, path := range file.paths(asked) {
			candidates = append(candidates, "/"+path, base+path)
		}
		candidates = slices.Compact(candidates)
		for _, rule := range file.rules {
			if placeholders, ok := rule.matchAny(candidates); ok {
				rule.apply(header, placeholders, file.replaces)
			}
		}
	}
	// These frame the reply, so they are the server's alone.
	header.Del("Content-Length")
	header.Del("Transfer-Encoding")
	return header
}

func (r headerRule) matchAny(paths []string) (map[string]string, bool) {
	if r.match == nil {
		return nil, false
	}
	for _, path := range paths {
		if placeholders, ok := r.match(path); ok {
			return placeholders, true
		}
	}
	return nil, false
}

func (r headerRule) apply(header http.Header, placeholders map[string]string, replace bool) {
	if replace {
		for _, f := range r.fields {
			header.Del(f.name)
		}
	}
	for _, f := range r.fields {
		if f.detach {
			header.Del(f.name)
			continue
		}
		value := wildcard().ReplaceAllStringFunc(f.value, func(word string) string {
			if text, ok := placeholders[word[1:]]; ok && word != "*" {
				return (&url.URL{Path: text}).EscapedPath()
			}
			return word
		})
		if !slices.Contains(header[f.name], value) {
			header.Add(f.name, value)
		}
	}
}
