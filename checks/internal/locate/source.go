package locate

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/org/webmcp-check/checks/record"
)

const (
	// maxFileSize is that of the largest file searched.
	maxFileSize = 4 << 20
	// Of a longer line, maxShown bytes are kept, from shownBefore bytes before the span.
	maxShown, shownBefore = 240, 40
)

// readFile reads a regular file into buffer. It follows no symbolic link, and does not block on a pipe.
func readFile(abs string, limit int64, buffer *bytes.Buffer) ([]byte, bool) {
	f, err := os.OpenFile(abs, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return nil, false
	}
	buffer.Reset()
	buffer.Grow(int(info.Size()))
	content := buffer.AvailableBuffer()[:info.Size()]
	_, err = io.ReadFull(f, content)
	return content, err == nil
}

// decode gives UTF-8 without a byte order mark.
func decode(raw []byte) []byte {
	if utf8.Valid(raw) {
		return bytes.TrimPrefix(raw, []byte("\uFEFF"))
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return text
}

// source is the content of one file.
type source struct {
	// file and path are as in record.Place.
	file, path string
	raw        []byte
	text       string
	// starts are the offsets of the lines in text.
	starts []int
	hasher *lineHasher
}

func newSource(file, path string, raw []byte) *source {
	text := string(decode(raw))
	return &source{file: file, path: path, raw: raw, text: text, starts: lineStarts(text)}
}

func lineStarts(text string) []int {
	starts := make([]int, 1, 1+strings.Count(text, "\n"))
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// lineAt gives the number of the line that holds an offset.
func (s *source) lineAt(offset int) int {
	line, _ := slices.BinarySearch(s.starts, offset+1)
	return line
}

// line gives a line's text without its end, or "" when there is no such line.
func (s *source) line(number int) string {
	if number < 1 || number > len(s.starts) {
		return ""
	}
	end := len(s.text)
	if number < len(s.starts) {
		end = s.starts[number]
	}
	return strings.TrimRight(s.text[s.starts[number-1]:end], "\r\n")
}

// wholeSpan is a line less its indentation.
func (s *source) wholeSpan(number int) span {
	start, line := s.starts[number-1], s.line(number)
	return span{start + len(line) - len(strings.TrimLeft(line, " \t")), start + len(line)}
}

func (s *source) wholeLine(number int) record.Place { return s.place(s.wholeSpan(number)) }

// place is that of a span, cut at the end of its first line.
func (s *source) place(at span) record.Place {
	number := s.lineAt(at.start)
	line, offset := s.line(number), s.starts[number-1]
	start := min(at.start-offset, len(line))
	from, to := 0, len(line)
	if len(line) > maxShown {
		from = runeStart(line, max(0, start-shownBefore))
		to = runeStart(line, min(len(line), from+maxShown))
	}
	end := max(start, min(at.end-offset, to))
	first := 1 + units(line[:from])
	column := first + units(line[from:start])
	if s.hasher == nil {
		s.hasher = newLineHasher(s.raw)
	}
	return record.Place{
		File: s.file, Path: s.path, Line: number, Column: column, EndColumn: column + max(1, units(line[start:end])),
		Source: strings.Clone(line[from:to]), SourceColumn: first, LineHash: s.hasher.hash(number),
	}
}

// runeStart moves an offset back to the start of its character.
func runeStart(text string, offset int) int {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// units is the length of text in UTF-16.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}
