package backend

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/ncruces/go-sqlite3"

	"github.com/org/webmcp-check/checks/options"
)

// lockLimit is how long the app may keep the checker waiting for a lock.
const lockLimit = 5 * time.Second

// sqlite is saved and restored page by page, through the backup API. That runs no trigger and checks no foreign key,
// brings back rowids and sequences, and needs none of the functions, collations and modules that the app has loaded.
//
// The driver's locks belong to its own descriptor. Those of C's SQLite belong to the process, and would be dropped
// when another part of the checker, searching the project for sources, closed the same file.
type sqlite struct {
	name, path string
	conn       *sqlite3.Conn
	// file is the one that conn has open, and opened counts the connections so far.
	file   fs.FileInfo
	opened int
	// copies is a private folder for what save writes, and saved counts those files.
	copies string
	saved  int
}

func openSQLite(opts *options.Options) (database, error) {
	path := opts.Database
	if !filepath.IsAbs(path) {
		path = filepath.Join(opts.Dir, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	copies, err := os.MkdirTemp("", "webmcp-check-database-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for a copy of the database: %w", err)
	}
	return &sqlite{name: opts.Database, path: path, copies: copies}, nil
}

func (s *sqlite) String() string { return s.name }

// connect follows the path to a new file, which is what a seed script usually leaves.
func (s *sqlite) connect(ctx context.Context) error {
	file, err := os.Stat(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("there is no such file; seed it before the check, or correct the path")
	case err != nil:
		return err
	case !file.Mode().IsRegular():
		return errors.New("it is not a file; name the SQLite file itself")
	case s.conn == nil || !os.SameFile(file, s.file):
		if err := s.reopen(file); err != nil {
			return err
		}
	}
	s.conn.SetInterrupt(ctx)
	return nil
}

func (s *sqlite) reopen(file fs.FileInfo) error {
	if s.conn != nil {
		// The last connection to a file deletes its log by name, which is now the name of the new file's log.
		_, _ = s.conn.Config(sqlite3.DBCONFIG_NO_CKPT_ON_CLOSE, true)
	}
	s.disconnect()
	conn, err := sqlite3.OpenFlags(s.path, sqlite3.OPEN_READWRITE)
	if err != nil {
		return err
	}
	s.conn, s.file = conn, file
	s.opened++
	if readOnly, _ := conn.ReadOnly("main"); readOnly {
		err = errors.New("this user cannot write to it, so its rows could not be put back")
	} else if err = conn.BusyTimeout(lockLimit); err == nil {
		err = conn.Exec("pragma synchronous = off; select count(*) from sqlite_schema")
	}
	if err != nil {
		s.disconnect()
		return err
	}
	s.shareJournal()
	return nil
}

// shareJournal hands the files of WAL mode to the database's owner. The first connection makes them, and as root's
// they would leave an app that connects later unable to write.
func (s *sqlite) shareJournal() {
	if owner, ok := s.file.Sys().(*syscall.Stat_t); ok && os.Geteuid() == 0 {
		for _, suffix := range []string{"-wal", "-shm"} {
			_ = os.Lchown(s.conn.Filename("main").String()+suffix, int(owner.Uid), int(owner.Gid))
		}
	}
}

func (s *sqlite) version(ctx context.Context) (version string, err error) {
	if err := s.connect(ctx); err != nil {
		return "", err
	}
	err = eachRow(s.conn, "pragma data_version", func(r row) error {
		version = fmt.Sprint(s.opened, " ", r[0].text)
		return nil
	})
	return version, err
}

func (s *sqlite) read(ctx context.Context) (*snapshot, error) {
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	return readSQLite(s.conn)
}

func (s *sqlite) save(ctx context.Context) (*snapshot, error) {
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	if err := checkPages(s.conn); err != nil {
		return nil, err
	}
	s.saved++
	file := filepath.Join(s.copies, fmt.Sprint(s.saved, ".db"))
	if err := s.conn.Backup("main", fileURI(file)+"?_pragma=synchronous(off)"); err != nil {
		return nil, err
	}
	// The rows are read from the copy, so that they are the ones that restore brings back.
	conn, err := sqlite3.OpenFlags(file, sqlite3.OPEN_READWRITE)
	if err != nil {
		return nil, err
	}
	defer conn.Close() //nolint:errcheck // Nothing was written.
	saved, err := readSQLite(conn)
	if err != nil {
		return nil, err
	}
	saved.file = file
	return saved, nil
}

func (s *sqlite) restore(ctx context.Context, saved *snapshot) error {
	if err := s.connect(ctx); err != nil {
		return err
	}
	return s.conn.Restore("main", fileURI(saved.file))
}

func fileURI(path string) string { return "file:" + (&url.URL{Path: path}).EscapedPath() }

func (s *sqlite) disconnect() {
	if s.conn != nil {
		s.conn.SetInterrupt(context.Background())
		_ = s.conn.Close()
		s.conn = nil
	}
}

func (s *sqlite) close() {
	s.disconnect()
	_ = os.RemoveAll(s.copies)
}
