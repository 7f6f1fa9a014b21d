package proxy

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"webvet/scope/weburl"
)

// fileRig serves the folder "site", beside which lies a secret.
func fileRig(t *testing.T) (r *rig, site string) {
	dir := t.TempDir()
	for _, name := range []string{"secret.txt", "site-old/a.html", "site/index.html", "site/a b%.CSS", "site/docs/index.html", "site/empty/x"} {
		path := filepath.Join(dir, name)
		equal(t, "mkdir", os.MkdirAll(filepath.Dir(path), 0o700), nil)
		equal(t, "write", os.WriteFile(path, []byte(name), 0o600), nil)
	}
	root := filepath.Join(dir, "site")
	site = weburl.FromPath(root).String()
	return newRig(t, Options{
		Roots: func() []string { return []string{root} },
		Map:   func(u weburl.URL) weburl.URL { return parse(site + u.PathAndQuery()) },
	}), site
}

func TestFilesAreServedAsByAStaticServer(t *testing.T) {
	r, site := fileRig(t)
	index := r.fetch(site + "/?q")
	wantBody(t, index, "site/index.html")
	equal(t, "type", index.Header.Get("Content-Type"), "text/html")
	equal(t, "type", r.fetch(site+"/a%20b%25.CSS").Header.Get("Content-Type"), "text/css")
	for _, folder := range []string{site, site + "/docs"} {
		moved := r.fetch(folder + "?q")
		equal(t, "status", moved.Status, http.StatusMovedPermanently)
		equal(t, "location", must(moved.URL.Resolve(moved.Header.Get("Location"), "")).String(), folder+"/?q")
	}
	for _, missing := range []string{"/gone.html", "/empty/", "/index.html/", "/index.html/x", "/..%2Fsecret.txt", "/%00"} {
		equal(t, missing, r.fetch(site+missing).Status, http.StatusNotFound)
	}
	for condition, validator := range map[string]string{"If-None-Match": "Etag", "If-Modified-Since": "Last-Modified"} {
		for value, want := range map[string]int{index.Header.Get(validator): http.StatusNotModified, "other": http.StatusOK} {
			equal(t, condition, r.Fetch(t.Context(), Request{URL: index.URL, Header: http.Header{condition: {value}}}).Status, want)
		}
	}
}

func TestNothingOutsideTheRootsIsRead(t *testing.T) {
	r, site := fileRig(t)
	for _, outside := range []string{"/../secret.txt", "/%2e%2e/secret.txt", "-old/a.html", "/../missing"} {
		wantFault(t, r.fetch(site+outside), Forbidden, "outside")
	}
	wantFault(t, r.Fetch(t.Context(), Request{URL: parse(site + "/"), PublicOnly: true}), Forbidden, "public site")
	wantFault(t, newRig(t, Options{}).fetch(site+"/"), Forbidden, "outside")
	response, _ := r.ask("GET "+site+"/index.html", "Host: a")
	equal(t, "a client's own request", response.StatusCode, http.StatusBadRequest)

	for link, target := range map[string]string{"/out": "../secret.txt", "/in": "index.html"} {
		if err := os.Symlink(target, parse(site+link).FilePath()); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	wantFault(t, r.fetch(site+"/out"), Forbidden, "outside")
	wantBody(t, r.fetch(site+"/in"), "site/index.html")
}

func TestMapServesAClientFromFiles(t *testing.T) {
	r, site := fileRig(t)
	client := r.browser()
	client.CheckRedirect = nil
	response, body := mustGet(t, client, "https://site.test/docs")
	equal(t, "page", response.Request.URL.String()+" "+body, "https://site.test/docs/ site/docs/index.html")
	equal(t, "first", r.next().URL.String(), site+"/docs")
	wantBody(t, r.next(), body)
	lookups, dialed := r.contacts()
	equal(t, "contacts", lookups+dialed, 0)
}
