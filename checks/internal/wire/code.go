package wire

import (
	"bytes"
	"strings"

	"github.com/org/webmcp-check/checks/internal/wire/protocol"
)

// matter is what a read is for, as far as that says how long its answer holds.
type matter int

const (
	// data depends on who asks, and on what has been written.
	data matter = iota + 1
	// classicScript is code, or a server's way to give data.
	classicScript
	// asset is the same for everyone: a module, a style, a font or a picture.
	asset
)

// matterOf returns 0 for what is not kept, such as media. A module is told from a classic script by its origin.
func matterOf(request *Request, d *Decision) matter {
	switch request.Type {
	case "Script":
		if request.Header.Get("Origin") == "" {
			return classicScript
		}
		return asset
	case "Stylesheet", "Font", "Image", "Manifest":
		return asset
	}
	if d.Data {
		return data
	}
	return 0
}

// leanCode returns code without the source maps that a development server writes into it, which the debugger would
// send back on each load, and marks a file for the browser to keep. It is nil for what the browser keeps anyway.
func leanCode(code protocol.Response, of matter, developing bool) *protocol.Response {
	lean, caching := code.Body, code.Header.Get("Cache-Control")
	// Any other script may have to match a hash.
	if developing || bytes.Contains(lean, []byte("sourceURL=webpack-internal:")) {
		lean = withoutMaps(lean)
	}
	if len(lean) == len(code.Body) && strings.Contains(caching, "max-age") && !strings.Contains(caching, "max-age=0") && !strings.Contains(caching, "no-") {
		return nil
	}
	if code.Body, code.Header = lean, code.Header.Clone(); of == asset || code.Header.Get("Last-Modified") != "" {
		code.Header.Set("Cache-Control", "max-age=86400")
	}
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
