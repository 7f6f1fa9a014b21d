package grammar

import (
	"image"
	"regexp"
	"sync"

	"webvet/check"
	"webvet/page/css"
)

var gridCell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.+|[^.\s]+`) })

// gridAreas judges the strings that draw a grid: its rows are equally long and each area is a rectangle.
func (j *Judge) gridAreas(value css.Tokens) *Fault {
	type area struct {
		name   string
		bounds image.Rectangle
		cells  int
	}
	var areas []*area
	byName := map[string]*area{}
	row, columns := 0, 0
	for i := range value {
		if value[i].Kind != css.String {
			continue
		}
		cells := gridCell().FindAllString(value[i].Value, -1)
		if len(cells) == 0 || row > 0 && len(cells) != columns {
			return faultAt(value[i:i+1], "Every row of a grid's areas needs the same number of cells, and at least one.")
		}
		for column, name := range cells {
			a := byName[name]
			if a == nil {
				a = &area{name: name}
				byName[name], areas = a, append(areas, a)
			}
			a.bounds = a.bounds.Union(image.Rect(column, row, column+1, row+1))
			a.cells++
		}
		row, columns = row+1, len(cells)
	}
	for _, a := range areas {
		if a.name[0] != '.' && a.cells != a.bounds.Dx()*a.bounds.Dy() {
			return faultAt(value, "The grid area "+check.Quote(a.name)+" is not a rectangle.")
		}
	}
	return nil
}
