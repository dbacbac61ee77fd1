package site

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxHeaderFile is the size in bytes past which a header file is refused.
const maxHeaderFile = 1 << 20

// headerRules is what a folder's header files say.
type headerRules struct {
	found bool
	rules []headerRule
}

// headerRule gives headers to the paths that match a pattern.
type headerRule struct {
	// pattern is nil in a rule that never applies here.
	pattern *regexp.Regexp
	fields  []field
}

// field adds a header or, with detach, takes back what earlier fields gave it.
type field struct {
	name, value string
	detach      bool
}

// lineError is a fault on one line of a header file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }

// readHeaders reads the header files at the top of files. Dir is that folder's name in errors.
func readHeaders(files fs.FS, dir string) (headerRules, error) {
	var all headerRules
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return all, fmt.Errorf("cannot read the site: %w", err)
	}
	for _, entry := range entries {
		var parse func(string) ([]headerRule, error)
		name, shown := strings.ToLower(entry.Name()), filepath.Join(dir, entry.Name())
		switch name {
		case "_headers":
			parse = parseHeaders
		case "cabecalhos.json":
			parse = parseCabecalhos
		default:
			continue
		}
		if name != entry.Name() {
			return all, fmt.Errorf("%s: servers read this file only under the name %s; rename it", shown, name)
		}
		text, err := readText(files, name)
		if err != nil {
			return all, fmt.Errorf("%s: %w", shown, err)
		}
		rules, err := parse(text)
		if err != nil {
			return all, fmt.Errorf("%s:%w", shown, err)
		}
		all = headerRules{true, append(all.rules, rules...)}
	}
	return all, nil
}

// readText returns a small file as UTF-8 with LF line ends.
func readText(files fs.FS, name string) (string, error) {
	switch info, err := fs.Stat(files, name); {
	case err != nil || !info.Mode().IsRegular():
		return "", errors.New("this is not a file inside the served folder; put the file itself there")
	case info.Size() > maxHeaderFile:
		return "", errors.New("the file is over the limit of 1 MiB; cover many paths with one * rule")
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

// wildcard finds a splat or a :placeholder.
var wildcard = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\*|:[A-Za-z]\w*`) })

// compilePattern turns a path with splats and placeholders into a regular expression with named groups.
func compilePattern(pattern string) (*regexp.Regexp, error) {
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
	return compiled, nil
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

// headersFor applies, in order, each rule that matches one of paths, written with or without the base.
func (h headerRules) headersFor(base string, paths []string) http.Header {
	var candidates []string
	for _, p := range paths {
		candidates = append(candidates, "/"+p, base+p)
	}
	candidates = slices.Compact(candidates)

	header := http.Header{}
	for _, rule := range h.rules {
		if rule.pattern == nil {
			continue
		}
		if i := slices.IndexFunc(candidates, rule.pattern.MatchString); i >= 0 {
			rule.apply(header, rule.pattern.FindStringSubmatch(candidates[i]))
		}
	}
	// These frame the reply, so they are the server's alone.
	header.Del("Content-Length")
	header.Del("Transfer-Encoding")
	return header
}

func (r headerRule) apply(header http.Header, match []string) {
	for _, f := range r.fields {
		if f.detach {
			header.Del(f.name)
			continue
		}
		value := wildcard().ReplaceAllStringFunc(f.value, func(word string) string {
			if i := r.pattern.SubexpIndex(word[1:]); i > 0 {
				return (&url.URL{Path: match[i]}).EscapedPath()
			}
			return word
		})
		if !slices.Contains(header[f.name], value) {
			header.Add(f.name, value)
		}
	}
}
