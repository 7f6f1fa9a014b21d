package catalog

import (
	"sort"
	"strings"
)

// Folder is a site or a folder of one, with all that lies under it.
type Folder struct {
	// Prefix starts the URL of each of its pages.
	Prefix string
	Pages  []*Page
}

// Failing counts the pages with errors.
func (f Folder) Failing() (n int) {
	for _, page := range f.Pages {
		if page.Counts.Errors > 0 {
			n++
		}
	}
	return n
}

// Folders returns the folders directly in this one, or the sites if it has no prefix. Pages must be in the order of their URLs.
func (f Folder) Folders() (folders []Folder) {
	for pages := f.Pages; len(pages) > 0; {
		n := 1
		if below, ok := folderOf(pages[0].URL, f.Prefix); ok {
			n = sort.Search(len(pages), func(i int) bool { return !strings.HasPrefix(pages[i].URL, below) })
			folders = append(folders, Folder{below, pages[:n]})
		}
		pages = pages[n:]
	}
	return folders
}

func folderOf(url, prefix string) (folder string, ok bool) {
	start := len(prefix)
	if prefix == "" {
		start = strings.Index(url, "://") + len("://")
	}
	end := strings.IndexAny(url[min(start, len(url)):], "/?")
	if end < 0 || url[start+end] == '?' {
		return "", false
	}
	return url[:start+end+1], true
}
