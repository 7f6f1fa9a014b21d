package scope

import (
	"strings"
	"testing"

	"webvet/scope/weburl"
)

func FuzzRuleFile(f *testing.F) {
	f.Add("/forum/ SKIP # old\r\n!re:\\.cgi$ noindex STOP\ntype:^text/css DISABLED\nother.example/ INDEX", "/forum/a;jsessionid=1?action=delete#b")
	start, _ := weburl.Parse("https://example.com/docs/")
	f.Fuzz(func(t *testing.T, text, ref string) {
		s, err := New(Options{Rules: ReadRules(text, "rules.txt")})
		if err != nil {
			if !strings.Contains(err.Error(), "rules.txt:") {
				t.Errorf("the error does not name the line: %v", err)
			}
			return
		}
		s.AddStart(start)
		if u, err := s.Resolve(start, ref, ""); err == nil {
			if d := s.Decide(Query{URL: u}); !d.Request && (d.Validate || d.Follow) {
				t.Errorf("%s is not requested, and yet read: %+v", u, d)
			}
		}
	})
}
