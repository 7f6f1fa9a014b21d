package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// site is a folder of static pages.
type site struct {
	name, folder string
	// pages are relative to the folder.
	pages []string
}

var errNoSites = errors.New("no sites: name their folders, or put them in webvet-sites in your cache folder")

func findSites(folders []string) (sites []site, err error) {
	if cache, err := os.UserCacheDir(); err == nil && len(folders) == 0 {
		indexes, _ := fs.Glob(os.DirFS(cache), "webvet-sites/*/index.html") // the pattern is well-formed
		for _, index := range indexes {
			folders = append(folders, filepath.Join(cache, filepath.Dir(index)))
		}
	}
	for _, folder := range folders {
		if folder, err = filepath.Abs(folder); err != nil {
			return nil, err
		}
		pages, err := filesIn(folder, ".html")
		if err != nil {
			return nil, err
		}
		if !slices.Contains(pages, "index.html") {
			return nil, fmt.Errorf("%s has no index.html", folder)
		}
		sites = append(sites, site{filepath.Base(folder), folder, pages})
	}
	return sites, nil
}

// filesIn returns paths relative to root, which may itself be a file.
func filesIn(root, suffix string) (files []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			path, err = filepath.Rel(root, path)
			files = append(files, path)
		}
		return err
	})
	return files, err
}

func pageURL(origin, page string) string {
	return origin + (&url.URL{Path: "/" + filepath.ToSlash(page)}).EscapedPath()
}

// serveEach serves the sites one after another.
func (b *bench) serveEach(sites []site, scheme string, measure func(site, *nginx) error) error {
	if len(sites) == 0 {
		return errNoSites
	}
	for _, s := range sites {
		server, err := b.startNginx(s, scheme)
		if err != nil {
			return err
		}
		err = measure(s, server)
		if _, stopErr := server.stop(0); err != nil || stopErr != nil {
			return errors.Join(err, stopErr)
		}
	}
	return nil
}

// browsedSite is the site that the proxy's targets are set for, or else the first.
func (b *bench) browsedSite() []site {
	i := max(slices.IndexFunc(b.sites, func(s site) bool { return strings.HasPrefix(s.name, "postgresql") }), 0)
	return b.sites[i:min(i+1, len(b.sites))]
}
