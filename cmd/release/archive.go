package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// contents holds an archive's files by their slash-separated names.
type contents map[string]file

type file struct {
	data       []byte
	executable bool
}

// addTree adds a file or folder of the checkout. It leaves out hidden folders, where a crawl may have left its database.
func (c contents) addTree(root string) error {
	return fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			return c.addFile(name, name)
		case strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil
	})
}

func (c contents) addFile(name, source string) error {
	data, err := os.ReadFile(source)
	c[name] = file{data: data}
	return err
}

// pack returns a .tar.gz with all files under one folder, and no trace of the builder's account.
func (c contents) pack(folder string) ([]byte, error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &tar.Header{Name: path.Join(folder, name), Size: int64(len(c[name].data)), Mode: 0o644, ModTime: time.Now().Truncate(time.Second)}
		if c[name].executable {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(c[name].data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return packed.Bytes(), err
}
