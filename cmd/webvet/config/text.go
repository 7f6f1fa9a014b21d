package config

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is the size of the largest list or settings file.
const maxFile = 256 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText reads a file that a person saved, and ends its lines in "\n". "-" is standard input.
func ReadText(name string) (string, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return "", err
		}
		defer file.Close()
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFile+1))
	if len(text) > maxFile {
		return "", fmt.Errorf("%s is larger than %d MiB", name, maxFile>>20)
	}
	return lineEnds.Replace(string(text)), err
}
