// Package config reads webvet.toml, in which every flag is a key.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/spf13/pflag"

	"webvet/audit"
	"webvet/check"
)

// DefaultName is the file that is read from the current folder.
const DefaultName = "webvet.toml"

// The annotations of a flag.
const (
	// Secret lets the flag's value in the file name environment variables, as ${NAME}.
	Secret = "secret"
	// FlagOnly marks a flag that shares its name with a key, but not its meaning.
	FlagOnly = "flag-only"
)

// File is what the file says beyond flags.
type File struct {
	Ignores    []audit.Ignore
	Severities map[string]check.Severity
	// Fingerprint differs between files whose ignores differ.
	Fingerprint string
}

// Load sets each of a command's flags that the user did not give. The keys are checked
// against known, the flags of all commands. With name "", a missing file is no error.
func Load(name string, flags, known *pflag.FlagSet) (File, error) {
	optional := name == ""
	if optional {
		name = DefaultName
	}
	text, err := ReadText(name)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return File{}, nil
	} else if err != nil {
		return File{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	tables, err := parse(name, text)
	if err != nil {
		return File{}, err
	}
	file := File{Severities: map[string]check.Severity{}}
	var faults []error
	for _, table := range tables {
		switch table.name {
		case "":
			for _, entry := range table.entries {
				faults = append(faults, setFlag(entry, flags, known))
			}
		case ignoreTable:
			faults = append(faults, file.addIgnore(table))
		case severityTable:
			faults = append(faults, file.addSeverities(table))
		default:
			faults = append(faults, fmt.Errorf("%s: there is no table %q: flags are keys at the top of the file, before [severity] and [[ignore]]", table.source, table.name))
		}
	}
	return file, errors.Join(faults...)
}

func setFlag(e entry, flags, known *pflag.FlagSet) error {
	flag := known.Lookup(e.key)
	if flag == nil {
		var keys []string
		known.VisitAll(func(flag *pflag.Flag) { keys = append(keys, flag.Name) })
		return unknownKey(e, keys)
	}
	// A key that this command has no use for is still checked, on the flag that nothing reads.
	own := flags.Lookup(e.key)
	used := own != nil && !own.Changed && own.Annotations[FlagOnly] == nil
	if used {
		flag = own
	}
	if _, takesList := flag.Value.(pflag.SliceValue); e.isList && !takesList {
		return fmt.Errorf("%s: %s takes one value, not a list", e.source, e.key)
	}
	for _, v := range e.values {
		if want := wrongKind(flag, v.kind); want != "" {
			return fmt.Errorf("%s: %s must be %s", v.source, e.key, want)
		}
		var err error
		if used && flag.Annotations[Secret] != nil {
			v.text, err = expand(v.text)
		}
		if list, ok := flag.Value.(*Settings); ok {
			list.add(v.text, v.source)
		} else if err == nil {
			err = flag.Value.Set(v.text)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", v.source, e.key, err)
		}
	}
	return nil
}

func unknownKey(e entry, keys []string) error {
	hint := check.DidYouMean(strings.TrimLeft(e.key, "-"), slices.Values(keys))
	return fmt.Errorf("%s: there is no key %q.%s", e.source, e.key, hint)
}

// wrongKind names the kind of value that a flag takes, unless it is the one given.
func wrongKind(flag *pflag.Flag, kind unstable.Kind) (want string) {
	var ok bool
	switch flag.Value.Type() {
	case "bool":
		ok, want = kind == unstable.Bool, "true or false, without quotes"
	case "int":
		ok, want = kind == unstable.Integer, "a whole number, without quotes"
	case "duration":
		ok, want = kind == unstable.Integer || kind == unstable.Float || kind == unstable.String, `a number of seconds, or like "250ms"`
	default:
		ok, want = kind == unstable.String, "text in quotes"
	}
	if ok {
		return ""
	}
	return want
}

// expand knows only ${NAME}, since a bare $ is common in secrets.
func expand(text string) (string, error) {
	before, rest, found := strings.Cut(text, "${")
	name, after, closed := strings.Cut(rest, "}")
	if !found || !closed {
		return text, nil
	}
	secret := os.Getenv(name)
	if secret == "" {
		return "", fmt.Errorf("the environment variable %s is not set", name)
	}
	after, err := expand(after)
	return before + secret + after, err
}
