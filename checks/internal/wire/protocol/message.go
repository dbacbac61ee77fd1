package protocol

import (
	"bytes"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// message is a request taken apart once, for all adapters.
type message struct {
	*Request
	// method is the one that the server acts on.
	method string
	// path is still escaped.
	path  string
	query pairs
	// json and form hold the body, if it is one of those.
	json any
	form pairs
}

func parse(req *Request) *message {
	m := &message{Request: req}
	m.path, m.query = splitAddress(req.URL)
	// The body's own shape counts before its media type, because fetch labels any string as text/plain.
	if m.json = decode(req.Body); m.json == nil && !m.isSocket() {
		m.form = parseForm(m.header("Content-Type"), req.Body)
	}
	m.method = overridingMethod(m)
	return m
}

func (m *message) isSocket() bool { return m.Method == record.SocketMethod }

// is reports whether the message was sent with this method, and is not overridden to another.
func (m *message) is(method string) bool {
	return m.method == method && strings.EqualFold(m.Method, method)
}

// header also finds a name that is not in Go's canonical form, as the browser reports them.
func (m *message) header(name string) string { return headerOf(m.Header, name) }

func headerOf(header http.Header, name string) string {
	if value := header.Get(name); value != "" {
		return value
	}
	for key, values := range header {
		if strings.EqualFold(key, name) && len(values) > 0 {
			return values[0]
		}
	}
	return ""
}

// isNavigation reports whether the answer will be shown as a page. A client that also takes JSON is a script.
func (m *message) isNavigation() bool {
	accept := m.header("Accept")
	return strings.Contains(accept, "text/html") && !strings.Contains(accept, "application/json")
}

// splitAddress does not use url.Parse, which refuses addresses that a browser sends, such as "/sale/50%".
func splitAddress(address string) (path string, query pairs) {
	address, _, _ = strings.Cut(address, "#")
	path, rawQuery, _ := strings.Cut(address, "?")
	if _, rest, absolute := strings.Cut(path, "://"); absolute && !strings.HasPrefix(path, "/") {
		_, path, _ = strings.Cut(rest, "/")
		path = "/" + path
	}
	if path == "" {
		path = "/"
	}
	return path, parsePairs(rawQuery)
}

// pairs are a query or a form, in the order sent. A name may occur several times.
type pairs []record.Field

// get returns the last value, which is the one that most servers keep.
func (p pairs) get(name string) (value string) {
	for _, pair := range p {
		if pair.Name == name {
			value = pair.Value
		}
	}
	return value
}

func (p pairs) all(name string) (values []string) {
	for _, pair := range p {
		if pair.Name == name {
			values = append(values, pair.Value)
		}
	}
	return values
}

func (p pairs) has(name string) bool { return len(p.all(name)) > 0 }

func (p pairs) without(drop func(name string) bool) (kept pairs) {
	for _, pair := range p {
		if !drop(pair.Name) {
			kept = append(kept, pair)
		}
	}
	return kept
}

// parsePairs keeps a pair with a semicolon or a broken escape, which url.ParseQuery drops and servers accept.
func parsePairs(text string) (found pairs) {
	for pair := range strings.SplitSeq(text, "&") {
		if pair != "" {
			name, value, _ := strings.Cut(strings.ReplaceAll(pair, "+", " "), "=")
			found = append(found, record.Field{Name: unescape(name), Value: unescape(value)})
		}
	}
	return found
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

var startsLikeForm = regexp.MustCompile(`^[\w.%\[\]-]+=`)

func parseForm(contentType string, body []byte) pairs {
	media, parameters, _ := mime.ParseMediaType(contentType)
	unlabelled := media == "" || media == "text/plain"
	switch {
	case media == "multipart/form-data" && parameters["boundary"] != "":
		return parseMultipart(body, parameters["boundary"])
	case unlabelled && bytes.HasPrefix(body, []byte("--")):
		boundary, _, _ := bytes.Cut(body[2:], []byte("\r\n"))
		return parseMultipart(body, string(boundary))
	case media == "application/x-www-form-urlencoded", unlabelled && startsLikeForm.Match(body):
		return parsePairs(string(body))
	}
	return nil
}

// parseMultipart gives a file's name as its value, and keeps the parts ahead of a break in the body.
func parseMultipart(body []byte, boundary string) (found pairs) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextRawPart()
		if err != nil {
			return found
		}
		value := part.FileName()
		if value == "" {
			content, _ := io.ReadAll(part)
			value = string(content)
		}
		found = append(found, record.Field{Name: part.FormName(), Value: value})
	}
}
