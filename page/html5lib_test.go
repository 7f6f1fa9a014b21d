package page

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"webvet/page/tag"
)

// html5libFiles returns the contents of the html5lib tests that match, by file name.
func html5libFiles(t *testing.T, pattern string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join("..", "..", "shared", "accept", "cases", "html5lib", pattern))
	if len(paths) == 0 {
		t.Skip("the html5lib tests are not beside this checkout")
	}
	files := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = string(data)
	}
	return files
}

// datCases splits a .dat file into cases, and each case into its sections.
func datCases(file string) []map[string]string {
	headings := []string{"#data", "#errors", "#new-errors", "#document", "#document-fragment", "#script-on", "#script-off", "#encoding"}
	var cases []map[string]string
	var section string
	for line := range strings.Lines(file) {
		if heading := strings.TrimSpace(line); slices.Contains(headings, heading) {
			if section = heading; heading == "#data" {
				cases = append(cases, map[string]string{})
			}
			line = ""
		}
		cases[len(cases)-1][section] += line
	}
	return cases
}

// dump writes a tree in html5lib's format.
func dump(out *strings.Builder, parent *Node, indent string) {
	for n := parent.FirstChild; n != nil; n = n.Next {
		switch n.Type {
		case TextNode:
			fmt.Fprintf(out, "| %s\"%s\"\n", indent, n.Data)
		case CommentNode:
			fmt.Fprintf(out, "| %s<!-- %s -->\n", indent, n.Data)
		case DoctypeNode:
			identifiers := ""
			if n.Value("public")+n.Value("system") != "" {
				identifiers = fmt.Sprintf(` "%s" "%s"`, n.Value("public"), n.Value("system"))
			}
			fmt.Fprintf(out, "| <!DOCTYPE %s%s>\n", n.Data, identifiers)
		default:
			dumpElement(out, n, indent)
		}
	}
}

func dumpElement(out *strings.Builder, n *Node, indent string) {
	namespaced := strings.Fields("xlink:actuate xlink:arcrole xlink:href xlink:role xlink:show xlink:title xlink:type xml:lang xml:space xmlns:xlink")
	fmt.Fprintf(out, "| %s<%s%s>\n", indent, []string{"", "svg ", "math ", "other "}[n.Namespace], n.Data)
	attrs := slices.Clone(n.Attrs)
	for i, attr := range attrs {
		if n.Namespace != HTMLNamespace && slices.Contains(namespaced, attr.Name) {
			attrs[i].Name = strings.Replace(attr.Name, ":", " ", 1)
		}
	}
	slices.SortFunc(attrs, func(a, b Attr) int { return strings.Compare(a.Name, b.Name) })
	for _, attr := range attrs {
		fmt.Fprintf(out, "| %s  %s=\"%s\"\n", indent, attr.Name, attr.Value)
	}
	if n.Tag == tag.Template {
		indent += "  "
		fmt.Fprintf(out, "| %scontent\n", indent)
	}
	dump(out, n, indent+"  ")
}

func dumped(root *Node) string {
	var out strings.Builder
	dump(&out, root, "")
	return out.String()
}

func contextNamed(name string) *Node {
	if local, ok := strings.CutPrefix(name, "svg "); ok {
		return &Node{Data: local, Namespace: SVGNamespace}
	}
	if local, ok := strings.CutPrefix(name, "math "); ok {
		return &Node{Data: local, Namespace: MathMLNamespace}
	}
	return &Node{Data: name, Tag: tag.Lookup(name)}
}

func TestHTML5LibTrees(t *testing.T) {
	ran := 0
	for name, file := range html5libFiles(t, "tree-construction/*.dat") {
		for _, c := range datCases(file) {
			source := strings.TrimSuffix(c["#data"], "\n")
			// A browser copies the chosen option into selectedcontent. Checks must see only what the author wrote.
			if _, scripted := c["#script-on"]; scripted || strings.Contains(source, "<selectedcontent>") {
				continue
			}
			ran++
			doc := &Document{Source: source}
			if context := strings.TrimSpace(c["#document-fragment"]); context != "" {
				newParser(doc).parseFragment(contextNamed(context))
			} else {
				newParser(doc).run()
			}
			if got, want := dumped(doc.Root), strings.TrimRight(c["#document"], "\n")+"\n"; strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("%s: %q\ngot\n%swant\n%s", name, source, got, want)
			}
			// The files name and count errors in several ways, and list none for some misnested selects.
			if valid := c["#errors"]+c["#new-errors"] == ""; valid != (len(doc.Errors) == 0) && !strings.Contains(source, "<select>") {
				t.Errorf("%s: %q has errors %v, want %q", name, source, doc.Errors, c["#errors"])
			}
		}
	}
	t.Logf("%d cases", ran)
}

func TestHTML5LibEncodings(t *testing.T) {
	for name, file := range html5libFiles(t, "encoding/*.dat") {
		for _, c := range datCases(file) {
			// The tests assume windows-1252 where nothing is declared, which a byte that is not UTF-8 brings about.
			doc := mustParse(t, Input{Kind: HTML, Body: []byte(c["#data"] + "\xFF")})
			if want := EncodingName(strings.TrimSpace(c["#encoding"])); doc.Encoding.Name != want {
				t.Errorf("%s: %.200q is %s, want %s", name, c["#data"], doc.Encoding.Name, want)
			}
		}
	}
}

func mustParse(t testing.TB, in Input) *Document {
	t.Helper()
	doc, err := Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}
