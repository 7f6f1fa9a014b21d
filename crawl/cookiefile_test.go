package crawl

import (
	"net/http"
	"testing"

	"golang.org/x/net/http/httpguts"

	"webvet/scope/weburl"
)

func FuzzCookieFile(f *testing.F) {
	f.Add("# Netscape HTTP Cookie File\n#HttpOnly_.example.com\tTRUE\t/\tTRUE\t0\tid\ta b\nexample.com FALSE / FALSE 4e9 empty")
	f.Add(`{"cookies":[{"name":"id","value":"a","domain":"example.com","path":"/","expires":-1}],"origins":[{"origin":"o","localStorage":[{"name":"a"}]}]}`)
	f.Add(`{"cookies":[{"name":"id","value":"a\r\nX-Other: b","domain":"example.com","path":"/"}]}`)
	start, _ := weburl.Parse("https://example.com/")
	f.Fuzz(func(t *testing.T, text string) {
		var credentials Credentials
		if credentials.AddCookieFile("cookies", text) != nil {
			return
		}
		if sent := newLogins(credentials, []weburl.URL{start}).sign(start, http.Header{}).Get("Cookie"); !httpguts.ValidHeaderFieldValue(sent) {
			t.Errorf("%q cannot be sent", sent)
		}
	})
}
