package dashboard

import (
	"net/url"
	"slices"
	"strconv"
)

const (
	pageParameter = "p"
	rowsPerPage   = 50
)

// pager is one stretch of a long list.
type pager struct {
	// From and To are the bounds of the stretch, as of a slice.
	From, To, Total int
	Previous, Next  string
}

// First counts from one.
func (p pager) First() int { return p.From + 1 }

func (r *request) pager(total, size int) pager {
	last := max((total+size-1)/size, 1)
	number := min(max(r.number(pageParameter), 1), last)
	p := pager{From: (number - 1) * size, To: min(number*size, total), Total: total}
	if number > 1 {
		p.Previous = r.with(pageParameter, strconv.Itoa(number-1))
	}
	if number < last {
		p.Next = r.with(pageParameter, strconv.Itoa(number+1))
	}
	return p
}

// stretch returns the part of a list that the request asks for.
func stretch[T any](r *request, items []T) ([]T, pager) {
	p := r.pager(len(items), rowsPerPage)
	return items[p.From:p.To], p
}

// address sets parameters, in pairs of name and value, and leaves out the empty ones.
func address(path string, query url.Values, pairs ...string) string {
	if query == nil {
		query = url.Values{}
	}
	for i := 0; i < len(pairs); i += 2 {
		query.Set(pairs[i], pairs[i+1])
	}
	for name := range query {
		if query.Get(name) == "" {
			query.Del(name)
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// choice is a tab, a filter or an option of a list.
type choice struct {
	Label, Value, Href string
	// Count is shown if it is not negative.
	Count   int
	Current bool
}

const noCount = -1

// choices makes a link for each value of a parameter, from pairs of value and label. The first is the default.
func (r *request) choices(name string, pairs ...string) []choice {
	var choices []choice
	current := 0
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == r.FormValue(name) {
			current = len(choices)
		}
		choices = append(choices, choice{Value: pairs[i], Label: pairs[i+1], Href: r.with(name, pairs[i]), Count: noCount})
	}
	choices[current].Current = true
	return choices
}

// chosen returns the index of the current choice.
func chosen(choices []choice) int {
	return slices.IndexFunc(choices, func(c choice) bool { return c.Current })
}
