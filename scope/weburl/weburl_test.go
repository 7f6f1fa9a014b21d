package weburl

import (
	"bufio"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"testing"
)

func mustParse(t testing.TB, raw string) URL {
	t.Helper()
	u, err := Parse(raw)
	if err != nil {
		t.Fatalf("%s: %v", raw, err)
	}
	return u
}

func TestResolve(t *testing.T) {
	base := mustParse(t, "https://example.com/a/b.html?q#f")
	for _, test := range []struct{ ref, encoding, want string }{
		{"", "", "https://example.com/a/b.html?q"},
		{" c\n.html ", "", "https://example.com/a/c.html"},
		{`..\..\x`, "", "https://example.com/x"},
		{"%2e%2E/é é", "", "https://example.com/%C3%A9%20%C3%A9"},
		{"HTTP://BÜCHER.example:80", "", "http://xn--bcher-kva.example/"},
		{"//0x7f.1/100%", "", "https://127.0.0.1/100%"},
		{"é?é€☃#é", "windows-1252", "https://example.com/a/%C3%A9?%E9%80%26%239731%3B#%C3%A9"},
		{"?日", "shift_jis", "https://example.com/a/b.html?%93%FA"},
		{"?é", "utf-16le", "https://example.com/a/b.html?%C3%A9"},
		{"mailto:a@b?subject=é", "windows-1252", "mailto:a@b?subject=%C3%A9"},
		{"http://", "", "the URL has no host"},
		{"http://a:99999/", "", "the URL's port is not a number from 0 to 65535"},
		{"http://user:secret@a b/", "", "the URL's host is no valid name or address"},
		{strings.Repeat("a", longestHead+1) + ":b", "", "the URL's scheme and credentials are longer than 32 KiB"},
		{strings.Repeat("a", MaxLength+1), "", "the URL is longer than 2 MiB"},
	} {
		u, err := base.Resolve(test.ref, test.encoding)
		got := u.String()
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%.50q: got %s, want %s", test.ref, got, test.want)
		}
	}
}

func TestParts(t *testing.T) {
	u := mustParse(t, "http://me:p%40ss@[::1]:8080/a/b?x=/1#y?z")
	user, password, _ := u.Credentials()
	got := strings.Join([]string{
		u.Scheme(), user, password, u.Host(), u.Hostname(), u.Port(), u.Origin(), u.Path(), u.Query(), u.Fragment(),
		u.WithoutCredentials().Folder().String(), u.WithoutFragment().PathAndQuery(),
	}, " ")
	if want := "http me p@ss [::1]:8080 ::1 8080 http://[::1]:8080 /a/b x=/1 y?z http://[::1]:8080/a/ /a/b?x=/1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if zero := (URL{}); zero.Origin()+zero.Query()+zero.Fragment()+zero.Hostname()+zero.Folder().String() != "" {
		t.Error("the zero URL has parts")
	}
	for host, want := range map[string]bool{
		"localhost:1": true, "app.localhost": true, "127.9.0.1": true, "[::1]": true,
		"127.example": false, "localhost.example": false, "[2001:db8::1]": false,
	} {
		if got := mustParse(t, "http://"+host).IsLoopback(); got != want {
			t.Errorf("%s: loopback is %v", host, got)
		}
	}
}

func TestStdIsSentAsWritten(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			line, _ := bufio.NewReader(conn).ReadString('\n')
			_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\nTarget: "+strings.Fields(line)[1]+"\r\n\r\n")
			_ = conn.Close()
		}
	}()
	origin := "http://" + listener.Addr().String()
	for _, target := range []string{"/", "/100%", "/a|b%2Fc", "/a%2fb", "//a/b", "/a?", "/[a]^?b=%&c=|"} {
		response, err := new(http.Transport).RoundTrip(&http.Request{URL: mustParse(t, origin+target).Std(), Header: http.Header{}})
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if got := response.Header.Get("Target"); got != target {
			t.Errorf("%s was sent as %s", target, got)
		}
	}
}

