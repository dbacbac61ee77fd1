package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"

	"github.com/org/webmcp-check/checks/rules"
	"github.com/org/webmcp-check/cmd/internal/render"
	"github.com/org/webmcp-check/cmd/internal/settings"
	"github.com/org/webmcp-check/sarif"
)

// standardOutput, as a report's path, sends it to standard output and the terminal report to standard error.
const standardOutput = "-"

// reportFile is a report that the user asked for.
type reportFile struct {
	format, path string
	write        func(io.Writer, *rules.Report) error
	isOurs       func([]byte) bool
}

// reportFiles puts SARIF last, so that it exists only when every other report does.
func reportFiles(s *settings.Settings) []reportFile {
	writeSARIF := func(w io.Writer, report *rules.Report) error {
		return sarif.Write(w, report, sarif.Tool{
			Version: productVersion(), Category: s.Category, Site: s.Options.Site, Project: projectFolder(s),
		})
	}
	var files []reportFile
	for _, file := range []reportFile{
		{"HTML", s.HTML, render.HTML, render.IsHTML},
		{"JSON", s.JSON, render.JSON, render.IsJSON},
		{"SARIF", s.SARIF, writeSARIF, sarif.IsOurs},
	} {
		switch file.path {
		case "":
			continue
		case standardOutput, "/dev/stdout":
			file.path = standardOutput
		default:
			file.path = s.Path(file.path)
		}
		files = append(files, file)
	}
	return files
}

// projectFolder returns the config's folder when that lies below the working directory.
func projectFolder(s *settings.Settings) string {
	dir, _ := filepath.Abs(s.Options.Dir)
	config, _ := filepath.Abs(s.Path(s.Options.ConfigFile))
	folder, err := filepath.Rel(dir, filepath.Dir(config))
	if err != nil || s.Options.ConfigFile == "" || !filepath.IsLocal(folder) {
		return ""
	}
	return filepath.ToSlash(folder)
}

// discardReports removes what an earlier run left at the reports' paths, which would pass for this run's result.
// A file that is not one of our reports stays.
func discardReports(s *settings.Settings) {
	for _, file := range reportFiles(s) {
		if file.isStream() {
			continue
		}
		if data, err := os.ReadFile(file.path); err == nil && file.isOurs(data) {
			_ = os.Remove(file.path)
		}
	}
}

// refuseBadPaths finds, before the run, a report that could not be written or would destroy a file that matters.
func refuseBadPaths(files []reportFile, s *settings.Settings) error {
	site := s.Path(s.Options.Site)
	inputs := []string{
		site, filepath.Join(site, "index.html"), filepath.Join(site, "exemplos.json"), filepath.Join(site, "cabecalhos.json"),
		s.Path("index.html"), s.Path("package.json"), s.Path(s.Options.ConfigFile), s.Path(s.Options.StorageStateFile),
		s.Path(s.BaselineFile),
	}
	formats := map[string]string{}
	for _, file := range files {
		path, _ := filepath.Abs(file.path)
		if other := formats[path]; other != "" && file.path != os.DevNull {
			return fmt.Errorf("the %s and %s reports would both go to %s; give each its own path", other, file.format, file.path)
		}
		formats[path] = file.format
		if err := file.probe(); err != nil {
			return file.explain(err)
		}
		if slices.ContainsFunc(inputs, file.wouldDestroy) {
			return fmt.Errorf("the %s report would overwrite %s, which belongs to the site or its settings; give the report another path", file.format, file.path)
		}
	}
	return nil
}

func (f reportFile) wouldDestroy(input string) bool {
	mine, err := os.Stat(f.path)
	other, otherErr := os.Stat(input)
	if err != nil || otherErr != nil || f.isStream() || !os.SameFile(mine, other) {
		return false
	}
	data, err := os.ReadFile(f.path)
	return err != nil || !f.isOurs(data)
}

// isStream is set for a device or a pipe, which is written in place and never replaced or removed.
func (f reportFile) isStream() bool {
	info, err := os.Stat(f.path)
	return f.path == standardOutput || f.path == "/dev/stderr" || strings.HasPrefix(f.path, "/dev/fd/") ||
		(err == nil && !info.Mode().IsRegular() && !info.IsDir())
}

// probe tries the nearest folder of the path that exists, and leaves nothing behind.
func (f reportFile) probe() error {
	if f.isStream() {
		return nil
	}
	info, err := os.Stat(f.path)
	switch {
	case strings.HasSuffix(f.path, "/") || (err == nil && info.IsDir()):
		return syscall.EISDIR
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	for folder := filepath.Dir(f.path); ; folder = filepath.Dir(folder) {
		trial, err := os.CreateTemp(folder, ".webmcp-check-*")
		if err == nil {
			return errors.Join(trial.Close(), os.Remove(trial.Name()))
		}
		if _, missing := os.Stat(folder); missing == nil || folder == filepath.Dir(folder) {
			return err
		}
	}
}

// save writes the report whole or not at all.
func (f reportFile) save(report *rules.Report) error {
	var data bytes.Buffer
	err := f.write(&data, report)
	switch {
	case err != nil:
	case f.path == standardOutput:
		_, err = data.WriteTo(os.Stdout)
	case f.isStream():
		err = os.WriteFile(f.path, data.Bytes(), 0o666)
	default:
		if err = os.MkdirAll(filepath.Dir(f.path), 0o777); err == nil {
			err = renameio.WriteFile(f.path, data.Bytes(), 0o666, renameio.WithTempDir(filepath.Dir(f.path)))
		}
	}
	if err != nil {
		return f.explain(err)
	}
	return nil
}

func (f reportFile) explain(err error) error {
	remedy := "name a file in a folder that you can write to"
	// The system's own words are enough: the rest of the error names a temporary file.
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		if err = errno; errno == syscall.ENOSPC || errno == syscall.EDQUOT {
			remedy = "free some space, or write it elsewhere"
		}
	}
	what := f.format + " report"
	if f.format == baselineFormat {
		what = baselineFormat
	}
	return fmt.Errorf("cannot write the %s to %s: %w; %s", what, f.path, err, remedy)
}
