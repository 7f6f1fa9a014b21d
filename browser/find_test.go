package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"webvet/browser"
)

func TestFindNamesTheMissingProgram(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "chrome")
	_, err := browser.Find(missing)
	if !errors.Is(err, os.ErrNotExist) && runtime.GOOS != "windows" || err == nil || !strings.Contains(err.Error(), "chrome") {
		t.Errorf("got %v", err)
	}
}

func TestUsualPlaces(t *testing.T) {
	environment := map[string]string{"HOME": "/Users/me", "ProgramFiles": `C:\Program Files`}
	for goos, want := range map[string]string{
		"darwin":  filepath.FromSlash("/Users/me/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
		"windows": `C:\Program Files\Microsoft\Edge\Application\msedge.exe`,
		"linux":   "chromium",
	} {
		if got := browser.Candidates(goos, func(name string) string { return environment[name] }); !slices.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", goos, got, want)
		}
	}
}

func TestOpenTakesOnlyWebAddresses(t *testing.T) {
	if _, err := browser.Open(t.Context(), browser.Options{}, "--incognito"); err == nil || !strings.Contains(err.Error(), "not an http") {
		t.Errorf("got %v", err)
	}
}
