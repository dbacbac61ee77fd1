package site

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxHeaderFile is the size in bytes past which a header file is refused.
const maxHeaderFile = 1 << 20

// readText returns a small file as UTF-8 with LF line ends.
func readText(files fs.FS, name string) (string, error) {
	switch info, err := fs.Stat(files, name); {
	case err != nil || !info.Mode().IsRegular():
		return "", errors.New("this is not a file inside its folder; put the file itself there")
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

// lineError is a fault on one line of a file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %v", e.line, e.err) }

// errorAt puts a fault on the line of the last character that a decoder read.
func errorAt(text string, offset int64, err error) error {
	return &lineError{1 + strings.Count(strings.TrimSpace("."+text[:offset]), "\n"), err}
}

// inFile puts a file's name before a fault in it.
func inFile(name string, err error) error {
	if _, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
