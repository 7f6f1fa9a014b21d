package report

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"webvet/audit/result"
	"webvet/store"
)

var formatsByExtension = map[string]string{
	".txt": "text", ".log": "text", ".json": "json", ".sarif": "sarif", ".xml": "junit", ".csv": "csv", ".html": "html", ".htm": "html",
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (format string, ok bool) {
	if name = strings.ToLower(name); strings.HasSuffix(name, ".sarif.json") {
		return "sarif", true
	}
	format, ok = formatsByExtension[filepath.Ext(name)]
	return format, ok
}

// WriteFile writes a report. An HTML report that is larger than Options.PartSize goes on in name-2.html and so on.
func WriteFile(name, format string, db *store.Store, run *result.Run, options Options) error {
	if format != "html" {
		return Replace(name, func(w io.Writer) error { return Write(w, format, db, run, options) })
	}
	r, err := open(db, run, options)
	if err != nil {
		return err
	}
	folder, base, parts := filepath.Dir(name), filepath.Base(name), 0
	err = r.html(base, func(part string, text []byte) error {
		path := filepath.Join(folder, part)
		if _, err := os.Stat(path); parts > 0 && err == nil && !isPart(path) {
			return fmt.Errorf("%s is in the way of the report's next part: move it, or give the report another name", path)
		}
		parts++
		return Replace(path, func(w io.Writer) error { _, err := w.Write(text); return err })
	})
	// The parts of an earlier, longer report would pass for this one's.
	for stale := parts + 1; err == nil && isPart(filepath.Join(folder, partName(base, stale))); stale++ {
		err = os.Remove(filepath.Join(folder, partName(base, stale)))
	}
	return err
}

func isPart(path string) bool {
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte(`<meta name="generator" content="webvet">`))
}

// Replace writes a file whole or not at all.
func Replace(name string, write func(io.Writer) error) (err error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	draft, flags := name+"."+rand.Text()[:8]+".tmp", os.O_EXCL
	// A device, a pipe or a link must be written through, not replaced.
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		draft, flags = name, os.O_TRUNC
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|flags, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	if err = errors.Join(write(file), file.Close()); draft == name {
		return err
	}
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", name, err), os.Remove(draft))
	}
	return nil
}
