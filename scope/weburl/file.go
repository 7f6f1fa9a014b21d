package weburl

import (
	"path/filepath"
	"strings"
)

const windows = filepath.Separator == '\\'

// FromPath returns the URL of an absolute path. A separator at the end stays.
func FromPath(absolute string) URL { return fromPath(absolute, windows) }

func fromPath(path string, windows bool) URL {
	host := ""
	if windows {
		path = strings.ReplaceAll(path, `\`, "/")
		if share, ok := strings.CutPrefix(path, "//"); ok {
			host, path, _ = strings.Cut(share, "/")
		}
	}
	href := []byte("file://" + strings.ToLower(host) + "/")
	return split(string(appendEncoded(href, strings.TrimPrefix(path, "/"), fileNameSet)))
}

// FilePath returns the path that a file URL names on this system. An encoded separator
// stays encoded, so that "..%2F" cannot climb out of a folder.
func (u URL) FilePath() string { return u.filePath(windows) }

func (u URL) filePath(windows bool) string {
	path := decode(u.Path(), func(c byte) bool { return c != '/' && c != 0 && (c != '\\' || !windows) })
	switch {
	case !windows:
		return path
	case u.Host() != "":
		path = "//" + u.Host() + path
	case startsWithDrive(path):
		path = path[1:]
	}
	return strings.ReplaceAll(path, "/", `\`)
}

func startsWithDrive(path string) bool {
	return len(path) >= 3 && isLetter(path[1]) && path[2] == ':' && (len(path) == 3 || path[3] == '/')
}
