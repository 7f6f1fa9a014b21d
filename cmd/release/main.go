// Command release builds dist/webvet-VERSION-OS-ARCH.tar.gz for this machine's platform.
// Run it in the root of the checkout.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const product = "./cmd/webvet"

// A version goes into a file name, a linker flag and the User-Agent.
var versionShape = regexp.MustCompile(`^v?\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

// completions maps a shell to the file name that it looks for.
var completions = map[string]string{"bash": "webvet.bash", "zsh": "_webvet", "fish": "webvet.fish", "powershell": "webvet.ps1"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/release VERSION")
	}
	archive, err := release(os.Args[1], "dist")
	if err != nil {
		log.Fatal("release: ", err)
	}
	fmt.Println(archive)
}

func release(version, folder string) (archive string, err error) {
	if !versionShape.MatchString(version) {
		return "", fmt.Errorf("%q is not a version such as 1.2.0 or v1.2.0-rc.1", version)
	}
	files := contents{}
	for _, name := range []string{"LICENSE", "README.md", "docs"} {
		if err := files.addTree(name); err != nil {
			return "", fmt.Errorf("%w: run this in the root of the checkout", err)
		}
	}
	if err := files.addLicences(product); err != nil {
		return "", err
	}
	if err := files.addProgram(version); err != nil {
		return "", err
	}
	name := strings.Join([]string{"webvet", version, runtime.GOOS, runtime.GOARCH}, "-")
	packed, err := files.pack(name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	archive = filepath.Join(folder, name+".tar.gz")
	return archive, os.WriteFile(archive, packed, 0o666)
}

// addProgram builds webvet, and has it write its own completions.
func (c contents) addProgram(version string) error {
	scratch, err := os.MkdirTemp("", "webvet-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	name := "webvet"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	program := filepath.Join(scratch, name)
	if _, err := output("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", program, product); err != nil {
		return err
	}
	for shell, name := range completions {
		script, err := output(program, "completion", shell)
		if err != nil {
			return err
		}
		c["completions/"+name] = file{data: script}
	}
	data, err := os.ReadFile(program)
	c[name] = file{data: data, executable: true}
	return err
}

func output(program string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, complaint.Bytes())
	}
	return out, nil
}
