package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	name := filepath.Join(t.TempDir(), "list")
	for _, saved := range []string{"a\né\n", "\ufeffa\r\né\r\n", "a\ré\r", "\xff\xfea\x00\r\x00\n\x00\xe9\x00\n\x00"} {
		if err := os.WriteFile(name, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadText(name); got != "a\né\n" || err != nil {
			t.Errorf("%q reads as %q, %v", saved, got, err)
		}
	}
}
