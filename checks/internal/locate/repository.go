package locate

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// repository is the set of files on which a finding may land.
type repository struct {
	root string
	// submodule is the folder of the submodule or work tree that holds the site, if one does.
	submodule string
	// files are sorted, relative to root, with forward slashes.
	files []string

	index  sync.Once
	byName map[string][]string
}

// findRepository picks the repository of the working directory, or that of the served folder when it lies in another.
func findRepository(dir, served string) *repository {
	repo := &repository{root: dir}
	if root, _ := gitRoot(dir); root != "" {
		repo.root = root
	}
	if served == "" {
		return repo
	}
	_, inside := repo.relative(served)
	own, linked := gitRoot(served)
	switch {
	case own == "" && !inside:
		repo.root = served
	case own == "" || own == repo.root:
	case linked && inside:
		repo.submodule, _ = repo.relative(own)
	default:
		repo.root = own
	}
	return repo
}

// gitRoot finds the work tree that holds dir. It is linked when its .git is a file, as a submodule's is.
func gitRoot(dir string) (root string, linked bool) {
	for {
		if info, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir, !info.IsDir()
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// realPath is absolute and, if the file exists, free of symbolic links.
func realPath(name string) string {
	if abs, err := filepath.Abs(name); err == nil {
		name = abs
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// relative names an absolute path from the root, which is itself "".
func (r *repository) relative(abs string) (file string, inside bool) {
	rel, err := filepath.Rel(r.root, abs)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	if rel == "." {
		return "", true
	}
	return filepath.ToSlash(rel), true
}

func (r *repository) absolute(file string) string {
	return filepath.Join(r.root, filepath.FromSlash(file))
}

func (r *repository) has(file string) bool {
	_, found := slices.BinarySearch(r.files, file)
	return found
}

// named lists the files of a name, in any folder.
func (r *repository) named(name string) []string {
	r.index.Do(func() {
		r.byName = map[string][]string{}
		for _, file := range r.files {
			r.byName[path.Base(file)] = append(r.byName[path.Base(file)], file)
		}
	})
	return r.byName[name]
}

// under lists the files in a folder, at any depth.
func (r *repository) under(folder string) []string {
	if folder == "" {
		return r.files
	}
	// In the order of bytes, "0" follows "/".
	from, _ := slices.BinarySearch(r.files, folder+"/")
	to, _ := slices.BinarySearch(r.files, folder+"0")
	return r.files[from:to]
}

// fileAt names the repository's file at an absolute path, following symbolic links, or gives "".
func (r *repository) fileAt(abs string) string {
	if file, _ := r.relative(realPath(abs)); r.has(file) {
		return file
	}
	return ""
}

func (r *repository) list(ctx context.Context) {
	r.add(ctx, "")
	if r.submodule != "" {
		r.add(ctx, r.submodule)
	}
	slices.Sort(r.files)
	r.files = slices.Compact(r.files)
}

func (r *repository) add(ctx context.Context, folder string) {
	listing, err := gitFiles(ctx, r.absolute(folder))
	if err != nil {
		r.walk(ctx, folder, nil)
		return
	}
	for file := range strings.SplitSeq(listing, "\x00") {
		if file != "" {
			r.files = append(r.files, path.Join(folder, file))
		}
	}
}

// gitFiles lists what is tracked or would be after "git add". The repository may be a stranger's, so nothing
// that its own config names may run: no monitor, hook or pager, and no transport for a partial clone's missing objects.
func gitFiles(ctx context.Context, root string) (string, error) {
	gitDir := filepath.Join(root, ".git")
	if _, err := os.Stat(gitDir); err != nil {
		return "", err
	}
	// Naming the git directory skips discovery, and with it the refusal of another user's repository.
	cmd := exec.CommandContext(ctx, "git", "--no-pager", "--no-optional-locks", "--git-dir", gitDir, "--work-tree", root,
		"-c", "core.fsmonitor=", "-c", "core.hooksPath="+os.DevNull,
		"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules")
	cmd.Dir = root
	// Git gets neither the action's token nor a hook's GIT_INDEX_FILE, which may describe another repository.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"}
	out, err := cmd.Output()
	return string(out), err
}

// maxWalked bounds the listing of a folder that is no project, such as a home directory.
const maxWalked = 200_000

// walk lists a folder without git, less what its .gitignore files exclude. What cannot be read is left out.
func (r *repository) walk(ctx context.Context, folder string, ignored []gitignore.Pattern) {
	entries, err := os.ReadDir(r.absolute(folder))
	if err != nil || ctx.Err() != nil || len(r.files) >= maxWalked {
		return
	}
	parts := segments(folder)
	ignored = slices.Clip(ignored)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == ".gitignore" }) {
		rules, _ := readFile(r.absolute(path.Join(folder, ".gitignore")), maxFileSize, new(bytes.Buffer))
		for line := range strings.Lines(string(decode(rules))) {
			if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
				ignored = append(ignored, gitignore.ParsePattern(line, parts))
			}
		}
	}
	matcher := gitignore.NewMatcher(ignored)
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name == ".git" || name == "node_modules" || matcher.Match(append(parts, name), entry.IsDir()):
		case entry.IsDir():
			r.walk(ctx, path.Join(folder, name), ignored)
		case entry.Type().IsRegular():
			r.files = append(r.files, path.Join(folder, name))
		}
	}
}

// segments splits a relative path, of which the root has none.
func segments(name string) []string {
	if name == "" || name == "." {
		return nil
	}
	return strings.Split(name, "/")
}

// within reports whether file lies under folder.
func within(file, folder string) bool {
	rest, ok := strings.CutPrefix(file, folder)
	return folder == "" || ok && strings.HasPrefix(rest, "/")
}
