package page

import (
	"net/http"
	"strings"
	"testing"
)

func TestKindOf(t *testing.T) {
	for contentType, want := range map[string]Kind{
		" Text/HTML ; Charset": HTML, "application/xhtml+xml": XHTML, "image/svg+xml;": SVG, "text/plain, text/css, */*": CSS,
		`text/plain;a=",text/html"`: NotADocument, "text/html charset=utf-8": NotADocument, "": NotADocument,
	} {
		if got := KindOf(contentType); got != want {
			t.Errorf("%q is kind %d, want %d", contentType, got, want)
		}
	}
}

func TestDecoding(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", prescanSize) + "-->"
	for _, c := range []struct {
		kind              Kind
		contentType, body string
		want              Encoding
		ending            string
	}{
		{HTML, "", "é", Encoding{Name: "utf-8", Guessed: true}, "é"},
		{HTML, "", "\xE9", Encoding{Name: "windows-1252", Guessed: true}, "é"},
		{HTML, `text/html;charset="KOI8-R"`, "<meta charset=utf8>\xD1", Encoding{Name: "koi8-r", Header: "KOI8-R", Meta: "utf8"}, "я"},
		{HTML, "text/html;charset=gbk", "\xFF\xFE\xE9\x00", Encoding{Name: "utf-16le", BOM: "utf-16le", Header: "gbk"}, "é"},
		{HTML, "text/html;charset=no", "<meta charset=nope>é", Encoding{Name: "utf-8", Guessed: true, Header: "no", Meta: "nope"}, "é"},
		{HTML, "", padding + "<meta charset=koi8-r>\xD1", Encoding{Name: "koi8-r", Meta: "koi8-r", MetaLate: true}, "я"},
		{HTML, "", "<title>" + strings.Repeat("\xD1", 900) + "</title><meta charset=koi8-r>" + padding, Encoding{Name: "koi8-r", Meta: "koi8-r"}, ">"},
		{HTML, "", "<script>'<meta charset=gbk>'</script><meta charset=koi8-r>\xD1", Encoding{Name: "koi8-r", Meta: "koi8-r"}, "я"},
		{HTML, "", "<meta charset=utf-16>é", Encoding{Name: "utf-8", Meta: "utf-16"}, "é"},
		{HTML, "", "<?xml encoding='koi8-r'?>\xD1", Encoding{Name: "koi8-r", XML: "koi8-r"}, "я"},
		{SVG, "", "<?xml version='1.0' encoding='latin1'?><a/><!--\xE9-->", Encoding{Name: "windows-1252", XML: "latin1"}, "é-->"},
		{CSS, "", "@charset \"koi8-r\";\xD1", Encoding{Name: "koi8-r", AtCharset: "koi8-r"}, "я"},
		{CSS, "", "@charset 'koi8-r';é", Encoding{Name: "utf-8", Guessed: true}, "é"},
		{Robots, "text/plain;charset=koi8-r", "é", Encoding{Name: "utf-8"}, "é"},
	} {
		doc := mustParse(t, Input{Kind: c.kind, Body: []byte(c.body), Header: http.Header{"Content-Type": {c.contentType}}})
		c.want.MetaSpan = doc.Encoding.MetaSpan
		if doc.Encoding != c.want || !strings.HasSuffix(doc.Source, c.ending) {
			t.Errorf("%.60q: %+v, source %.60q", c.body, doc.Encoding, doc.Source)
		}
	}
}

func TestUndecodableBytes(t *testing.T) {
	for _, c := range []struct{ label, body, want string }{
		{"utf-8", "é\uFFFD a\xFF\xFEb \xE2\x82", "undecodable-bytes \uFFFD\uFFFD; undecodable-bytes \uFFFD"},
		{"shift_jis", "\x82\xA0\xFF", "undecodable-bytes \uFFFD"},
		{"utf-16le", "\xFD\xFF", ""},
	} {
		doc := mustParse(t, Input{Kind: CSS, Body: []byte(c.body), Header: http.Header{"Content-Type": {"text/css;charset=" + c.label}}})
		if got := describeErrors(doc); got != c.want {
			t.Errorf("%q in %s: %s", c.body, c.label, got)
		}
	}
}

func TestNextUnusualSeesEveryByteInEveryLane(t *testing.T) {
	for c := range 256 {
		for at := range 40 {
			text, want := []byte(strings.Repeat("~\n \t", 10)), at
			if text[at] = byte(c); ' ' <= c && c <= '~' || c == '\t' || c == '\n' {
				want = len(text)
			}
			if got := nextUnusual(string(text), 0); got != want {
				t.Fatalf("byte %#x at %d: got %d", c, at, got)
			}
		}
	}
}
