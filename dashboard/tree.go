package dashboard

import (
	"cmp"
	"slices"
	"strings"

	"webvet/dashboard/catalog"
	"webvet/report"
)

// folderNode is a line of the folder tree. One without Href stands for the folders that are left out.
type folderNode struct {
	Name, Href     string
	Pages, Failing int
	Current        bool
	Children       []folderNode
}

// folderTree lists the folders in a folder, and opens those on the way to the chosen one.
func folderTree(r *request, parent catalog.Folder, depth int) []folderNode {
	const mostShown, deepest = 40, 12
	chosen := r.FormValue("folder")
	onTheWay := func(f catalog.Folder) bool { return strings.HasPrefix(chosen, f.Prefix) }
	folders, hidden := parent.Folders(), 0
	if len(folders) > mostShown {
		weight := func(f catalog.Folder) int {
			if onTheWay(f) {
				return len(parent.Pages)
			}
			return len(f.Pages)
		}
		slices.SortFunc(folders, func(a, b catalog.Folder) int { return cmp.Compare(weight(b), weight(a)) })
		folders, hidden = folders[:mostShown], len(folders)-mostShown
		slices.SortFunc(folders, func(a, b catalog.Folder) int { return strings.Compare(a.Prefix, b.Prefix) })
	}
	var nodes []folderNode
	for _, folder := range folders {
		// Folders that hold nothing but one folder are one line, as in "docs/15/".
		for level := depth; len(folders) == 1 && level < deepest; level++ {
			below := folder.Folders()
			if len(below) != 1 || len(below[0].Pages) != len(folder.Pages) || folder.Prefix == chosen {
				break
			}
			folder = below[0]
		}
		node := folderNode{
			Name: readable(folder.Prefix[len(parent.Prefix):]), Href: r.with("folder", folder.Prefix),
			Pages: len(folder.Pages), Failing: folder.Failing(), Current: folder.Prefix == chosen,
		}
		node.Name = strings.TrimPrefix(strings.TrimPrefix(node.Name, "https://"), "file://")
		if depth < deepest && (onTheWay(folder) || len(folders) == 1 || folder.Prefix == r.Run.Site+"/") {
			node.Children = folderTree(r, folder, depth+1)
		}
		nodes = append(nodes, node)
	}
	if hidden > 0 {
		nodes = append(nodes, folderNode{Name: report.Count(hidden, "smaller folder")})
	}
	return nodes
}
