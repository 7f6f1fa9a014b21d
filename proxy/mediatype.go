package proxy

import (
	"path/filepath"
	"strings"
)

// MediaType returns the type that a file is served with. The table is fixed,
// since the system's would make results differ between machines.
func MediaType(name string) string {
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")); extension {
	case "html", "htm", "shtml":
		return "text/html"
	case "xhtml", "xht":
		return "application/xhtml+xml"
	case "css", "csv", "vtt":
		return "text/" + extension
	case "js", "mjs", "cjs":
		return "text/javascript"
	case "txt":
		return "text/plain"
	case "md":
		return "text/markdown"
	case "json", "xml", "pdf", "wasm", "zip":
		return "application/" + extension
	case "map":
		return "application/json"
	case "webmanifest":
		return "application/manifest+json"
	case "rss", "atom":
		return "application/" + extension + "+xml"
	case "gz":
		return "application/gzip"
	case "svg":
		return "image/svg+xml"
	case "png", "apng", "gif", "jpeg", "webp", "avif", "jxl", "bmp":
		return "image/" + extension
	case "jpg":
		return "image/jpeg"
	case "ico":
		return "image/x-icon"
	case "woff", "woff2", "ttf", "otf":
		return "font/" + extension
	case "mp4", "webm":
		return "video/" + extension
	case "ogv":
		return "video/ogg"
	case "ogg", "wav", "flac":
		return "audio/" + extension
	case "mp3":
		return "audio/mpeg"
	case "m4a":
		return "audio/mp4"
	}
	return "application/octet-stream"
}
