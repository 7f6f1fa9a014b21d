package dashboard

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"webvet/check"
	"webvet/report"
)

//go:embed templates assets
var files embed.FS

// views holds each view with the layout and the shared parts. One is parsed when it is first shown.
var views = sync.OnceValue(func() map[string]func() *template.Template {
	functions := template.FuncMap{
		"asset": assetPath, "exports": exports, "join": strings.Join, "clip": check.Clip,
		"number": report.Number, "count": report.Count, "counts": report.Counts, "extent": report.Extent,
		"duration": report.Duration, "shortURL": shortURL,
		"size": size, "moment": moment, "readable": readable, "statusLine": statusLine, "outcome": outcomeText,
		"runName": runName, "runState": runState,
	}
	parsers := map[string]func() *template.Template{}
	names, _ := fs.Glob(files, "templates/*.html") // the pattern is valid
	for _, name := range names {
		parsers[strings.TrimSuffix(path.Base(name), ".html")] = sync.OnceValue(func() *template.Template {
			return template.Must(template.New("layout.html").Funcs(functions).ParseFS(files, "templates/layout.html", "templates/parts.html", name))
		})
	}
	return parsers
})

func render(w http.ResponseWriter, name string, view any) error {
	return renderAs(w, http.StatusOK, name, view)
}

func renderAs(w http.ResponseWriter, status int, name string, view any) error {
	var html strings.Builder
	if err := views()[name]().Execute(&html, view); err != nil {
		return err
	}
	// A site's text may hold characters that HTML forbids, or that turn the text around them. Tabs indent its source.
	pieces := strings.Split(html.String(), "\t")
	for i, piece := range pieces {
		pieces[i] = report.Printable(piece)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, strings.Join(pieces, "\t")) // fails only if the client has gone
	return nil
}

// assetPath names an asset by its content too, so that browsers may keep it for good.
func assetPath(name string) (string, error) {
	content, err := files.ReadFile("assets/" + name)
	return fmt.Sprintf("/assets/%s?v=%x", name, check.Hash(string(content))), err
}

// assetTypes are spelled out, since a system's own table may be wrong, and browsers then refuse the file.
var assetTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	http.ServeFileFS(w, r, files, "assets/"+name)
}
