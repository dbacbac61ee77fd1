package site

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// hostConfig is what a host's own config file says.
type hostConfig struct {
	// publish is the folder that the host serves, from the config's own. It is empty when the config names none.
	publish string
	headers headerFile
}

// readHeaders reads the header files at the top of files, and the configs of hosts that publish the folder.
func readHeaders(files fs.FS, config Config) (headerFiles, error) {
	netlify, err := config.findHost("netlify.toml", parseNetlify)
	if err != nil {
		return nil, err
	}
	vercel, err := config.findHost("vercel.json", parseVercel)
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, fmt.Errorf("cannot read the site: %w", err)
	}
	var all headerFiles
	for _, entry := range entries {
		name, shown := strings.ToLower(entry.Name()), filepath.Join(config.Name, entry.Name())
		parse := map[string]func(string) ([]headerRule, error){"_headers": parseHeaders, "cabecalhos.json": parseCabecalhos}[name]
		if parse == nil {
			continue
		}
		if name != entry.Name() {
			return nil, fmt.Errorf("%s: servers read this file only under the name %s; rename it", shown, name)
		}
		rules, err := parseFile(files, name, parse)
		if err != nil {
			return nil, inFile(shown, err)
		}
		file := headerFile{rules: rules, paths: everySpelling}
		switch {
		case name != "_headers":
		case config.onCloudflare():
			file = headerFile{rules: lastBlocks(rules), paths: cloudflarePath}
		case netlify != nil:
			file = asNetlify(rules)
		default:
			file.rules = lastBlocks(rules)
		}
		all = append(all, file)
	}
	for _, host := range []*hostConfig{netlify, vercel} {
		if host != nil && len(host.headers.rules) > 0 {
			all = append(all, host.headers)
		}
	}
	return all, nil
}

func parseFile[T any](files fs.FS, name string, parse func(string) (T, error)) (parsed T, err error) {
	text, err := readText(files, name)
	if err != nil {
		return parsed, err
	}
	return parse(text)
}

// projectFolders returns the served folder and those above it, up to the repository's root. Outside a repository it
// ends at the working directory.
func projectFolders(root, workDir string) []string {
	folders := []string{root}
	for last := root; !exists(last, ".git"); folders = append(folders, last) {
		if last == filepath.Dir(last) {
			return folders[:1+max(0, slices.Index(folders, workDir))]
		}
		last = filepath.Dir(last)
	}
	return folders
}

// findHost reads the nearest config of that name. It returns nil if there is none, or if that publishes another folder.
func (c Config) findHost(name string, parse func(string) (hostConfig, error)) (*hostConfig, error) {
	up := slices.IndexFunc(c.Project, func(dir string) bool { return exists(dir, name) })
	if up < 0 {
		return nil, nil
	}
	host, err := parseFile(os.DirFS(c.Project[up]), name, parse)
	if err != nil {
		return nil, inFile(filepath.Join(c.Name, strings.Repeat("../", up), name), err)
	}
	if up > 0 && host.publish != "" && !sameEnding(c.Project[0], host.publish) {
		return nil, nil
	}
	return &host, nil
}

// sameEnding compares only the end, since a host's own settings may name the folder at which publish starts.
func sameEnding(served, publish string) bool {
	return strings.HasSuffix(filepath.ToSlash(served), path.Clean("/"+publish))
}

func (c Config) onCloudflare() bool {
	signs := []string{"wrangler.toml", "wrangler.json", "wrangler.jsonc", "_routes.json", "_worker.js"}
	return slices.ContainsFunc(c.Project, func(dir string) bool {
		return slices.ContainsFunc(signs, func(name string) bool { return exists(dir, name) })
	})
}

// lastBlocks keeps one block for each path, as Cloudflare does: the last one's headers, in the first one's place.
func lastBlocks(rules []headerRule) []headerRule {
	var kept []headerRule
	places := map[string]int{}
	for _, rule := range rules {
		if at, seen := places[rule.pattern]; seen {
			kept[at] = rule
			continue
		}
		places[rule.pattern] = len(kept)
		kept = append(kept, rule)
	}
	return kept
}

// cloudflarePath is where Cloudflare redirects a request before it applies the rules: /login.html to /login.
func cloudflarePath(r request) []string {
	if path.Base(r.file) == "index.html" {
		return []string{strings.TrimSuffix(r.file, "index.html")}
	}
	if clean, ok := strings.CutSuffix(r.file, ".html"); ok {
		return []string{clean}
	}
	return []string{r.path}
}

// requestedPath takes an index also under its folder's path, which is how visitors reach it.
func requestedPath(r request) []string {
	if !isIndex(r.file) {
		return []string{r.path}
	}
	dir, _ := path.Split(r.file)
	return []string{r.path, dir, strings.TrimSuffix(dir, "/")}
}

// everySpelling is for a host that is not known: it returns each path that leads to the same file.
func everySpelling(r request) []string {
	switch {
	case r.file == "":
		return []string{r.path, strings.TrimSuffix(r.path, "/")}
	case isHTML(r.file) && !isIndex(r.file):
		return []string{r.path, r.file, strings.TrimSuffix(r.file, path.Ext(r.file))}
	}
	return append(requestedPath(r), r.file)
}
