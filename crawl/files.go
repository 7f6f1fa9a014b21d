package crawl

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"webvet/check"
	"webvet/page"
	"webvet/proxy"
	"webvet/scope"
	"webvet/scope/weburl"
)

// DocumentsIn lists the pages below a folder, and its style sheets if they are wanted.
// It passes over hidden folders and node_modules, which are no part of a site.
func DocumentsIn(folder string, styleSheets bool) (files []weburl.URL, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".well-known"):
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		if kind := page.KindOf(proxy.MediaType(path)); kind == page.HTML || kind == page.XHTML || kind == page.CSS && styleSheets {
			files = append(files, weburl.FromPath(filepath.Join(folder, filepath.FromSlash(path))))
		}
		return nil
	})
	return files, err
}

// suggestRoot speaks up if a link to a missing file seems to be meant for a larger site than the folder that was named.
func (c *Crawler) suggestRoot(missing weburl.URL) {
	if root := c.config.Scope.HigherRoot(missing); root != "" {
		c.config.Auditor.Notice("Some missing files exist above the folder that was taken as the site's root. If the site starts there, add --root " + root)
	}
}

// noteUnreached counts the pages of each start's folder that no link led to.
func (c *Crawler) noteUnreached() {
	auditor := c.config.Auditor
	for _, start := range c.config.Starts {
		_, index := auditor.Enter(start)
		if !index.IsFile() || !strings.HasSuffix(start.Path(), "/") {
			continue
		}
		folder := filepath.Dir(index.FilePath())
		// A folder that cannot be listed has nothing to tell.
		files, _ := DocumentsIn(folder, false)
		files = slices.DeleteFunc(files, func(file weburl.URL) bool {
			entry, _ := auditor.Enter(file)
			return auditor.Facts(entry).Verdict != check.Pending || !c.config.Scope.Decide(scope.Query{URL: file}).Request
		})
		if len(files) == 0 {
			continue
		}
		example, _ := filepath.Rel(folder, files[0].FilePath())
		what := "1 HTML file, " + example
		if len(files) > 1 {
			what = fmt.Sprintf("%d HTML files, such as %s", len(files), example)
		}
		auditor.Notice(fmt.Sprintf(`No link led to %s. "webvet check %s" covers every file.`, what, fromHere(folder)))
	}
}

// fromHere shortens a path in the current folder.
func fromHere(path string) string {
	current, _ := os.Getwd()
	if relative, err := filepath.Rel(current, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// HasIndex reports whether a folder has a page of its own.
func HasIndex(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "index.html"))
	return err == nil
}

// Inside reports whether an absolute path is a folder or lies in it.
func Inside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// RootOfFile guesses the root of the site that a file is part of: the outermost folder around it that has
// an index.html, but not above the current folder. Without one it is the current folder, or else the file's.
func RootOfFile(path string) string {
	current, _ := os.Getwd()
	root := filepath.Dir(path)
	if Inside(current, path) {
		root = current
	}
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if HasIndex(folder) {
			root = folder
		}
		if folder == current || folder == filepath.Dir(folder) {
			return root
		}
	}
}
