package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// checkout stands in for the real one, whose build takes minutes.
const checkout = `
-- go.mod --
module webvet
go 1.26
require example.com/lib v1.0.0
replace example.com/lib => ./lib
-- LICENSE --
ours
-- README.md --
-- docs/scope.md --
-- docs/example/.webvet/webvet.db --
-- lib/go.mod --
module example.com/lib
-- lib/LICENSE.txt --
theirs
-- lib/license.go --
package lib
-- cmd/webvet/main.go --
package main
import ("os"; _ "example.com/lib")
var version string
func main() { os.Stdout.WriteString(version + " " + os.Args[2]) }
`

func enterCheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOFLAGS", "")
	if err := txtar.Write(txtar.Parse([]byte(checkout)), "."); err != nil {
		t.Fatal(err)
	}
}

// unpack returns each file's mode and text, by its name within the one top folder.
func unpack(t *testing.T, name string) map[string]string {
	packed, _ := os.ReadFile(name)
	zipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	files, top := map[string]string{}, strings.TrimSuffix(filepath.Base(name), ".tar.gz")+"/"
	for archive := tar.NewReader(zipped); ; {
		header, err := archive.Next()
		if err == io.EOF {
			return files
		} else if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(archive)
		files[strings.TrimSuffix(strings.TrimPrefix(header.Name, top), ".exe")] = fmt.Sprintf("%o %s", header.Mode, text)
	}
}

func TestAnArchiveHoldsTheProgramItsCompletionsAndLicences(t *testing.T) {
	enterCheckout(t)
	name, err := release("1.2.3", "dist")
	if err != nil {
		t.Fatal(err)
	}
	files := unpack(t, name)
	want := []string{
		"LICENSE", "README.md", "completions/_webvet", "completions/webvet.bash", "completions/webvet.fish", "completions/webvet.ps1", "docs/scope.md",
		"third-party/NOTICE.txt", "third-party/example.com/lib@v1.0.0/LICENSE.txt", "third-party/go/LICENSE", "third-party/go/PATENTS", "webvet",
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(files))); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
	if got := files["completions/_webvet"]; got != "644 1.2.3 zsh" {
		t.Errorf("the built program wrote %q, want its version and the shell", got)
	}
	if here, _ := os.Getwd(); !strings.HasPrefix(files["webvet"], "755 ") || strings.Contains(files["webvet"], here) {
		t.Error("the program is not executable, or holds the path of the checkout")
	}
}

func TestWhatCannotBeShippedIsRefused(t *testing.T) {
	for _, c := range []struct{ version, missing, want string }{
		{"1.2 -X", "README.md", "not a version"},
		{"1.2.3", "LICENSE", "root of the checkout"},
		{"1.2.3", "lib/LICENSE.txt", "example.com/lib@v1.0.0 has no licence"},
	} {
		enterCheckout(t)
		os.Remove(c.missing)
		if _, err := release(c.version, "dist"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s without %s: got %v, want %q", c.version, c.missing, err, c.want)
		}
	}
}
