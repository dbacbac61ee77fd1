package wire

import (
	"bytes"
	"strings"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
)

// isCode reports whether a request is for what no tool's write changes. A classic script may be a server's way to
// give data, and is told from a module by its lack of an origin.
func isCode(request *Request, writable bool) bool {
	switch request.Type {
	case "Script":
		return !writable || request.Header.Get("Origin") != ""
	case "Image", "Manifest":
		return !writable
	}
	return request.Type == "Stylesheet" || request.Type == "Font"
}

// leanCode returns code as the browser can keep it from load to load, and without the source maps that a development
// server writes into it, which the debugger would send back on each. It is nil for what the browser keeps anyway.
func leanCode(code protocol.Response) *protocol.Response {
	lean, caching := withoutMaps(code.Body), code.Header.Get("Cache-Control")
	if len(lean) == len(code.Body) && strings.Contains(caching, "max-age") && !strings.Contains(caching, "max-age=0") && !strings.Contains(caching, "no-") {
		return nil
	}
	code.Body, code.Header = lean, code.Header.Clone()
	code.Header.Set("Cache-Control", "max-age=86400")
	return &code
}

// withoutMaps empties the comments that hold a source map, and so moves no other code's line or column.
func withoutMaps(code []byte) []byte {
	const base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	mark := []byte("# sourceMappingURL=data:application/json;")
	parts := bytes.Split(code, mark)
	for index, part := range parts[1:] {
		// Every map starts with {", and code that writes such comments has a quote here.
		if payload, isMap := bytes.CutPrefix(bytes.TrimPrefix(part, []byte("charset=utf-8;")), []byte("base64,ey")); isMap {
			parts[index+1] = bytes.TrimLeft(payload, base64)
		}
	}
	return bytes.Join(parts, mark)
}
