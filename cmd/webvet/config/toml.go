package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is one key of the file, with where each of its values stands.
type entry struct {
	key, source string
	values      []value
	isList      bool
}

type value struct {
	text, source string
	kind         unstable.Kind
}

// table is the top level, which has no name, or a [table] or [[table]].
type table struct {
	name, source string
	entries      []entry
}

// parse keeps lines, which decoding into a map would lose.
func parse(name, text string) ([]*table, error) {
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(message, "escape") {
			message += `. Put a pattern or path with backslashes in 'single quotes'`
		}
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			return nil, fmt.Errorf("%s:%d: %s", name, line, message)
		}
		return nil, fmt.Errorf("%s: %s", name, message)
	}
	r := reader{name: name, tables: []*table{{}}}
	r.parser.Reset([]byte(text))
	for r.parser.NextExpression() {
		switch node := r.parser.Expression(); node.Kind {
		case unstable.Table, unstable.ArrayTable:
			r.open(r.keyOf(node))
		case unstable.KeyValue:
			r.add(r.tables[r.current], node)
		}
	}
	return r.tables, r.parser.Error()
}

type reader struct {
	name    string
	parser  unstable.Parser
	tables  []*table
	current int
}

func (r *reader) open(name, source string) {
	r.current = len(r.tables)
	r.tables = append(r.tables, &table{name: name, source: source})
}

func (r *reader) sourceOf(node *unstable.Node) string {
	return fmt.Sprintf("%s:%d", r.name, r.parser.Shape(node.Raw).Start.Line)
}

// keyOf takes "Max_Pages" for "max-pages".
func (r *reader) keyOf(node *unstable.Node) (key, source string) {
	var parts []string
	for it := node.Key(); it.Next(); {
		parts, source = append(parts, string(it.Node().Data)), r.sourceOf(it.Node())
	}
	return strings.ReplaceAll(strings.ToLower(strings.Join(parts, ".")), "_", "-"), source
}

func (r *reader) add(to *table, node *unstable.Node) {
	var e entry
	e.key, e.source = r.keyOf(node)
	items := []*unstable.Node{node.Value()}
	if e.isList = node.Value().Kind == unstable.Array; e.isList {
		items = nil
		for it := node.Value().Children(); it.Next(); {
			items = append(items, it.Node())
		}
	}
	for _, item := range items {
		switch item.Kind {
		case unstable.Comment:
		case unstable.InlineTable:
			inline := &table{name: e.key, source: e.source}
			r.tables = append(r.tables, inline)
			for it := item.Children(); it.Next(); {
				r.add(inline, it.Node())
			}
		case unstable.String:
			e.values = append(e.values, value{string(item.Data), r.sourceOf(item), item.Kind})
		default:
			e.values = append(e.values, value{string(item.Data), e.source, item.Kind})
		}
	}
	if len(e.values) > 0 || len(items) == 0 && e.key != ignoreTable {
		to.entries = append(to.entries, e)
	}
}
