package catalog

import "strings"

// Folder is a site or a folder of one, with the sums of all that lies under it.
type Folder struct {
	// Prefix starts the URL of each of its pages.
	Prefix string
	// Failing counts the pages with errors.
	Pages, Failing int
}

// Folders returns the folders directly under a prefix, or the sites if it is empty. Pages must be in the order of their URLs.
func Folders(pages []*Page, prefix string) []Folder {
	var folders []Folder
	for _, page := range pages {
		if len(folders) == 0 || !strings.HasPrefix(page.URL, folders[len(folders)-1].Prefix) {
			below, ok := folderOf(page.URL, prefix)
			if !ok {
				continue
			}
			folders = append(folders, Folder{Prefix: below})
		}
		folder := &folders[len(folders)-1]
		folder.Pages++
		if page.Counts.Errors > 0 {
			folder.Failing++
		}
	}
	return folders
}

func folderOf(url, prefix string) (folder string, ok bool) {
	if !strings.HasPrefix(url, prefix) {
		return "", false
	}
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
