package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"webvet/scope"
)

func FuzzLoad(f *testing.F) {
	f.Add("max_pages = 1_000\ndelay = 0.5\noffline = true\nexclude = [\n'/a/', # old\n\"b\"]\nquery = 'Skip'\nheader = 'A: ${PATH}'")
	f.Add("[severity]\n'html/duplicate-id' = 'info'\n[[ignore]]\nrule = ['css']\nurl = '/a'\nselector = '.b > c'\n[[ignore]]\ncause = '00000000000000ff'")
	f.Add("ignore = [{target = 'a$', reason = ''}]\nseverity = {seo = 'error'}\nexclude = [[], ['a']]\na.b = 1979-05-27")
	name := filepath.Join(f.TempDir(), DefaultName)
	f.Fuzz(func(t *testing.T, text string) {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.Var(new(Count), "max-pages", "")
		flags.Var(new(Seconds), "delay", "")
		flags.Var(&Settings{List: new([]scope.Setting)}, "exclude", "")
		flags.Var(Choice{Value: new(string), Words: []string{"follow", "skip"}}, "query", "")
		flags.Bool("offline", false, "")
		flags.StringArray("header", nil, "")
		flags.Lookup("header").Annotations = map[string][]string{Secret: {"true"}}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(name, flags, flags); err != nil && !strings.HasPrefix(err.Error(), name+":") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
