package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// disk is a folder as a file system without its private files, under whatever name they are asked for.
type disk struct {
	path    string
	root    *os.Root
	private []string
}

// openDisk opens the folder at path, which has no symbolic links in it. Private paths that name no file are harmless.
func openDisk(path string, private ...string) (*disk, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &disk{filepath.Clean(path), root, private}, nil
}

func (d *disk) Open(name string) (fs.File, error) {
	name, _, err := d.follow(name)
	if err != nil {
		return nil, err
	}
	return d.root.Open(name)
}

// Stat spares fs.Stat from opening the file, which blocks on a named pipe.
func (d *disk) Stat(name string) (fs.FileInfo, error) {
	_, info, err := d.follow(name)
	return info, err
}

// follow returns the name that the links in name lead to, unless that is private or outside the folder.
func (d *disk) follow(name string) (string, fs.FileInfo, error) {
	resolved, err := filepath.EvalSymlinks(filepath.Join(d.path, name))
	if err != nil {
		return "", nil, err
	}
	if name = relative(d.path, resolved); filepath.IsAbs(name) || withheld(name) {
		return "", nil, fs.ErrNotExist
	}
	info, err := d.root.Stat(name)
	if err != nil {
		return "", nil, err
	}
	// Identity covers hard links and file systems that ignore letter case. It is taken anew each time, since editors
	// save by replacing the file.
	if !info.IsDir() && slices.ContainsFunc(d.private, func(path string) bool {
		private, err := os.Stat(path)
		return err == nil && os.SameFile(info, private)
	}) {
		return "", nil, fs.ErrNotExist
	}
	return name, info, nil
}

// withheld says whether a slash-separated name is a dotfile, lies in a dot folder, or is a config file.
func withheld(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") && part != "." && part != ".well-known" ||
			strings.EqualFold(part, "webmcp-check.yml") || strings.EqualFold(part, "webmcp-check.yaml") {
			return true
		}
	}
	return false
}
