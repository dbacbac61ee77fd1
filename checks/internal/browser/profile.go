package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// profilePrefix and a number name a profile's folder.
const profilePrefix = "webmcp-check-profile-"

// errTempFolder marks a fault that no other browser would get past.
var errTempFolder = errors.New("set TMPDIR to another folder, such as /tmp")

// profile is a browser's temporary folder. Its run holds a lock on it, which the kernel lifts however the run ends:
// a profile that nobody holds was left behind.
type profile struct {
	// held is the outer folder. It stays the checker's own, so that its owner says whose run it was.
	held *os.File
	// home is the folder inside it, which belongs to the account that runs the browser.
	home string
	// swept is closed when the profiles of killed runs are gone.
	swept chan struct{}
}

// newProfile makes a profile in the folder temp, and clears away those of killed runs while the browser starts.
func newProfile(temp string) (*profile, error) {
	held, err := claimFolder(temp)
	if err != nil {
		return nil, tempFault(temp, err)
	}
	p := &profile{held: held, home: filepath.Join(held.Name(), "home"), swept: make(chan struct{})}
	go func() {
		defer close(p.swept)
		sweepProfiles(temp, os.Geteuid())
	}()
	if err := os.Mkdir(p.home, 0o700); err != nil {
		p.remove()
		return nil, tempFault(temp, err)
	}
	return p, nil
}

func tempFault(temp string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("the browser's profile cannot be made in the temporary folder %s (%w): %w", temp, err, errTempFolder)
}

// claimFolder makes a folder and locks it. Another run may sweep it away between the two, and then it starts over.
func claimFolder(temp string) (*os.File, error) {
	temp, err := filepath.Abs(temp)
	if err != nil {
		return nil, err
	}
	for {
		path, err := os.MkdirTemp(temp, profilePrefix)
		if err != nil {
			return nil, err
		}
		folder, err := openFolder(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, errors.Join(err, os.Remove(path))
		}
		// On a file system without locks no run can take one, so none sweeps either.
		taken := errors.Is(tryLock(folder), syscall.EWOULDBLOCK)
		if _, err := os.Lstat(path); err == nil && !taken {
			return folder, nil
		}
		_ = folder.Close()
	}
}

func openFolder(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
}

func tryLock(folder *os.File) error {
	return syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// sweepProfiles removes the user's profiles that no run holds.
func sweepProfiles(temp string, user int) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		number, named := strings.CutPrefix(entry.Name(), profilePrefix)
		if !named || number == "" || strings.Trim(number, "0123456789") != "" {
			continue
		}
		folder, err := openFolder(filepath.Join(temp, entry.Name()))
		if err != nil {
			continue
		}
		var status syscall.Stat_t
		if syscall.Fstat(int(folder.Fd()), &status) == nil && int(status.Uid) == user && tryLock(folder) == nil {
			_ = os.RemoveAll(folder.Name())
		}
		_ = folder.Close()
	}
}

// giveTo lets another account use the profile.
func (p *profile) giveTo(account int) error {
	return errors.Join(p.held.Chmod(0o711), os.Chown(p.home, account, account))
}

// closedAncestor returns a folder above the profile that other accounts may not enter, or "".
func (p *profile) closedAncestor() string {
	for path := p.held.Name(); path != filepath.Dir(path); {
		path = filepath.Dir(path)
		if info, err := os.Stat(path); err == nil && info.Mode()&0o001 == 0 {
			return path
		}
	}
	return ""
}

// tempDir is the TMPDIR of a browser that runs in home. A full Chromium binds a socket some 55 bytes below it, and a
// socket's path holds 107 at most, so a long one is given as a relative path.
func (p *profile) tempDir() string {
	const longest = 48
	if len(p.home) > longest {
		return "."
	}
	return p.home
}

func (p *profile) remove() {
	// A process that is dying may still add a file while the folder is emptied.
	for range 20 {
		if os.RemoveAll(p.held.Name()) == nil {
			break
		}
	}
	_ = p.held.Close()
	<-p.swept
}
