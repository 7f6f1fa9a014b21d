package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"

	"webvet/browser/browsertest"
	"webvet/crawl"
	"webvet/proxy"
	"webvet/store"
)

// fakeInternet has one public address, which a loopback server plays. It connects to nothing else.
type fakeInternet struct {
	server *origin
	mu     sync.Mutex
	// strayed holds the other addresses that were asked for.
	strayed []string
	flipped bool
}

func (f *fakeInternet) lookup(_ context.Context, _, host string) ([]netip.Addr, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	public, private := netip.MustParseAddr("203.0.113.1"), netip.MustParseAddr("10.0.0.1")
	switch host {
	case "inner.test":
		return []netip.Addr{private}, nil
	case "both.test":
		return []netip.Addr{private, public}, nil
	case "fickle.test":
		if f.flipped {
			return []netip.Addr{private}, nil
		}
		f.flipped = true
	}
	return []netip.Addr{public}, nil
}

func (f *fakeInternet) connect(ctx context.Context, network, address string) (net.Conn, error) {
	if address == "203.0.113.1:80" {
		return new(net.Dialer).DialContext(ctx, network, f.server.Listener.Addr().String())
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.strayed = append(f.strayed, address)
	return nil, errors.New("no route")
}

// crawl runs the crawl command in this process, on the fake network.
func (f *fakeInternet) crawl(u user, args ...string) {
	s := &settings{}
	command := withFlags(&cobra.Command{RunE: func(_ *cobra.Command, args []string) error {
		p, err := s.plan(crawl.Spider, args)
		if err != nil {
			return err
		}
		run, err := prepare(s, p, proxy.Options{Lookup: f.lookup, Connect: f.connect})
		if err != nil {
			return err
		}
		db, err := store.Scratch()
		if err != nil {
			return err
		}
		defer db.Close()
		return run.crawl(u.Context(), db, func() func() { return func() {} })
	}}, s, allFlags...)
	command.SetArgs(append(args, "--upstream-proxy", "direct"))
	if err := command.Execute(); err != nil {
		u.Fatal(err)
	}
}

var privateURLs = []string{"http://inner.test/", "http://10.0.0.2/", "http://[fd00::1]/", "http://0xa.3/", "http://both.test/both", "http://fickle.test/"}

func TestAPublicSiteCannotLeadToAPrivateAddress(t *testing.T) {
	u := newUser(t)
	home := links(privateURLs...) + links("/away", "http://other.test/away", "http://other.test/fine", "http://localhost:1/") +
		`<img src="http://inner.test/a.png"><link rel=stylesheet href="/a.css"><meta http-equiv=refresh content="9;url=http://inner.test/r">`
	internet := &fakeInternet{server: u.serve(routes{
		"/": home, "/listed": "", "/fine": "", "/away": answer(302, "Location", "http://inner.test/redirected"),
		"/a.css": sendBytes([]byte("@import 'http://inner.test/b.css';"), "Content-Type", "text/css"),
		"/robots.txt": func(w http.ResponseWriter, r *http.Request) {
			if r.Host != "site.test" {
				http.Redirect(w, r, "http://inner.test/robots.txt", http.StatusFound)
				return
			}
			fmt.Fprint(w, "Sitemap: http://inner.test/map.xml\nSitemap: http://site.test/map.txt\nSitemap: http://site.test/away\n")
		},
		"/map.txt": sendBytes([]byte("http://site.test/listed\nhttp://inner.test/listed\n"), "Content-Type", "text/plain"),
	})}
	for _, args := range [][]string{{"http://site.test/"}, {"http://site.test/", "--follow-remote"}, {"http://site.test/", "--boundary", "re:."}} {
		internet.crawl(u, args...)
		u.wantIn(strings.Join(internet.server.log(), "\n"), "/listed", "/fine", "/both", "/a.css")
		u.want(fmt.Sprint("private addresses with ", args), internet.strayed)
	}
	internet.crawl(u, "http://site.test/away")
	u.want("private addresses after a start's redirect", internet.strayed)
}

func TestARenderedPublicPageCannotReachAPrivateAddress(t *testing.T) {
	u := newUser(t)
	browsertest.Need(t)
	script := `<script type="module">
		for (const url of "` + strings.Join(privateURLs, " ") + ` /away".split(" ")) await fetch(url, {mode: "no-cors"}).catch(() => {});
		new WebSocket("ws://inner.test/socket");
		new Worker(URL.createObjectURL(new Blob(['fetch("http://inner.test/worker", {mode: "no-cors"})'])));
		await fetch("/done");
	</script><iframe src="http://inner.test/frame"></iframe><link rel="prefetch" href="http://inner.test/next">`
	internet := &fakeInternet{server: u.serve(routes{"/": script, "/away": answer(302, "Location", "http://inner.test/redirected")})}
	internet.crawl(u, "http://site.test/", "--render", "--only", "js")
	u.wantIn(strings.Join(internet.server.log(), "\n"), "/both", "/done")
	u.want("private addresses", internet.strayed)
}

func TestARenderedPageTakesNoCredentialsToAnotherPort(t *testing.T) {
	u := newUser(t)
	browsertest.Need(t)
	other := u.serve(routes{"*": ""})
	site := u.serve(routes{"/own": "", "/away": answer(302, "Location", other.URL+"/redirected"),
		"/": `<img src="/own"><img src="/away"><iframe src="` + other.URL + `/framed"></iframe>`})
	u.run(0, "check", "--render", "--only", "js", "--cookie", "a=s3cr3t", "--header", "X-Key: s3cr3t", "--basic-auth", "ann:s3cr3t", site.URL)
	var paths []string
	for _, request := range other.taken() {
		paths = append(paths, request.URL.Path)
		if sent := fmt.Sprint(request.Header); strings.Contains(sent, "s3cr3t") || strings.Contains(sent, "Authorization") {
			t.Errorf("%s was sent %s", request.URL, sent)
		}
	}
	u.want("the other port's requests", paths, "/redirected", "/framed")
	for _, request := range site.taken() {
		u.wantIn(fmt.Sprint(request.Header), "a=s3cr3t", "X-Key", "Authorization")
	}
}

// everyReport returns the stored run in each format.
func (u user) everyReport() (all string) {
	for _, format := range strings.Fields("text json sarif junit csv html github") {
		out, _ := u.command("report", "--format", format).CombinedOutput()
		all += string(out)
	}
	return all
}

func (u user) wantNoSecret(where, text string) {
	u.Helper()
	if leak := regexp.MustCompile(`[ -~]{0,60}s3cr3t`).FindAllString(text, 5); leak != nil {
		u.Errorf("%s holds %q", where, leak)
	}
}

func TestBrowsingLeaksNoSecret(t *testing.T) {
	u := newUser(t)
	site := u.unstarted(routes{
		"/": `<a href="#nowhere">a</a>`, "/oauth": answer(302, "Location", "/?access_token=location-s3cr3t", "Set-Cookie", "id=set-s3cr3t; SameSite=None; Max-Age=x"),
		"/reset": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"/login": func(w http.ResponseWriter, r *http.Request) {
			sendPage(w, "Try again", `<input value="`+r.FormValue("password")+`" TYPE=password>`)
		},
	})
	site.StartTLS()
	p := u.startProxy("--ca-file", u.trust(site), site.URL)
	p.client = p.proxyClient(true)
	withPassword := strings.Replace(site.URL, "//", "//ann:url-s3cr3t@", 1)
	p.send("GET", site.URL+"/oauth", "Cookie", "a=cookie-s3cr3t", "Authorization", "Bearer bearer-s3cr3t", "X-Api-Key", "key-s3cr3t")
	p.send("GET", withPassword+"/reset?password=fault-s3cr3t", "Referer", withPassword+"/?password=referer-s3cr3t")
	p.send("GET", site.URL+"/login?password=query-s3cr3t")
	response, err := p.client.PostForm(site.URL+"/login", map[string][]string{"password": {"body-s3cr3t"}, "card": {"card-s3cr3t"}})
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := io.ReadAll(response.Body); response.Body.Close() != nil || !strings.Contains(string(body), "body-s3cr3t") {
		t.Errorf("the client got %q", body)
	}
	u.wantNoSecret("the report", p.stop(1).text+u.everyReport())
	u.wantNoSecret("the log", p.said+p.later())
	u.wantNoSecret("the database", u.stored())

	path, _ := u.command("ca").Output()
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(string(path)), "*"))
	for _, name := range files {
		text, _ := os.ReadFile(name)
		if info, _ := os.Stat(name); strings.Contains(string(text), "PRIVATE KEY") && os.PathSeparator == '/' && info.Mode().Perm() != 0o600 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestPasswordsInFlagsAreNotStored(t *testing.T) {
	u := newUser(t)
	site := u.serve(routes{"/": links("/gone")})
	login := func(name string) string { return strings.Replace(site.URL, "//", "//ann:"+name+"-s3cr3t@", 1) }
	for flag, value := range map[string]string{"--sitemap": login("sitemap") + "/map.xml", "--map": "https://site.test/=" + login("map") + "/"} {
		out, _ := u.command("crawl", flag, value, site.URL).CombinedOutput()
		u.wantIn(string(out), flag, "--basic-auth")
		u.wantNoSecret("the refusal", string(out))
	}
	out, _ := u.command("crawl", "--upstream-proxy", login("proxy"), "--notify", login("notify")+"/hook", login("start")).CombinedOutput()
	u.wantNoSecret("the output", string(out)+u.everyReport())
	u.wantNoSecret("the database", u.stored())
}
