package site

import "strings"

// contentType does not ask package mime, whose answers depend on the system's tables: a wrong type stops a module.
func contentType(extension string) string {
	switch kind := strings.ToLower(strings.TrimPrefix(extension, ".")); kind {
	case "html", "htm":
		return "text/html"
	case "js", "mjs", "cjs":
		return "text/javascript"
	case "css", "csv", "vtt":
		return "text/" + kind
	case "md":
		return "text/markdown"
	case "txt", "ts", "mts", "tsx", "jsx", "vue", "svelte", "yml", "yaml":
		return "text/plain"
	case "json", "map":
		return "application/json"
	case "webmanifest":
		return "application/manifest+json"
	case "jsonld":
		return "application/ld+json"
	case "geojson":
		return "application/geo+json"
	case "xml":
		return "application/xml"
	case "xhtml", "rss", "atom":
		return "application/" + kind + "+xml"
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
