package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notice covers what is in the binary without being a Go module.
//
//go:embed NOTICE.txt
var notice []byte

var licenceName = regexp.MustCompile(`(?i)^(\w+-)?(licen[cs]e|copying|notice|patents)([_-]\w+)?(\.txt|\.md)?$`)

// addLicences adds the licences of Go and of each module that is linked into a program.
func (c contents) addLicences(program string) error {
	c["third-party/NOTICE.txt"] = file{data: notice}
	root, err := output("go", "env", "GOROOT")
	if err != nil {
		return err
	}
	for _, name := range []string{"LICENSE", "PATENTS"} {
		if err := c.addFile("third-party/go/"+name, filepath.Join(strings.TrimSpace(string(root)), name)); err != nil {
			return err
		}
	}
	modules, err := output("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		if err := c.addLicencesOf(module, folder); err != nil {
			return err
		}
	}
	return nil
}

// addLicencesOf looks in subfolders too, where a module keeps the terms of what it borrowed.
func (c contents) addLicencesOf(module, folder string) error {
	before := len(c)
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !licenceName.MatchString(entry.Name()) {
			return err
		}
		return c.addFile(path.Join("third-party", module, name), filepath.Join(folder, name))
	})
	if err == nil && len(c) == before {
		return fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
	}
	return err
}
