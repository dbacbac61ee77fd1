package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize bounds the config, the baseline, the examples and the storage state.
const maxFileSize = 16 << 20

// readText returns a file as UTF-8. Its errors call the file name.
func readText(path, name string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	return decodeText(file, name)
}

func decodeText(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case len(data) > maxFileSize:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; check that it is the right file", name, maxFileSize>>20)
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", name)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// decodeJSON is json.Unmarshal with errors that name the file, the line and the shape that was expected.
func decodeJSON(data []byte, name, shape string, into any) error {
	err := json.Unmarshal(data, into)
	line := func(offset int64) int { return 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: not valid JSON: %w; JSON takes double quotes, and no comments or trailing commas", name, line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: unexpected JSON value; the file must hold %s", name, line(wrong.Offset), shape)
	}
	return err
}
