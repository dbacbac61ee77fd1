package action

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/org/webmcp-check/checks/options"
)

// workspace is the job's checkout, which the runner and the container share.
type workspace struct {
	dir string
	// owner is set when the action is root and the runner is not.
	owner *options.User
}

func openWorkspace(dir string) (workspace, error) {
	if dir == "" {
		return workspace{}, errors.New("GITHUB_WORKSPACE is not set. This command is the action's entry point; elsewhere run: webmcp-check SITE")
	}
	info, err := os.Stat(dir)
	if err != nil {
		return workspace{}, fmt.Errorf("cannot open the workspace: %w", err)
	}
	opened := workspace{dir: dir}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && os.Geteuid() == 0 && stat.Uid != 0 {
		opened.owner = &options.User{UID: stat.Uid, GID: stat.Gid}
	}
	return opened, nil
}

// abs returns the path that name has in the container.
func (w workspace) abs(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.dir, name)
}

// local returns a report's path relative to the workspace, the one form that means the same to later steps.
func (w workspace) local(name string) (string, error) {
	if name == "-" {
		return "", errors.New("a report cannot go to standard output, which is the workflow's log. Give a file name in place of -")
	}
	relative, err := filepath.Rel(w.dir, w.abs(name))
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("the report %s is outside the workspace, where later steps would not find it. Give a relative path, such as %s",
			name, filepath.Base(name))
	}
	return relative, nil
}

// handOver gives the owner a file that the action wrote, and the folders that it made on the way.
// Left as root's, they could not be cleaned up by the runner.
func (w workspace) handOver(local string) error {
	if w.owner == nil {
		return nil
	}
	for name := local; name != "."; name = filepath.Dir(name) {
		info, err := os.Lstat(w.abs(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Uid == 0 {
			if err := os.Lchown(w.abs(name), int(w.owner.UID), int(w.owner.GID)); err != nil {
				return err
			}
		}
	}
	return nil
}