func TestFiles(t *testing.T) {
	for _, test := range []struct {
		path, href string
		windows    bool
	}{
		{`/srv/my site/100%/é#?\.html`, "file:///srv/my%20site/100%25/%C3%A9%23%3F%5C.html", false},
		{`C:\My Site\a.html`, "file:///C:/My%20Site/a.html", true},
		{`\\server\share\a.html`, "file://server/share/a.html", true},
	} {
		u := fromPath(test.path, test.windows)
		if u != mustParse(t, test.href) || u.filePath(test.windows) != test.path {
			t.Errorf("%s became %s and then %s", test.path, u, u.filePath(test.windows))
		}
	}
	if got := mustParse(t, "file:///C:/site/..%2f..%5Csecret").filePath(true); got != `C:\site\..%2F..%5Csecret` {
		t.Errorf("an encoded separator was decoded: %s", got)
	}
}

func TestNormalizeEscapes(t *testing.T) {
	for text, want := range map[string]string{"/%7e%c3%a9%2f%41": "/~%C3%A9%2FA", "%%34%31": "%%34%31", "a%2": "a%2"} {
		if got := NormalizeEscapes(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

var bases = []struct{ root, href string }{
	{"", "https://example.com/"}, {"", "http://u:p@example.com:81/a//b/c.html?q=/x#f"}, {"", "file:///site/a/b.html?q"},
	{"", "file:///C:/site/a.html"}, {"", "file://server/share/"}, {"", "mailto:a@b"}, {"", "ftp://example.com/a/"},
	{"file:///site/", "file:///site/a/b.html?q"}, {"file:///C:/site/", "file:///C:/site/"},
}

// agree holds the fast path to the library, and reports whether it was taken.
func agree(t *testing.T, which int, ref string) bool {
	base, root := mustParse(t, bases[which].href), URL{}
	if bases[which].root != "" {
		root = mustParse(t, bases[which].root)
	}
	ref = trim(ref)
	want, err := base.thorough(root, ref)
	got, ok := base.quick(root, ref)
	if ok && got != want {
		t.Fatalf("%q on %s: got %#v, want %#v (%v)", ref, base, got, want, err)
	}
	return ok
}

func TestQuickAgreesWithTheLibrary(t *testing.T) {
	starts := []string{"", "", "", "/", "//", "../", "http://", "https://", "file:///", "mailto:", "data:", "http:", "HTTP://"}
	pieces := strings.Split(`a|b.html|example.com|127.0.0.1|1|0x|-|xn--|.|.|..|/|/|/|?|#|:|:80|:443|:8080|:0|@|%|%2e|%2F| |é|'|"|{|^|\|C:|[|_|A|`+"`|\t|\x7f|\xff", "|")
	pieces = append(pieces, "|")
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	const runs = 40_000
	for range runs {
		ref := starts[random.IntN(len(starts))]
		for range random.IntN(7) {
			ref += pieces[random.IntN(len(pieces))]
		}
		if agree(t, random.IntN(len(bases)), ref) {
			taken++
		}
	}
	if taken < runs/4 {
		t.Errorf("the fast path took only %d of %d references", taken, runs)
	}
}

func FuzzResolve(f *testing.F) {
	for i, ref := range []string{"../a b.html?é#x", "https://example.com:8080/./a", "//a.b/c", "mailto:x?y"} {
		f.Add(uint8(i), ref)
	}
	f.Fuzz(func(t *testing.T, which uint8, ref string) { agree(t, int(which)%len(bases), ref) })
}

func BenchmarkResolve(b *testing.B) {
	base := mustParse(b, "https://docs.example.com/3/library/index.html")
	for name, ref := range map[string]string{
		"relative": "functions.html#print", "up": "../../_static/basic.css?v=2", "fragment": "#section-2",
		"absolute": "https://www.example.org/dev/peps/pep-0008/", "data": "data:image/png;base64," + strings.Repeat("A", 1<<20),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = base.Resolve(ref, "utf-8")
			}
		})
	}
}
