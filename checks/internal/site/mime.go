package site

import "strings"

// contentType does not ask package mime, whose answers depend on the system's tables: a wrong type stops a module.
func contentType(extension string) string {
	const utf8 = "; charset=utf-8"
	switch kind := strings.ToLower(strings.TrimPrefix(extension, ".")); kind {
	case "html", "htm":
		return "text/html" + utf8
	case "js", "mjs", "cjs":
		return "text/javascript" + utf8
	case "css", "csv", "vtt":
		return "text/" + kind + utf8
	case "md":
		return "text/markdown" + utf8
	case "txt", "ts", "mts", "tsx", "jsx", "vue", "svelte", "yml", "yaml":
		return "text/plain" + utf8
	case "json", "map":
		return "application/json" + utf8
	case "webmanifest":
		return "application/manifest+json" + utf8
	case "jsonld":
		return "application/ld+json" + utf8
	case "geojson":
		return "application/geo+json" + utf8
	case "xml":
		return "application/xml" + utf8
	case "xhtml", "rss", "atom":
		return "application/" + kind + "+xml" + utf8
	case "wasm", "pdf", "zip":
		return "application/" + kind
	case "svg":
		return "image/svg+xml"
	case "jpg", "jpeg":
		return "image/jpeg"
	case "ico":
		return "image/x-icon"
	case "png", "apng", "gif", "webp", "avif", "bmp":
		return "image/" + kind
	case "woff", "woff2", "ttf", "otf":
		return "font/" + kind
	case "mp4", "webm":
		return "video/" + kind
	case "mp3":
		return "audio/mpeg"
	case "m4a":
		return "audio/mp4"
	case "ogg", "wav", "flac", "aac":
		return "audio/" + kind
	default:
		return "application/octet-stream"
	}
}
