package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotFound says that the machine has no browser that webvet can drive.
var ErrNotFound = errors.New("no Chromium, Chrome or Edge was found: install one, or give its path with --browser")

// Find returns the browser to run: path if it is given, else the first on PATH or in a usual place.
func Find(path string) (string, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf("cannot run the browser %q: %w", path, errors.Unwrap(err))
		}
		return found, nil
	}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", ErrNotFound
}

func candidates(goos string, getenv func(string) string) []string {
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"}
	switch goos {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			for _, root := range []string{"/", getenv("HOME")} {
				names = append(names, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"} {
				if root := getenv(variable); root != "" {
					names = append(names, root+`\`+program)
				}
			}
		}
	default:
		names = append(names, "/snap/bin/chromium", "/opt/google/chrome/chrome")
	}
	return names
}
