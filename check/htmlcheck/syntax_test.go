package htmlcheck

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"testing"

	"webvet/page"
)

// A parse error that has no explanation would go unreported.
func TestEveryParseErrorIsExplained(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../page/errors.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	codes := 0
	for node := range ast.Preorder(file) {
		constant, ok := node.(*ast.ValueSpec)
		if !ok {
			continue
		}
		if name, ok := constant.Type.(*ast.Ident); ok && name.Name == "ErrorCode" {
			codes++
			name, _ := strconv.Unquote(constant.Values[0].(*ast.BasicLit).Value)
			// Undecodable bytes are reported together, and only a sitemap can be gzipped.
			if code := page.ErrorCode(name); explanations()[code].rule == nil && code != page.UndecodableBytes && code != page.DamagedGzip {
				t.Errorf("%s has no explanation", code)
			}
		}
	}
	if codes < len(explanations()) {
		t.Errorf("found only %d codes", codes)
	}
}
